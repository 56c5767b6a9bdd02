package term

import (
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

// readSize is room for any burst of keys. Only a paste takes several reads.
const readSize = 1 << 10

// A keyboard is a decoder with a clock, which sends its messages to a program.
type keyboard struct {
	timer *time.Timer

	mu       sync.Mutex // guards the rest
	decoder  decoder
	deadline time.Time
}

func (p *program) newKeyboard() *keyboard {
	k := &keyboard{decoder: decoder{emit: p.send}}
	k.timer = time.AfterFunc(time.Hour, func() {
		defer p.endOnPanic()
		k.mu.Lock()
		defer k.mu.Unlock()
		if !time.Now().Before(k.deadline) { // or else input came while this waited
			k.decoder.giveUp()
			k.await()
		}
	})
	return k
}

// feed decodes one packet of input.
func (k *keyboard) feed(packet []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.decoder.feed(packet)
	k.await()
}

// await sets the time at which to give up on unfinished input.
func (k *keyboard) await() {
	if patience := k.decoder.patience(); patience > 0 {
		k.deadline = time.Now().Add(patience)
		k.timer.Reset(patience)
	}
}

// read turns in into messages until it fails. Should the program end first, read
// goes on draining in so that its writer never blocks.
func (p *program) read(in io.Reader) error {
	defer p.endOnPanic()
	keys := p.newKeyboard()
	defer keys.timer.Stop()
	for buf := make([]byte, readSize); ; {
		n, err := in.Read(buf)
		if n > 0 {
			keys.feed(buf[:n])
		}
		if err != nil {
			return err
		}
	}
}

// send passes on a message from the terminal.
func (p *program) send(msg tea.Msg) {
	if msg == (answeredMsg{}) {
		fill(p.answered)
	} else {
		p.post(msg)
	}
}
