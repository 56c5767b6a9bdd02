package term

import (
	"fmt"
	"runtime/debug"

	tea "charm.land/bubbletea/v2"
)

// PanicError is the result of a [Run] that a panic ended.
type PanicError struct {
	Value string // what was passed to panic
	Stack string // for the log; not for a player's screen
}

func (e *PanicError) Error() string { return "the game crashed: " + e.Value }

// StackTrace gives the stack to callers that cannot import this package.
func (e *PanicError) StackTrace() string { return e.Stack }

// endOnPanic, when deferred, turns a panic into the end of this program alone.
func (p *program) endOnPanic() {
	if v := recover(); v != nil {
		p.end(&PanicError{Value: fmt.Sprint(v), Stack: string(debug.Stack())})
	}
}

// guard gives cmd the same protection. Bubble Tea's own, which remains for the
// steps of a [tea.Sequence], prints the panic instead of returning it.
func (p *program) guard(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() tea.Msg {
		defer p.endOnPanic()
		msg := cmd()
		batch, ok := msg.(tea.BatchMsg)
		if !ok {
			return msg
		}
		guarded := make(tea.BatchMsg, len(batch))
		for i, cmd := range batch {
			guarded[i] = p.guard(cmd)
		}
		return guarded
	}
}
