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

const (
	motto = "swords, bows and spells, together in a terminal"
	// The wider menu has room for any name beside its class and its room.
	menuWidth, wideMenuWidth = 48, 60
	// formRows is what the form for a new character takes, and maxListed the most characters above it.
	formRows, maxListed = 4, 16
)

func (t *title) draw(b *screen.Buffer) {
	w, h := b.Size()
	all := screen.Rect{W: w, H: h}
	if t.options != nil {
		t.options.draw(b, all)
		return
	}
	t.spots = t.spots[:0]
	noteWidth := min(w-2, 72)
	notes, characters := t.notes(noteWidth), len(t.characters())
	noteRows := max(min(len(notes), h/5), min(len(t.warnings(noteWidth)), 3))
	// In a low window the warnings come before the game's name, and before the characters above the form.
	fixed, banner := formRows+len(t.others())+2, len(logo)+3
	spare := h - 1 - fixed - noteRows
	if spare < banner+min(characters, 1)+1 || w < screen.Width(logo[0]) {
		banner = min(max(spare-min(characters, 1), 0), 1)
	}
	listed := max(min(characters, spare-banner, maxListed), 0)
	menu := screen.Rect{W: min(w, menuWidth), H: listed + fixed}
	if w >= 2*menuWidth {
		menu.W = wideMenuWidth
	}
	y := max(h-1-banner-menu.H-len(notes)-1, 0) / 2
	if banner == 1 {
		art.Centre(b, all, y, "c a n g o", art.Bold(art.Gold))
	} else if banner > 1 {
		for i, line := range logo {
			art.Centre(b, all, y+i, line, art.Plain(logoColours[i]))
		}
		if screen.Width(motto) <= w {
			art.Centre(b, all, y+len(logo)+1, motto, art.Plain(art.Grey))
		}
	}
	menu.X, menu.Y = (w-menu.W)/2, y+banner
	inside := t.box.Frame(b, menu, "Who goes there?", art.Ember)
	for i, other := range t.others() {
		t.drawRow(b, inside, listed+formRows+i, characters+1+i, other)
	}
	if !t.creating() { // the form's rows are free
		listed = min(listed+formRows-1, characters)
	}
	if listed < characters {
		art.Right(b, inside.X+inside.W, menu.Y, fmt.Sprintf(" %d more ", characters-listed), art.Plain(art.Grey))
	}
	t.drawCharacters(b, inside, listed)
	t.drawHints(b, inside.X+inside.W, inside.Y+inside.H)
	inside.Y += listed
	t.drawForm(b, inside)
	y = min(menu.Y+menu.H+1, max(h-1-len(notes), menu.Y+menu.H))
	for i, note := range notes[:max(min(len(notes), h-1-y), 0)] {
		if y+i == h-2 && i+1 < len(notes) && notes[i+1].style == note.style {
			note.text = art.Clip(strings.TrimSuffix(note.text, ".")+"…", w)
		}
		art.Centre(b, all, y+i, note.text, note.style)
	}
}

// drawHints draws the bottom line. If the way out does not fit there, it ends at x, y.
func (t *title) drawHints(b *screen.Buffer, x, y int) {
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
	w, h := b.Size()
	if w <= menuWidth {
		art.Right(b, x, y, " Ctrl+C quit ", art.Plain(art.Grey))
	} else {
		hints = append(hints, "Ctrl+C", "quit", "F2", "options")
	}
	art.Hints(b, 1, h-1, w-2, hints...)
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
	note := classNotes[rules.Classes[t.class]]
	x = r.X + indent
	if indent+len(note) > r.W+1 {
		x = r.X
	}
	art.Line(b, x, r.Y+3, r.X+r.W+1-x, note, art.Plain(art.Sky))
}

// warnings returns the first of the notes.
func (t *title) warnings(width int) (lines []styledLine) {
	add := func(text string, style screen.Style) { lines = appendWrapped(lines, text, style, width) }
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
	return lines
}

// notes returns the lines under the menu, the most pressing first.
func (t *title) notes(width int) []styledLine {
	lines, welcome := t.warnings(width), t.client.Welcome
	add := func(text string, style screen.Style) { lines = appendWrapped(lines, text, style, width) }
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
