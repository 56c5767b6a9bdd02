package game

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// listWidth has room for a long name, a class, a room and a count.
const listWidth = 72

// watchList is who is playing, and then the runs that the server has kept.
type watchList struct {
	// chosen is the key of the row under the cursor, which stays with it as the list changes.
	chosen string
	// note is news of the last choice.
	note string
	list list
	box  art.Box
}

// watchRow is a line of the list. A heading has no key.
type watchRow struct {
	key, text, aside string
	player           *proto.Watchable
	run              *proto.KeptRun
}

func watchRows(list *proto.S_List) []watchRow {
	rows := []watchRow{{text: "Playing now"}}
	if len(list.GetPlayers()) == 0 {
		rows[0].text = "Nobody is playing. It is very peaceful."
	}
	for _, p := range list.GetPlayers() {
		row := watchRow{key: p.GetName(), player: p, text: fmt.Sprintf("%s, %s %d, %s", p.GetName(), rules.ClassName(rules.Player+rules.Template(p.GetClass())), p.GetLevel(), p.GetRoomTitle())}
		if p.GetWatchers() > 0 {
			row.aside = fmt.Sprint(p.GetWatchers(), " watching")
		}
		rows = append(rows, row)
	}
	day := uint32(0)
	for _, run := range list.GetRuns() {
		if run.GetDay() != day {
			day = run.GetDay()
			rows = append(rows, watchRow{}, watchRow{text: fmt.Sprintf("Best runs of %d-%02d-%02d", day/10_000, day/100%100, day%100)})
		}
		row := watchRow{key: fmt.Sprint(day, " ", run.GetName()), text: run.GetAbout(), run: run}
		if run.GetLocked() {
			row.aside = "locked"
		}
		rows = append(rows, row)
	}
	return rows
}

// cursor returns the index of the chosen row, or else of the first that can be, or -1.
func (l *watchList) cursor(rows []watchRow) int {
	if i := slices.IndexFunc(rows, func(r watchRow) bool { return r.key == l.chosen }); i >= 0 && l.chosen != "" {
		return i
	}
	return slices.IndexFunc(rows, func(r watchRow) bool { return r.key != "" })
}

func (l *watchList) press(w *watch, k tea.Key) {
	rows := slices.DeleteFunc(watchRows(w.client.List), func(r watchRow) bool { return r.key == "" })
	l.note = ""
	if len(rows) == 0 {
		return
	}
	i := l.cursor(rows)
	switch row := rows[i]; {
	case w.prefs.keys.Direction(k) == grid.Up:
		i += len(rows) - 1
	case w.prefs.keys.Direction(k) == grid.Down, k.Code == tea.KeyTab:
		i++
	case !input.IsEnter(k):
	case row.player != nil:
		w.turnTo(row.player.GetName())
	case row.run.GetLocked():
		l.note = "Have your own try first: /daily."
	default:
		l.note = "Fetching the run."
		w.fetch(row.run)
	}
	l.chosen = rows[i%len(rows)].key
}

// click is for the list, while that is shown.
func (w *watch) click(x, y int) (k tea.Key) {
	if w.client == nil || w.name != "" {
		return k
	}
	rows := watchRows(w.client.List)
	row := w.list.cursor(rows)
	k = w.list.list.click(x, y, &row)
	if row >= 0 && row < len(rows) && rows[row].key != "" {
		w.list.chosen = rows[row].key
	}
	return k
}

func (l *watchList) draw(b *screen.Buffer, w *watch) {
	width, height := b.Size()
	rows := watchRows(w.client.List)
	if w.client.List == nil {
		rows = []watchRow{{}}
	}
	frame := screen.Rect{W: min(width, listWidth), H: min(len(rows)+2, height-2)}
	frame.X, frame.Y = (width-frame.W)/2, (height-2-frame.H)/2
	r, cursor := l.box.Frame(b, frame, "Watch", art.Violet), l.cursor(rows)
	first := l.list.scroll(cursor, r.H, len(rows))
	l.list.Rect, l.list.frame = r, screen.Rect{W: width, H: height}
	if more := len(rows) - first - r.H; more > 0 {
		art.Right(b, r.X+r.W, r.Y+r.H, fmt.Sprintf(" ↓ %d more ", more), art.Plain(art.Grey))
	}
	note := styledLine{l.note, art.Bold(art.Ember)}
	for i, row := range rows[first : first+r.H] {
		mark, style := marker(first+i == cursor)
		if row.key == "" {
			mark, style = "", art.Bold(art.White)
		}
		space := r.W - 1 - art.Right(b, r.X+r.W, r.Y+i, row.aside, art.Plain(art.Violet))
		shown := art.Clip(row.text, space-screen.Width(mark))
		b.Text(r.X, r.Y+i, space, mark+shown, style)
		if first+i == cursor && shown != row.text && l.note == "" {
			note = styledLine{"…" + strings.TrimLeft(strings.TrimPrefix(row.text, strings.TrimSuffix(shown, "…")), ",. "), art.Plain(art.Gold)}
		}
	}
	if w.client.Reconnecting {
		note = styledLine{"Link lost, reconnecting.", art.Bold(art.Ember)}
	}
	art.Centre(b, screen.Rect{W: width}, frame.Y+frame.H, art.Clip(note.text, width), note.style)
	art.Hints(b, 1, height-1, width-2, "Esc", w.exit, "Enter", "watch", "↑↓", "choose")
}
