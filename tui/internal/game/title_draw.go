package game

import (
	"fmt"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/tui/internal/art"
)

var logo = []string{
	"▄█████  ▄████▄  █████▄  ▄█████  ▄████▄",
	"██      ██  ██  ██  ██  ██      ██  ██",
	"██      ██████  ██  ██  ██ ▀██  ██  ██",
	"▀█████  ██  ██  ██  ██  ▀█████  ▀████▀",
}

var guestAdvice = []string{"You are a guest, so nothing is saved.", "Run ssh-keygen and connect again to keep progress."}

var logoColours = []screen.Color{228, 220, 214, 208}

var classNotes = map[string]string{
	"knight": "Tough. Fights up close, and whirls.",
	"archer": "Quick arrows, and a piercing volley.",
	"mage":   "Bursting bolts, and freezing frost.",
}

// The menu's size: its width, and the rows that the form for a new character takes.
const menuWidth, formRows = 48, 4

func (t *title) draw(b *screen.Buffer) {
	w, h := b.Size()
	all := screen.Rect{W: w, H: h}
	if t.options != nil {
		t.options.draw(b, all)
		return
	}
	t.spots = t.spots[:0]
	banner := len(logo) + 3
	if h < 20 || w < screen.Width(logo[0]) {
		banner = 1
	}
	notes, formRows := t.notes(min(w-2, 72)), formRows+len(t.others())
	listed := max(min(len(t.characters()), h-banner-formRows-min(len(notes), 3)-4, 8), min(len(t.characters()), 1))
	menu := screen.Rect{W: min(w, menuWidth), H: listed + formRows + 2}
	y := max(h-1-banner-menu.H-len(notes)-1, 0) / 2
	if banner == 1 {
		art.Centre(b, all, y, "c a n g o", art.Bold(art.Gold))
	} else {
		for i, line := range logo {
			art.Centre(b, all, y+i, line, art.Plain(logoColours[i]))
		}
		art.Centre(b, all, y+len(logo)+1, "swords, bows and spells, together in a terminal", art.Plain(art.Grey))
	}
	menu.X, menu.Y = (w-menu.W)/2, y+banner
	inside := t.box.Frame(b, menu, "Who goes there?", art.Ember)
	t.drawCharacters(b, inside, listed)
	inside.Y += listed
	t.drawForm(b, inside)
	for i, other := range t.others() {
		t.drawRow(b, inside, formRows-len(t.others())+i, len(t.characters())+1+i, other)
	}
	y = min(menu.Y+menu.H+1, max(h-1-len(notes), menu.Y+menu.H))
	for i, note := range notes[:max(min(len(notes), h-1-y), 0)] {
		art.Centre(b, all, y+i, note.text, note.style)
	}
	t.drawHints(b, w, h)
}

func (t *title) drawHints(b *screen.Buffer, w, h int) {
	hints := []string{"Enter", "play"}
	if other := t.other(); other != "" {
		hints[1] = strings.ToLower(other)
	}
	if t.creating() {
		hints = append(hints, "←→", "class")
	}
	hints = append(hints, "↑↓", "choose")
	if t.row < len(t.characters()) {
		hints = append(hints, "Del", "delete")
	}
	art.Hints(b, 1, h-1, w-2, append(hints, "Ctrl+C", "quit")...)
}

func marker(selected bool) (string, screen.Style) {
	if selected {
		return "▸ ", art.Bold(art.Gold)
	}
	return "  ", art.Plain(art.Grey)
}

// drawRow draws one of the menu's on a line of an area, and returns its width.
func (t *title) drawRow(b *screen.Buffer, r screen.Rect, line, row int, text string) int {
	mark, style := marker(row == t.row)
	t.spots = append(t.spots, titleSpot{screen.Rect{X: r.X, Y: r.Y + line, W: r.W, H: 1}, row, -1})
	return b.Text(r.X, r.Y+line, r.W, mark+text, style)
}

func (t *title) drawCharacters(b *screen.Buffer, r screen.Rect, listed int) {
	first := max(min(t.row, len(t.characters())-1)-listed+1, 0)
	for i, c := range t.characters()[first : first+listed] {
		used := t.drawRow(b, r, i, first+i, c.GetName())
		about := fmt.Sprintf("level %d %s", c.GetLevel(), rules.ClassName(rules.Player+rules.Template(c.GetClass())))
		if where := about + ", " + c.GetRoomTitle(); c.GetRoomTitle() != "" && used+screen.Width(where) < r.W {
			about = where
		}
		if used+screen.Width(about) < r.W {
			art.Right(b, r.X+r.W, r.Y+i, about, art.Plain(art.Grey))
		}
	}
}

func (t *title) drawForm(b *screen.Buffer, r screen.Rect) {
	t.drawRow(b, r, 0, len(t.characters()), "New character")
	if !t.creating() {
		return
	}
	const indent = 9
	b.Text(r.X+2, r.Y+1, r.W, "Name", art.Plain(art.Grey))
	t.name.Draw(b, r.X+indent, r.Y+1, r.W-indent, art.Bold(art.White))
	b.Text(r.X+2, r.Y+2, r.W, "Class", art.Plain(art.Grey))
	x := r.X + indent - 1
	for i, class := range rules.Classes {
		label, style := " "+class+" ", art.Plain(art.Grey)
		if i == t.class {
			label, style = "["+class+"]", art.Lit(art.Gold)
		}
		t.spots = append(t.spots, titleSpot{screen.Rect{X: x, Y: r.Y + 2, W: len(label), H: 1}, t.row, i})
		x += b.Text(x, r.Y+2, r.X+r.W-x, label, style)
	}
	b.Text(r.X+indent, r.Y+3, r.W-indent+1, classNotes[rules.Classes[t.class]], art.Plain(art.Sky))
}

// notes returns the lines under the menu, the most pressing first.
func (t *title) notes(width int) (lines []logLine) {
	add := func(text string, style screen.Style) {
		for _, line := range art.Wrap(text, width) {
			lines = append(lines, logLine{text: line, style: style})
		}
	}
	welcome := t.client.Welcome
	switch {
	case t.leaving:
		add(leavePrompt, art.Bold(art.Ember))
	case t.doomed != "":
		add("Delete "+t.doomed+" for ever? Press y to delete, or any other key to keep.", art.Bold(art.Red))
	case t.client.Refused != "":
		add(t.client.Refused, art.Bold(art.Red))
	case t.client.Halted != "":
		add(t.client.Halted+"…", art.Bold(art.Ember))
	case t.client.Reconnecting:
		add("Link lost, reconnecting…", art.Bold(art.Red))
	}
	if advice := plain.Text(welcome.GetNameAdvice(), wire.MaxMOTD); advice != "" && t.creating() {
		add(advice, art.Plain(art.Ember))
	}
	if welcome.GetGuest() {
		for _, line := range guestAdvice {
			add(line, art.Plain(art.Ember))
		}
	}
	if world := plain.Text(welcome.GetWorldTitle(), wire.MaxMOTD); world != "" {
		add(world, art.Bold(art.Violet))
	}
	if motd := plain.Text(welcome.GetMotd(), wire.MaxMOTD); motd != "" {
		add(motd, art.Plain(art.White))
	}
	if n := welcome.GetPlayersOnline(); n > 0 {
		add(fmt.Sprintf("%d playing now", n), art.Plain(art.Green))
	}
	if daily := welcome.GetDaily(); daily != "" {
		add(breakSentences(daily, width), art.Plain(art.Grey))
	}
	return lines
}

// breakSentences gives each its own line, if together they are too wide for one.
func breakSentences(text string, width int) string {
	if screen.Width(text) <= width {
		return text
	}
	return strings.ReplaceAll(text, ". ", ".\n")
}
