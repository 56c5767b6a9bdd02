package termtest

import (
	"fmt"
	"io"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// modes follows what a program changes about a terminal.
type modes struct {
	changed    map[ansi.Mode]bool // true for those that are not as they began
	kitty      bool               // whether to admit to the kitty keyboard protocol
	kittyFlags []int              // its stack
	otherKeys  int                // the level of xterm's modifyOtherKeys
}

// watchModes follows e's modes, and adds the keyboard modes that it lacks.
func watchModes(e *vt.Emulator, answers io.Writer) *modes {
	m := &modes{changed: map[ansi.Mode]bool{}}
	beginsSet := func(mode ansi.Mode) bool { return mode == ansi.ModeTextCursorEnable || mode == ansi.ModeAutoWrap }
	e.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { m.changed[mode] = !beginsSet(mode) },
		DisableMode: func(mode ansi.Mode) { m.changed[mode] = beginsSet(mode) },
	})

	handle := func(prefix, final byte, param, fallback int, do func(n int)) {
		e.RegisterCsiHandler(ansi.Command(prefix, 0, final), func(params ansi.Params) bool {
			n, _, _ := params.Param(param, fallback)
			do(n)
			return true
		})
	}
	handle('>', 'm', 1, 0, func(level int) { m.otherKeys = level })
	handle('>', 'u', 0, 0, func(flags int) { m.kittyFlags = append(m.kittyFlags, flags) })
	handle('<', 'u', 0, 1, func(n int) { m.kittyFlags = m.kittyFlags[:max(0, len(m.kittyFlags)-n)] })
	handle('?', 'u', 0, 0, func(flags int) {
		if n := len(m.kittyFlags); n > 0 {
			flags = m.kittyFlags[n-1]
		}
		if m.kitty {
			_, _ = fmt.Fprintf(answers, "\x1b[?%du", flags)
		}
	})
	return m
}

// Kitty makes the terminal answer that it has the kitty keyboard protocol. The
// test then types that protocol's sequences itself.
func (term *Terminal) Kitty() {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.modes.kitty = true
}

// Restored reports whether the cursor, screen, mouse and keyboard modes are all
// as they began.
func (term *Terminal) Restored() bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	for _, changed := range term.modes.changed {
		if changed {
			return false
		}
	}
	return len(term.modes.kittyFlags) == 0 && term.modes.otherKeys == 0
}
