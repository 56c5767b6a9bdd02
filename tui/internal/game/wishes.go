package game

import "github.com/cango/cango/tui/internal/term"

// Wishes implements [term.Wisher].
func (g *Game) Wishes() term.Wishes {
	return term.Wishes{Mouse: g.prefs.on(mouseOption), Depth: depths[g.prefs.chosen[coloursOption]], Bells: g.play.bells}
}
