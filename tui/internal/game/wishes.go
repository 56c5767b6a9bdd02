package game

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/tui/internal/term"
)

// Wishes implements [term.Wisher].
func (g *Game) Wishes() term.Wishes {
	return term.Wishes{
		Mouse: g.prefs.on(mouseOption), Depth: depths[g.prefs.chosen[coloursOption]], Bells: g.play.bells,
		Hurry: g.hurry, Patience: g.patience,
	}
}

// judgeHaste says how soon to show what a message has done. Only what comes all the time can wait.
func (g *Game) judgeHaste(msg tea.Msg) {
	g.hurry, g.patience = false, 0
	shown := g.play
	if w := g.watch; w != nil && w.showing() && w.replay == nil {
		shown = w.play
	} else if w != nil || !g.playing() {
		return
	}
	if m, ok := msg.(watchMsg); ok {
		msg = m.msg
	}
	g.hurry, g.patience = shown.haste()
	if news, ok := msg.(client.News); !ok || !news.Routine() {
		g.patience = 0
	}
}
