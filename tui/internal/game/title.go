package game

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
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

// title is the screen on which a character is chosen or made.
type title struct {
	client *client.Client
	// row is a character, or the one after the last, which makes a new one, or the next, which watches.
	row   int
	name  *art.Field
	class int
	// offered is true until the suggested name is edited: typing replaces it.
	offered bool
	entered bool
	// wouldWatch is set when that has been chosen.
	wouldWatch bool
	// doomed is the character whose deletion waits for a yes.
	doomed string
	box    art.Box
}

func newTitle(c *client.Client, o Options) *title {
	t := &title{client: c, class: max(slices.Index(rules.Classes, o.Class), 0), offered: true}
	name := c.Welcome.GetSuggestedName()
	if i := slices.IndexFunc(t.characters(), func(ch *proto.CharacterInfo) bool { return names.Key(ch.GetName()) == names.Key(o.Name) }); i >= 0 {
		t.row = i
	} else if o.Chosen {
		t.row, name = len(t.characters()), o.Name
	}
	t.name = art.NewField(name, names.MaxLength)
	return t
}

func (t *title) characters() []*proto.CharacterInfo { return t.client.Welcome.GetCharacters() }

func (t *title) creating() bool { return t.row == len(t.characters()) }

func (t *title) watching() bool { return t.row > len(t.characters()) }

// watchRows is 1 if the server can be watched.
func (t *title) watchRows() int {
	if t.client.ServerHas(proto.Feature_FEATURE_WATCHING) {
		return 1
	}
	return 0
}

// waiting is true from Enter until the server answers.
func (t *title) waiting() bool { return t.entered && t.client.Refused == "" }

func (t *title) update(msg tea.Msg) (quit bool) {
	press, isKey := msg.(tea.KeyPressMsg)
	key, rows, classes := press.Key(), len(t.characters())+1+t.watchRows(), len(rules.Classes)
	letter, _ := input.Letter(key)
	dir := input.Direction(key)
	if t.creating() && key.Text != "" {
		dir = grid.None // letters are for the name
	}
	switch _, isPaste := msg.(tea.PasteMsg); {
	case !isKey && !isPaste:
	case t.doomed != "":
		if letter == 'y' {
			t.entered, t.row = false, 0
			t.client.Delete(t.doomed)
		}
		t.doomed = ""
	case input.IsEnter(key) && t.watching():
		t.wouldWatch = true
	case input.IsEnter(key):
		t.enter()
	case dir == grid.Up:
		t.row = (t.row + rows - 1) % rows
	case dir == grid.Down:
		t.row = (t.row + 1) % rows
	case t.row < len(t.characters()) && (key.Code == tea.KeyDelete || key.Code == tea.KeyBackspace):
		t.doomed = t.characters()[t.row].GetName()
	case !t.creating():
		return letter == 'q'
	case dir == grid.Left:
		t.class = (t.class + classes - 1) % classes
	case dir == grid.Right || key.Code == tea.KeyTab:
		t.class = (t.class + 1) % classes
	default:
		if t.offered && (key.Text != "" || isPaste) {
			t.name = art.NewField("", names.MaxLength)
		}
		t.offered = false
		t.name.Update(msg)
	}
	return false
}

func (t *title) enter() {
	name := t.name.Value()
	if !t.creating() {
		name = t.characters()[t.row].GetName()
	}
	t.entered = true
	t.client.Enter(name, rules.Classes[t.class])
}

// The menu's size: its width, and the rows that the form for a new character takes.
const menuWidth, formRows = 48, 4

func (t *title) draw(b *screen.Buffer) {
	w, h := b.Size()
	all := screen.Rect{W: w, H: h}
	banner := len(logo) + 3
	if h < 20 || w < screen.Width(logo[0]) {
		banner = 1
	}
	notes, formRows := t.notes(min(w-2, 72)), formRows+t.watchRows()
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
	if mark, style := marker(t.watching()); t.watchRows() > 0 {
		b.Text(inside.X, inside.Y+formRows-1, inside.W, mark+"Watch", style)
	}
	y = min(menu.Y+menu.H+1, max(h-1-len(notes), menu.Y+menu.H))
	for i, note := range notes[:max(min(len(notes), h-1-y), 0)] {
		art.Centre(b, all, y+i, note.text, note.style)
	}
	t.drawHints(b, w, h)
}

func (t *title) drawHints(b *screen.Buffer, w, h int) {
	hints := []string{"Enter", "play"}
	if t.watching() {
		hints[1] = "watch"
	}
	if t.creating() {
		hints = append(hints, "←→", "class")
	}
	if len(t.characters())+t.watchRows() > 0 {
		hints = append(hints, "↑↓", "choose")
	}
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

func (t *title) drawCharacters(b *screen.Buffer, r screen.Rect, listed int) {
	first := max(min(t.row, len(t.characters())-1)-listed+1, 0)
	for i, c := range t.characters()[first : first+listed] {
		mark, style := marker(first+i == t.row)
		used := b.Text(r.X, r.Y+i, r.W, mark+c.GetName(), style)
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
	mark, style := marker(t.creating())
	b.Text(r.X, r.Y, r.W, mark+"New character", style)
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
	case t.doomed != "":
		add("Delete "+t.doomed+" for ever? Press y to delete, or any other key to keep.", art.Bold(art.Red))
	case t.client.Refused != "":
		add(t.client.Refused, art.Bold(art.Red))
	case t.client.Halted != "":
		add(t.client.Halted+"…", art.Bold(art.Ember))
	case t.client.Reconnecting:
		add("Link lost, reconnecting…", art.Bold(art.Red))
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
