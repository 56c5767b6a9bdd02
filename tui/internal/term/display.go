package term

import (
	"fmt"
	"io"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
)

const (
	// blank leaves a terminal that has no alternate screen fit for a prompt.
	blank = ansi.ResetStyle + ansi.EraseEntireScreen + ansi.CursorHomePosition

	// tidy undoes what another program's output may have done: another character set, a scrolling region,
	// and the keypad's application mode, in which some terminals send its / * - as function keys.
	tidy = "\x0f\x1b(B\x1b[r" + ansi.KeypadNumericMode
)

// A mode is a pair of sequences that change a terminal and change it back.
type mode struct{ set, reset string }

var (
	// The alternate screen comes first, because it has keyboard modes of its own.
	// It is left blank, or tmux would spill it into a window that has been resized.
	screenModes = []mode{
		{ansi.SetModeAltScreenSaveCursor, blank + ansi.ResetModeAltScreenSaveCursor},
		{ansi.HideCursor, ansi.ShowCursor},
		{ansi.ResetModeAutoWrap, ansi.SetModeAutoWrap},
		{ansi.SetModeBracketedPaste, ansi.ResetModeBracketedPaste},
		{ansi.SetModeFocusEvent, ansi.ResetModeFocusEvent},
		{ansi.PushKittyKeyboard(usualFlags) + ansi.RequestKittyKeyboard, ansi.PopKittyKeyboard(1)},
	}
	// A VT100 has none of those but wrapping.
	vt100Modes = []mode{
		{"", blank},
		{ansi.ResetModeAutoWrap, ansi.SetModeAutoWrap},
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

// A display does all the writing to a terminal, from setting its modes to resetting them.
type display struct {
	w            io.Writer
	painter      *screen.Painter
	modes, mouse mode
	set, mouseOn bool // whether those are set
	flags        int  // of the kitty protocol
	out          []byte
}

func newDisplay(w io.Writer, t screen.Terminal) *display {
	if t.VT100 {
		return &display{w: w, painter: t.Painter(), modes: join(vt100Modes)}
	}
	return &display{w: w, painter: t.Painter(), modes: join(screenModes), mouse: join(mouseModes)}
}

// show sends a frame, after the modes if they are not set.
func (d *display) show(f frame) error {
	out := d.out[:0]
	if !d.set {
		out, d.flags = append(out, d.modes.set...), usualFlags
	}
	if f.flags != d.flags {
		out, d.flags = append(out, ansi.KittyKeyboard(f.flags, 1)...), f.flags
	}
	if f.askVersion {
		out = append(out, ansi.RequestNameVersion...)
	}
	if f.spoiled || !d.set {
		out = append(out, tidy...)
		d.painter.Reset()
	}
	switch {
	case f.mouse && !d.mouseOn:
		out = append(out, d.mouse.set...)
	case !f.mouse && d.mouseOn:
		out = append(out, d.mouse.reset...)
	}
	if f.bell {
		out = append(out, ansi.BEL)
	}
	d.painter.SetDepth(f.depth)
	d.out, d.set, d.mouseOn = d.painter.Paint(out, f.picture), true, f.mouse
	pictures.Put(f.picture)
	if len(d.out) == 0 {
		return nil
	}
	if _, err := d.w.Write(d.out); err != nil {
		return fmt.Errorf("cannot write to the terminal: %w", err)
	}
	return nil
}

// restore resets the modes, until the next frame.
func (d *display) restore() {
	reset := d.modes.reset
	if d.mouseOn {
		reset = d.mouse.reset + reset
	}
	if d.set {
		_, _ = io.WriteString(d.w, reset) // a terminal that is gone needs no restoring
	}
	d.set, d.mouseOn = false, false
}
