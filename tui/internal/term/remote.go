package term

import (
	"context"
	"time"
)

// restorePatience is how long Run waits for a stalled terminal to take the
// bytes that restore it. They are still sent if it reads again later.
const restorePatience = time.Second

func runRemote(ctx context.Context, m Model, r Remote) error {
	p := newProgram(ctx, m, r.Size, r.Env)
	p.maxSize, p.maxPaste = r.MaxSize, r.MaxPaste

	restored := make(chan struct{})
	go func() {
		defer close(restored)
		defer p.endOnPanic()
		d := newDisplay(r.Out, p.terminal)
		p.frames(d.show)
		d.restore()
	}()
	go func() { p.tea.Send(endMsg{p.read(r.In)}) }() // as a message, it comes after the last key
	go p.followSize(r.Resized)

	err := p.run()
	select {
	case <-restored:
	case <-time.After(restorePatience):
	}
	return err
}

func (p *program) followSize(sizes <-chan Size) {
	for {
		select {
		case <-p.ctx.Done():
			return
		case size, ok := <-sizes:
			if !ok {
				return
			}
			p.tea.Send(resizedMsg(size))
		}
	}
}
