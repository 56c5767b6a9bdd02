package term

import (
	"context"
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
)

// restorePatience is how long Run waits for a stalled terminal to take the
// bytes that restore it. They are still sent if it reads again later.
const restorePatience = time.Second

// kittyFlags ask for key releases and for each key's place on a US keyboard.
// They leave out the flag that reports every key as an escape code: without it
// text arrives as text, as input methods and dead keys composed it.
const kittyFlags = ansi.KittyDisambiguateEscapeCodes | ansi.KittyReportEventTypes | ansi.KittyReportAlternateKeys

// A mode is a pair of sequences that change a terminal and change it back.
type mode struct{ set, reset string }

var (
	// The alternate screen comes first, because it has keyboard modes of its own.
	// It is left blank, or tmux would spill it into a window that has been resized.
	screenModes = []mode{
		{ansi.SetModeAltScreenSaveCursor, ansi.ResetStyle + ansi.EraseEntireScreen + ansi.ResetModeAltScreenSaveCursor},
		{ansi.HideCursor, ansi.ShowCursor},
		{ansi.ResetModeAutoWrap, ansi.SetModeAutoWrap},
		{ansi.SetModeBracketedPaste, ansi.ResetModeBracketedPaste},
		{ansi.SetModeFocusEvent, ansi.ResetModeFocusEvent},
		{ansi.PushKittyKeyboard(kittyFlags) + ansi.RequestKittyKeyboard, ansi.PopKittyKeyboard(1)},
	}
	mouseModes = []mode{
		{ansi.SetModeMouseButtonEvent, ansi.ResetModeMouseButtonEvent},
		{ansi.SetModeMouseExtSgr, ansi.ResetModeMouseExtSgr},
	}
)

// join returns the one mode that does what several do.
func join(modes []mode) (all mode) {
	for _, m := range modes {
		all = mode{all.set + m.set, m.reset + all.reset}
	}
	return all
}

// runRemote uses Bubble Tea for messages and commands only. Its renderer costs
// too much for a server's worth of players, and its reader has no limits.
func runRemote(ctx context.Context, m Model, r Remote) error {
	depth := screen.DepthOf(r.Env)
	p := newProgram(ctx, m, r.Size,
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutRenderer(),
		tea.WithFPS(1), // its clock ticks even with no renderer
		tea.WithEnvironment(append([]string{}, r.Env...)), // nil would mean the server's
		tea.WithColorProfile(profiles[depth]),
		tea.WithFilter(dropLocal),
	)
	p.maxSize, p.maxPaste = r.MaxSize, r.MaxPaste
	p.depth = depth

	restored := make(chan struct{})
	go func() {
		defer close(restored)
		p.paint(r.Out)
	}()
	go p.read(r.In)
	go p.followSize(r.Resized)

	err := p.run()
	select {
	case <-restored:
	case <-time.After(restorePatience):
	}
	return err
}

// dropLocal drops the messages that are about this process's own terminal.
// To suspend would stop the whole server.
func dropLocal(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.SuspendMsg:
		return nil
	}
	return msg
}

// paint does all the writing to the terminal, from setting its modes to
// resetting them.
func (p *program) paint(w io.Writer) {
	defer p.endOnPanic()
	modes, mouse := join(screenModes), join(mouseModes)
	out, touched, mouseOn := []byte(modes.set), false, false
	var painter screen.Painter
	p.frames(func(f frame) error {
		painter.SetDepth(f.depth)
		if f.spoiled {
			painter.Reset()
		}
		if f.bell {
			out = append(out, ansi.BEL)
		}
		switch {
		case f.mouse && !mouseOn:
			out, mouseOn = append(out, mouse.set...), true
		case !f.mouse && mouseOn:
			out, mouseOn = append(out, mouse.reset...), false
		}
		if out = painter.Paint(out, f.picture); len(out) == 0 {
			return nil
		}
		_, err := w.Write(out)
		out, touched = out[:0], true
		if err != nil {
			return fmt.Errorf("cannot write to the terminal: %w", err)
		}
		return nil
	})
	if mouseOn {
		modes.reset = mouse.reset + modes.reset
	}
	if touched {
		_, _ = io.WriteString(w, modes.reset) // a terminal that is gone needs no restoring
	}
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
