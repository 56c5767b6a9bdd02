package game

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// The rows of the options screen are the options, then the controls, and then the one that resets those.
const resetRow = int(optionCount) + int(input.Count-input.Up)

// labelWidth is the columns before the left arrow of a row's value.
const labelWidth = 19

// optionsMenu is the options screen. The arrows, Enter and Esc always work it, whatever is bound.
type optionsMenu struct {
	prefs  *Preferences
	client *client.Client
	row    int
	// binding is set while the next key goes to the row's control.
	binding bool
	// news is what came of the last key.
	news string
	list list
	box  art.Box
}

// controlOn returns that of a row, or None.
func controlOn(row int) input.Control {
	if row < int(optionCount) || row == resetRow {
		return input.None
	}
	return input.Up + input.Control(row-int(optionCount))
}

func (m *optionsMenu) press(k tea.Key) bool {
	const rows = resetRow + 1
	m.news = ""
	control, _ := m.prefs.keys.Control(k)
	if k.Text != "" && m.row == int(layoutOption) && (control == input.Left || control == input.Right) {
		control = input.None // or the key would change its own meaning
	}
	acts, isOption := input.IsEnter(k) || control == input.Attack, m.row < int(optionCount)
	switch dir := control.Intent().Dir; {
	case m.binding:
		m.bind(k)
	case k.Code == tea.KeyEscape, control == input.Options:
		return false
	case dir == grid.Up:
		m.row = (m.row + rows - 1) % rows
	case dir == grid.Down, k.Code == tea.KeyTab:
		m.row = (m.row + 1) % rows
	case k.Code == tea.KeyPgUp:
		m.row = max(m.row-m.list.H, 0)
	case k.Code == tea.KeyPgDown:
		m.row = min(m.row+m.list.H, resetRow)
	case k.IsRepeat:
	case isOption && dir == grid.Left:
		m.prefs.turn(option(m.row), -1)
	case isOption && (dir == grid.Right || acts):
		m.prefs.turn(option(m.row), 1)
	case acts && m.row == resetRow:
		m.prefs.keys.Reset()
		m.prefs.keep(layoutOption)
		m.news = "The keys are " + input.Layouts[m.prefs.keys.Layout()] + "'s own again."
	case acts:
		m.binding = true
	}
	return true
}

func (m *optionsMenu) bind(k tea.Key) {
	if k.IsRepeat {
		return
	}
	m.binding = false
	if k.Code == tea.KeyEscape {
		return
	}
	keys := &m.prefs.keys
	key, _ := input.Letter(k)
	traded, ok := keys.Bind(controlOn(m.row), key)
	if !ok {
		m.binding, m.news = true, "That key cannot be used. Try a letter or a sign."
		return
	}
	if traded != input.None {
		m.news = fmt.Sprintf("%q had that, and is now on %s.", traded, keys.Name(traded))
	}
	m.prefs.keep(layoutOption)
}

func (m *optionsMenu) click(x, y int) tea.Key {
	if m.binding {
		return escapeKey
	}
	m.news = ""
	k := m.list.click(x, y, &m.row)
	if arrow := m.list.X + labelWidth; k == enterKey && m.row < int(optionCount) && (x == arrow || x == arrow+1) {
		return tea.Key{Code: tea.KeyLeft}
	}
	return k
}

// line returns a row's name and value.
func (m *optionsMenu) line(row int) (label, value string) {
	switch c := controlOn(row); {
	case row == resetRow:
		return "Reset the keys", ""
	case c != input.None && m.binding && row == m.row:
		return c.String(), "press a key"
	case c != input.None:
		return c.String(), m.prefs.keys.Name(c)
	}
	o := optionRows[row]
	value = o.values[m.prefs.chosen[row]]
	if row == m.row {
		value = "◂ " + value + " ▸"
	}
	return o.label, value
}

// about returns the words for the chosen row, and the keys that work it.
func (m *optionsMenu) about() (about, keys string) {
	switch {
	case m.binding:
		return "A key that is in use trades places.", "Esc cancel"
	case m.row == resetRow:
		return "Back to the keyboard's own.", "Enter reset  Esc close"
	case m.row < int(optionCount):
		return optionRows[m.row].about, "←→ change  Esc close"
	}
	return "The arrows, F1, F2 and Ctrl+C always step, help, come here and leave.", "Enter change  Esc close"
}

func (m *optionsMenu) draw(b *screen.Buffer, area screen.Rect) {
	const widest, aboutRows = 42, 2
	frame := screen.Rect{W: min(area.W, widest), H: min(area.H, resetRow+1+aboutRows+4)}
	if area.W < wideDialog { // what showed on either side would only be litter
		frame.W = area.W
	}
	frame.X, frame.Y = area.X+(area.W-frame.W)/2, area.Y+(area.H-frame.H)/2
	title := "Options"
	if m.client.Welcome.GetGuest() || !m.client.ServerHas(proto.Feature_FEATURE_OPTIONS) {
		title = "Options, for this visit"
	}
	r := m.box.Frame(b, frame, title, art.Gold)
	about, keys := m.about()
	words, style := art.Wrap(about, r.W), art.Plain(art.Sky)
	if m.news != "" {
		words, style = art.Wrap(m.news, r.W), art.Plain(art.Ember)
	}
	below := max(len(words), aboutRows) + 1
	shown := r.H - below - min(r.H/12, 1)
	m.list.Rect, m.list.frame = screen.Rect{X: r.X, Y: r.Y, W: r.W, H: shown}, frame
	first := m.list.scroll(m.row, shown, resetRow+1)
	for i := range shown {
		row := first + i
		label, value := m.line(row)
		mark, style := marker(row == m.row)
		b.Text(r.X, r.Y+i, r.W, mark+label, style)
		x := r.X + labelWidth + 2
		if strings.HasPrefix(value, "◂") {
			x -= 2
		}
		if row != m.row {
			style = art.Plain(art.White)
		}
		b.Text(x, r.Y+i, r.X+r.W-x, value, style)
	}
	for i, line := range words {
		b.Text(r.X, r.Y+r.H-below+i, r.W, line, style)
	}
	if longer := "↑↓ choose  " + keys; !m.binding && screen.Width(longer) <= r.W {
		keys = longer
	}
	b.Text(r.X, r.Y+r.H-1, r.W, keys, art.Plain(art.Grey))
	if more := resetRow + 1 - m.list.first - shown; more > 0 {
		art.Right(b, r.X+r.W, r.Y+r.H, fmt.Sprintf(" ↓ %d more ", more), art.Plain(art.Gold))
	}
}
