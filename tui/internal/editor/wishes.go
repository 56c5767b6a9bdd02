package editor

import "github.com/cango/cango/tui/internal/term"

// Wishes implements [term.Wisher].
func (e *Editor) Wishes() term.Wishes { return term.Wishes{Mouse: true, AllKeys: true} }
