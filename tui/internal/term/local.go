package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	xterm "github.com/charmbracelet/x/term"

	"github.com/cango/cango/internal/screen"
)

// ErrNoTerminal is the result of a local [Run] whose input or output is redirected.
var ErrNoTerminal = errors.New("cango needs a terminal: run it without redirecting its input or output")

// rendererRate is how often a second Bubble Tea looks for a new frame. It is
// the most allowed, since the wait adds to the delay after every key.
const rendererRate = 120

// profiles keep Bubble Tea from second-guessing the colours of a frame.
var profiles = [...]colorprofile.Profile{
	screen.Mono:  colorprofile.ASCII,
	screen.Basic: colorprofile.ANSI,
	screen.Full:  colorprofile.ANSI256,
}

// runLocal leaves this process's terminal to Bubble Tea.
func runLocal(ctx context.Context, m Model) error {
	if !xterm.IsTerminal(os.Stdin.Fd()) || !xterm.IsTerminal(os.Stdout.Fd()) {
		return ErrNoTerminal
	}
	width, height, err := xterm.GetSize(os.Stdout.Fd())
	if err != nil {
		return fmt.Errorf("cannot tell the terminal's size: %w", err)
	}
	depth := screen.DepthOf(os.Environ())

	size, input := Size{width, height}, &sieve{File: os.Stdin}
	options := []tea.ProgramOption{
		tea.WithInput(input),
		tea.WithColorProfile(profiles[screen.Full]),
		tea.WithFPS(rendererRate),
		tea.WithFilter(guardRenderer),
	}
	if absurd(size) {
		// Bubble Tea asks a file for its size before any filter runs, but not a mere writer.
		size = clamp(size)
		options = append(options, tea.WithOutput(struct{ io.Writer }{os.Stdout}), tea.WithWindowSize(size.Width, size.Height))
	}
	p := newProgram(ctx, m, size, options...)
	input.keys = p.newKeyboard()
	defer input.keys.timer.Stop()
	p.view = tea.View{
		AltScreen:            true,
		ReportFocus:          true,
		KeyboardEnhancements: tea.KeyboardEnhancements{ReportEventTypes: true, ReportAlternateKeys: true},
	}
	p.depth = depth

	var drawing sync.WaitGroup
	defer drawing.Wait()
	drawing.Go(func() {
		p.frames(func(f frame) error {
			if f.bell {
				p.tea.Send(tea.RawMsg{Msg: "\a"})
			}
			p.tea.Send(pictureMsg(f.picture.ANSI(f.depth)))
			return nil
		})
	})
	return p.run()
}

// absurd reports whether no real window has that size. The renderer takes some
// hundred bytes for each cell, whether or not anything is drawn there.
func absurd(s Size) bool {
	const maxSide = 1000
	return max(s.Width, s.Height) > maxSide
}

// guardRenderer sees each message before Bubble Tea's renderer does.
func guardRenderer(m tea.Model, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if absurd(Size(msg)) {
			return tea.WindowSizeMsg(clamp(Size(msg)))
		}
	case tea.QuitMsg:
		// The alternate screen is left blank, or tmux would spill it into a window that has been resized.
		m.Update(pictureMsg(" "))
	}
	return msg
}
