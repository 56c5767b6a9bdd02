package game

import "github.com/cango/cango/tui/internal/term"

// Wishes implements [term.Wisher].
func (g *Game) Wishes() term.Wishes { return term.Wishes{} }
