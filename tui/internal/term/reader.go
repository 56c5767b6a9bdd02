package term

import (
	"io"
	"sync"
	"time"
)

// readSize is room for any burst of keys. Only a paste takes several reads.
const readSize = 1 << 10

// read turns in into messages, and ends the program when it runs out. Should
// the program end first, read goes on draining in so that its writer never
// blocks.
func (p *program) read(in io.Reader) {
	defer p.endOnPanic()
	var (
		mu       sync.Mutex // guards the other two
		decoder  = decoder{emit: p.tea.Send}
		deadline time.Time
	)
	timer := time.AfterFunc(0, func() {
		defer p.endOnPanic()
		mu.Lock()
		defer mu.Unlock()
		if !time.Now().Before(deadline) { // or else input came while this waited
			decoder.giveUp()
		}
	})
	defer timer.Stop()

	feed := func(input []byte) {
		mu.Lock()
		defer mu.Unlock()
		decoder.feed(input)
		if patience := decoder.patience(); patience > 0 {
			deadline = time.Now().Add(patience)
			timer.Reset(patience)
		}
	}
	for buf := make([]byte, readSize); ; {
		n, err := in.Read(buf)
		if n > 0 {
			feed(buf[:n])
		}
		if err != nil {
			p.tea.Send(endMsg{err}) // as a message, it comes after the last key
			return
		}
	}
}
