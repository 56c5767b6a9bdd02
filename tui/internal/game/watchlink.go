package game

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// This file has how the game opens the watch screens, and closes them. From the title or from play they have a
// connection of their own, so the character stays in the game, and the eyes come back to it when it is in trouble.

// watchMsg is the result of something that a watch has waited for.
type watchMsg struct {
	watch *watch
	msg   tea.Msg
}

// keepWatch opens the watch screens if they have been asked for, and brings them up to now.
func (g *Game) keepWatch() {
	switch {
	case g.title == nil:
	case g.options.Watch != nil && g.watch == nil && !g.client.ServerHas(proto.Feature_FEATURE_WATCHING):
		g.client.Err = errors.New("this server is too old to be watched; cango play joins it")
	case g.options.Watch != nil && g.watch == nil && g.play.width > 0:
		g.openWatch(*g.options.Watch, "leave").begin(g.client)
	case g.title.wouldWatch:
		g.title.wouldWatch = false
		g.dialWatch("")
	case g.play.wouldWatch != nil:
		g.dialWatch(*g.play.wouldWatch)
		g.play.wouldWatch = nil
	case g.watch != nil && g.playing() && (g.play.inTrouble() || !g.client.Present):
		g.closeWatch("You are wanted back here.")
	}
	if w := g.watch; w != nil {
		if w.width != g.play.width || w.height != g.play.height {
			w.resize(g.play.width, g.play.height)
		}
		g.wakeIn(w.advance())
	}
}

func (g *Game) openWatch(name, exit string) *watch {
	w := &watch{name: name, exit: exit, prefs: g.prefs, width: g.play.width, height: g.play.height}
	w.work = func(job func() tea.Msg) { go func() { g.send(watchMsg{w, job()}) }() }
	g.watch = w
	return w
}

func (g *Game) dialWatch(name string) {
	w, connect := g.openWatch(name, "back"), g.client.Beside()
	var ctx context.Context
	ctx, g.hangUp = context.WithCancel(context.Background())
	go func() {
		c, err := connect(ctx)
		if err != nil {
			g.send(watchMsg{w, err})
			return
		}
		g.send(watchMsg{w, c})
		for n := range c.News() {
			g.send(watchMsg{w, n})
		}
	}()
}

func (g *Game) takeForWatch(m watchMsg) {
	if m.watch != g.watch {
		return
	}
	switch msg := m.msg.(type) {
	case *client.Client:
		g.watch.begin(msg)
	case error:
		g.closeWatch(msg.Error())
	case client.News:
		g.watch.client.Take(msg)
		if err := g.watch.client.Err; err != nil {
			g.closeWatch(err.Error())
		}
	default:
		g.watch.update(msg)
	}
}

// closeWatch goes back to the title or to play, with a reason if there is one. It reports whether there is no such place.
func (g *Game) closeWatch(reason string) (quit bool) {
	if g.options.Watch != nil {
		return true
	}
	g.Close()
	g.watch = nil
	if g.playing() && reason != "" {
		g.play.log.add("", reason, art.Ember)
	} else if !g.playing() {
		g.client.Refused = reason
	}
	return false
}

// Close ends any connection that the game has opened for itself.
func (g *Game) Close() {
	if g.hangUp != nil {
		g.hangUp()
	}
}
