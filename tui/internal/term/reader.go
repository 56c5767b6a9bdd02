package term

import (
	"io"
	"os"
	"sync"
	"time"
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
	k := &keyboard{decoder: decoder{emit: p.tea.Send}}
	k.timer = time.AfterFunc(time.Hour, func() {
		defer p.endOnPanic()
		k.mu.Lock()
		defer k.mu.Unlock()
		if !time.Now().Before(k.deadline) { // or else input came while this waited
			k.decoder.giveUp()
		}
	})
	return k
}

// feed decodes one packet of input, and returns the answers in it that are for a renderer.
func (k *keyboard) feed(packet []byte) (answers []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.decoder.answer = func(sequence []byte) { answers = append(answers, sequence...) }
	k.decoder.feed(packet)
	if patience := k.decoder.patience(); patience > 0 {
		k.deadline = time.Now().Add(patience)
		k.timer.Reset(patience)
	}
	return answers
}

// read turns in into messages, and ends the program when it runs out. Should
// the program end first, read goes on draining in so that its writer never
// blocks.
func (p *program) read(in io.Reader) {
	defer p.endOnPanic()
	keys := p.newKeyboard()
	defer keys.timer.Stop()
	for buf := make([]byte, readSize); ; {
		n, err := in.Read(buf)
		if n > 0 {
			keys.feed(buf[:n])
		}
		if err != nil {
			p.tea.Send(endMsg{err}) // as a message, it comes after the last key
			return
		}
	}
}

// A sieve is this process's terminal as Bubble Tea reads it. Bubble Tea's own
// decoder has no limits and little patience, so the input goes to a keyboard, and
// only the answers to the renderer's questions pass. On Windows, Bubble Tea reads
// the console's events instead, and never calls Read.
type sieve struct {
	*os.File
	keys *keyboard
}

// Read returns nothing, rather than wait, when the input held no answer: Bubble
// Tea can only cancel its own wait between reads.
func (s *sieve) Read(p []byte) (int, error) {
	n, err := s.File.Read(p)
	if n == 0 {
		return 0, err
	}
	return copy(p, s.keys.feed(p[:n])), err
}
