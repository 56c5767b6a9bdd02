// Package game is the screens that a player sees: the title, play itself, and watching.
package game

import (
	"cmp"
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// The smallest window that can be played in.
	minWidth, minHeight = 36, 10
	// maxEarlyKeys typed between Enter and the first frame are kept for play.
	maxEarlyKeys = 256
)

// Options is how the game starts.
type Options struct {
	// Name is the character to offer. Chosen is true if the player asked for it,
	// rather than it being their user name.
	Name   string
	Chosen bool
	Class  string
	ASCII  bool
	// Preferences, if set, stand in for the account's.
	Preferences *Preferences
	// Playtest skips the title screen, and shows the key that leads back to the editor.
	Playtest bool
	// Watch, if set, goes straight to watching the player of that name, or with "" to the list.
	Watch *string
}

// Game is the root model, which only routes between the screens.
type Game struct {
	client  *client.Client
	options Options
	prefs   *Preferences
	// saveAt is the earliest time to save them again.
	saveAt   time.Time
	password *password
	// title is nil until the server has let the player in.
	title *title
	play  *play
	early []tea.Msg
	// watch covers the rest while it is open. hangUp ends the connection that it has of its own, if it has.
	watch  *watch
	hangUp context.CancelFunc
	send   func(tea.Msg)

	// hurry and patience are how soon the last message must be shown.
	hurry    bool
	patience time.Duration

	// alarm wakes the game at alarmAt, for what happens without a key or a frame. armedAt is what it is set for.
	alarm            *time.Timer
	alarmAt, armedAt time.Time
}

type wakeMsg struct{}

// New returns the game at its title screen.
func New(c *client.Client, o Options) *Game {
	prefs := cmp.Or(o.Preferences, &Preferences{plainTerminal: o.ASCII})
	g := &Game{client: c, options: o, prefs: prefs, play: newPlay(c, prefs)}
	if g.showTitle(); o.Playtest && g.title != nil {
		g.play.hints = []string{"Ctrl+P", "back"}
		g.title.enter()
	}
	return g
}

func (g *Game) showTitle() {
	switch {
	case g.title != nil:
		if g.client.Me != nil {
			g.title.name = nil // which is large, and is never needed again
		}
	case g.client.Welcome.GetNeedsPassword():
		if g.password == nil {
			g.password = newPassword(g.client)
		}
	default:
		g.password, g.title = nil, newTitle(g.client, g.options, g.prefs)
		if g.options.Preferences == nil {
			g.prefs.load(g.client.Welcome.GetOptions().GetValues())
		}
	}
}

// Preferences returns the player's, which change as they do.
func (g *Game) Preferences() *Preferences { return g.prefs }

// savePreferences sends any change, but not at the pace of a held key unless this is the last chance.
func (g *Game) savePreferences(leaving bool) {
	const pause = 500 * time.Millisecond
	switch wait := time.Until(g.saveAt); {
	case !g.prefs.unsaved || g.options.Preferences != nil:
	case wait > 0 && !leaving:
		g.wakeIn(wait)
	default:
		g.prefs.unsaved, g.saveAt = false, time.Now().Add(pause)
		g.client.SaveOptions(g.prefs.saved)
	}
}

// Start begins to pass the client's news and the alarm to the game, until the client is closed.
func (g *Game) Start(send func(tea.Msg)) {
	g.send, g.alarm = send, time.NewTimer(time.Hour)
	go func() {
		for {
			select {
			case <-g.alarm.C:
				send(wakeMsg{})
			case n, open := <-g.client.News():
				if !open {
					return
				}
				send(n)
			}
		}
	}()
}

// Update takes a message.
func (g *Game) Update(msg tea.Msg) tea.Cmd {
	quit := false
	g.alarmAt = time.Time{}
	switch msg := msg.(type) {
	case client.News:
		g.client.Take(msg)
		g.showTitle()
	case wakeMsg:
		g.armedAt = time.Time{}
	case watchMsg:
		g.takeForWatch(msg)
	case tea.WindowSizeMsg:
		g.play.resize(msg.Width, msg.Height)
	case tea.KeyPressMsg:
		quit = msg.String() == "ctrl+c" || g.route(msg)
	case tea.KeyReleaseMsg, tea.PasteMsg, tea.BlurMsg:
		quit = g.route(msg)
	case tea.MouseMsg:
		quit = g.prefs.on(mouseOption) && g.route(msg)
	}
	if g.playing() {
		for ; len(g.early) > 0 && !quit; g.early = g.early[1:] {
			g.play.advance()
			quit = g.play.update(g.early[0])
		}
		if at := g.play.advance(); at != never {
			g.wakeIn(time.Duration(at-g.client.Now()) * time.Millisecond)
		}
	} else if g.client.Refused != "" {
		g.early = nil
	}
	g.keepWatch()
	g.judgeHaste(msg)
	g.savePreferences(quit)
	g.setAlarm()
	if quit || g.client.Err != nil {
		return tea.Quit
	}
	return nil
}

// route gives the player's input to the screen that it is for, and reports whether they quit.
func (g *Game) route(msg tea.Msg) bool {
	switch {
	case g.watch != nil:
		return g.watch.update(msg) && g.closeWatch("")
	case g.client.Me != nil:
		return g.play.update(msg)
	case g.title == nil:
		g.password.update(msg)
	case !g.title.waiting():
		return g.title.update(msg)
	case len(g.early) < maxEarlyKeys:
		g.early = append(g.early, msg)
	}
	return false
}

func (g *Game) playing() bool { return g.client.Me != nil && g.options.Watch == nil }

func (g *Game) wakeIn(wait time.Duration) {
	if at := time.Now().Add(wait); g.alarmAt.IsZero() || at.Before(g.alarmAt) {
		g.alarmAt = at
	}
}

// setAlarm also puts off or cancels one that is no longer needed, since to wake is dear.
func (g *Game) setAlarm() {
	switch {
	case g.alarmAt.Sub(g.armedAt).Abs() < time.Millisecond:
		return
	case g.alarmAt.IsZero():
		g.alarm.Stop()
	default:
		g.alarm.Reset(time.Until(g.alarmAt))
	}
	g.armedAt = g.alarmAt
}

// Note adds a line to the log.
func (g *Game) Note(line string) { g.play.log.add("", line, art.Ember) }

// Draw paints the present screen.
func (g *Game) Draw(b *screen.Buffer) {
	switch w, h := b.Size(); {
	case w < minWidth || h < minHeight:
		art.Notice(b, "Window too small. Make it 40x12 or more to play.")
	case g.title == nil:
		g.password.draw(b)
	case g.watch != nil:
		g.watch.draw(b)
	case g.client.Me == nil && g.options.Playtest && g.title.waiting(): // it is about to begin
	case g.client.Me == nil:
		g.title.draw(b)
	default:
		g.play.draw(b)
	}
	g.prefs.Apply(b)
}
