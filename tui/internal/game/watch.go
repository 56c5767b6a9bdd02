package game

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// listRefresh is how often a watcher asks who is playing.
const listRefresh rules.Millis = 2000

// watch is the screens of one who only looks on: the list, and another player's game.
type watch struct {
	// client is nil until it has connected.
	client *client.Client
	prefs  *Preferences
	list   watchList
	notice art.Box
	// name is who is being watched, or "" at the list. play is their screen.
	name string
	play *play
	// replay covers the list while a kept run is being played.
	replay        *replayer
	fetching      bool
	width, height int
	askedAt       rules.Millis
	// exit is the word for leaving the list, and work runs what must wait, and has its result passed to update.
	exit string
	work func(func() tea.Msg)
}

// begin takes the client, once it has connected.
func (w *watch) begin(c *client.Client) {
	w.client = c
	w.turnTo(w.name)
}

func (w *watch) turnTo(name string) {
	w.name, w.play = name, newPlay(w.client, w.prefs)
	w.play.onlooker, w.play.footer = true, w.drawFooter
	w.play.resize(w.width, w.height)
	w.client.Watch(name)
	w.askedAt = 0
}

func (w *watch) resize(width, height int) {
	w.width, w.height = width, height
	if w.play != nil {
		w.play.resize(width, height)
	}
	if w.replay != nil {
		w.replay.resize(width, height)
	}
}

// showing reports whether there is a player's screen to draw.
func (w *watch) showing() bool {
	return w.name != "" && w.client != nil && w.client.Me != nil && w.client.Halted == ""
}

// update takes the watcher's input, and reports whether they are done.
func (w *watch) update(msg tea.Msg) (done bool) {
	if w.replay != nil {
		if w.replay.update(msg) {
			w.replay = nil
		}
		return false
	}
	switch msg := msg.(type) {
	case fetched:
		w.show(msg)
	case tea.KeyPressMsg:
		return w.press(msg.Key())
	case tea.PasteMsg, tea.MouseMsg:
		if click, _ := msg.(tea.MouseClickMsg); w.showing() && click.Button != tea.MouseRight {
			w.play.update(msg)
		} else if k, ok := w.prefs.mouse.key(w, msg); ok {
			return w.press(k)
		}
	}
	return false
}

func (w *watch) press(k tea.Key) (done bool) {
	letter, _ := input.Letter(k)
	control, _ := w.prefs.keys.Control(k)
	back := k.Code == tea.KeyEscape || control == input.Leave
	looks := control == input.Chat || control == input.Map || control == input.Options || letter == '/' || k.Code == tea.KeyPgUp || k.Code == tea.KeyPgDown
	switch p := w.play; {
	case w.client == nil:
		return back
	case w.name == "":
		w.list.press(w, k)
		return back
	case w.showing() && (p.chat.typing() || p.overlay != nil || looks):
		p.press(k)
	case k.Code == tea.KeyTab && k.Mod&tea.ModShift != 0:
		w.step(-1)
	case k.Code == tea.KeyTab:
		w.step(1)
	case back:
		w.turnTo("")
	}
	return false
}

// step turns to the player who is so many further on by name, an order that stays put as watchers come and go.
func (w *watch) step(by int) {
	var all []string
	for _, p := range w.client.List.GetPlayers() {
		all = append(all, p.GetName())
	}
	byKey := func(a, b string) int { return cmp.Compare(names.Key(a), names.Key(b)) }
	slices.SortFunc(all, byKey)
	i, listed := slices.BinarySearchFunc(all, w.name, byKey)
	if !listed && by > 0 {
		i--
	}
	if len(all) > 1 || len(all) == 1 && !listed {
		w.turnTo(all[(i+by+len(all))%len(all)])
	}
}

// advance brings everything up to now, and returns how soon it must be called again.
func (w *watch) advance() time.Duration {
	if w.client == nil {
		return idle
	}
	if w.replay != nil {
		return w.replay.advance()
	}
	now := w.client.Now()
	if w.askedAt == 0 || now >= w.askedAt+listRefresh {
		w.askedAt = now
		w.client.AskForList()
	}
	next := w.askedAt + listRefresh
	if w.showing() {
		next = min(next, w.play.advance())
	} else {
		w.client.Events = w.client.Events[:0]
	}
	return time.Duration(next-now) * time.Millisecond
}

func (w *watch) draw(b *screen.Buffer) {
	switch {
	case w.replay != nil:
		w.replay.draw(b)
	case w.showing():
		w.play.draw(b)
	case w.client == nil:
		w.drawNotice(b, "Finding you a seat.", keyHint("Esc", w.exit))
	case w.name != "":
		w.drawNotice(b, cmp.Or(w.client.Halted, "Looking for "+w.name+"."), keyHint("Tab", "next player")+"  "+keyHint("Esc", "list"))
	default:
		w.list.draw(b, w)
	}
}

// drawNotice says why there is nobody to see, and which keys lead on.
func (w *watch) drawNotice(b *screen.Buffer, text, keys string) {
	width, height := b.Size()
	area := screen.Rect{W: min(width, listWidth), H: height}
	area.X = (width - area.W) / 2
	w.notice.Dialog(b, area, "Watch", text+"\n\n"+keys, art.Violet)
}

func keyHint(key, does string) string {
	return art.Tinted(art.Gold, key) + " " + art.Tinted(art.Grey, does)
}

func (w *watch) drawFooter(b *screen.Buffer, r screen.Rect) {
	used := art.Line(b, r.X, r.Y, r.W-len("  Esc list"), " Watching "+w.client.Me.Name+" ", art.Lit(art.Violet)) + 2
	art.Hints(b, r.X+used, r.Y, r.W-used, "Esc", "list", "Tab", "next", "Enter", "cheer", w.prefs.keys.Name(input.Map), "map")
}

func (p *play) canWatch() bool { return p.ServerHas(proto.Feature_FEATURE_WATCHING) && !p.onlooker }

// askToWatch answers /watch. The character stays where it is meanwhile.
func (p *play) askToWatch(name string) {
	if p.inTrouble() {
		p.log.add("", "You are in a fight. /watch works once it has been over for a few seconds.", art.Sky)
		return
	}
	p.wouldWatch = &name
}

// inTrouble reports whether MyPlayer needs its player's eyes.
func (p *play) inTrouble() bool {
	return p.Me.Sheet.GetFighting() || p.now < p.fightUntil || p.Me.Body.Doing == rules.Dead || p.inDanger(p.Me.Body.Cell)
}

// fetch has a kept run downloaded, and then played.
func (w *watch) fetch(run *proto.KeptRun) {
	if w.fetching {
		return
	}
	download := w.client.Fetch(run)
	w.fetching = true
	w.work(func() tea.Msg {
		var f fetched
		data, err := download()
		f.err = err
		if err == nil {
			f.recording, f.err = replay.Read(data)
		}
		return f
	})
}

// fetched is a kept run, or why there is none.
type fetched struct {
	recording *replay.Recording
	err       error
}

func (w *watch) show(f fetched) {
	w.fetching, w.list.note = false, ""
	switch {
	case f.err != nil:
		w.list.note = "That run cannot be played: " + f.err.Error() + "."
	case w.name == "":
		w.replay = newReplayer(f.recording, w.prefs)
		w.replay.resize(w.width, w.height)
	}
}
