package game

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// title is the screen on which a character is chosen or made.
type title struct {
	client *client.Client
	prefs  *Preferences
	// row is a character, or the one after the last, which makes a new one, or one of the others after that.
	row   int
	name  *art.Field
	class int
	// offered is true until the suggested name is edited: typing replaces it.
	offered bool
	entered bool
	// wouldWatch is set when that has been chosen, and leaving while that waits for a yes.
	wouldWatch, leaving bool
	// options is nil unless they are open.
	options *optionsMenu
	// doomed is the character whose deletion waits for a yes.
	doomed string
	box    art.Box
	// spots is where the rows and the classes were last drawn.
	spots []titleSpot
}

// titleSpot is a place to click on. Its class is -1 if it is a whole row.
type titleSpot struct {
	screen.Rect
	row, class int
}

func newTitle(c *client.Client, o Options, prefs *Preferences) *title {
	t := &title{client: c, prefs: prefs, class: max(slices.Index(rules.Classes, o.Class), 0), offered: true}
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

// others returns the rows below the form.
func (t *title) others() []string {
	if t.client.ServerHas(proto.Feature_FEATURE_WATCHING) {
		return []string{"Watch", "Options"}
	}
	return []string{"Options"}
}

// other returns the one of those that is chosen, or "".
func (t *title) other() string {
	if i := t.row - len(t.characters()) - 1; i >= 0 && i < len(t.others()) {
		return t.others()[i]
	}
	return ""
}

// waiting is true from Enter until the server answers.
func (t *title) waiting() bool { return t.entered && t.client.Refused == "" }

func (t *title) update(msg tea.Msg) (quit bool) {
	if k, ok := t.prefs.mouse.key(t, msg); ok {
		msg = tea.KeyPressMsg(k)
	}
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return t.press(msg.Key())
	case tea.PasteMsg:
		if t.creating() && t.options == nil {
			t.editName(msg, true)
		}
	}
	return false
}

func (t *title) press(k tea.Key) (quit bool) {
	rows, classes := len(t.characters())+1+len(t.others()), len(rules.Classes)
	typing := t.creating() && t.options == nil && k.Text != "" // letters are for the name
	if !typing {
		t.prefs.guessLayout(k)
	}
	control, _ := t.prefs.keys.Control(k)
	asked := t.leaving
	t.leaving = false
	switch letter, _ := input.Letter(k); {
	case t.options != nil:
		if !t.options.press(k) {
			t.options = nil
		}
	case asked && saysYes(k):
		return true
	case t.doomed != "":
		if letter == 'y' {
			t.entered, t.row = false, 0
			t.client.Delete(t.doomed)
		}
		t.doomed = ""
	case typing:
		t.editName(tea.KeyPressMsg(k), true)
	case input.IsEnter(k) && t.other() == "Watch":
		t.wouldWatch = true
	case input.IsEnter(k) && t.other() == "Options", control == input.Options:
		t.options = &optionsMenu{prefs: t.prefs, client: t.client}
	case input.IsEnter(k):
		t.enter()
	case control == input.Up:
		t.row = (t.row + rows - 1) % rows
	case control == input.Down:
		t.row = (t.row + 1) % rows
	case t.row < len(t.characters()) && (k.Code == tea.KeyDelete || k.Code == tea.KeyBackspace):
		t.doomed = t.characters()[t.row].GetName()
	case !t.creating():
		t.leaving = control == input.Leave
	case k.Code == tea.KeyLeft:
		t.class = (t.class + classes - 1) % classes
	case k.Code == tea.KeyRight || k.Code == tea.KeyTab:
		t.class = (t.class + 1) % classes
	default:
		t.editName(tea.KeyPressMsg(k), false)
	}
	return false
}

// editName takes a key or a paste. Text replaces the name that was offered.
func (t *title) editName(msg tea.Msg, isText bool) {
	if t.offered && isText {
		t.name = art.NewField("", names.MaxLength)
	}
	t.offered = false
	t.name.Update(msg)
}

func (t *title) click(x, y int) tea.Key {
	if t.options != nil {
		return t.options.click(x, y)
	}
	t.leaving, t.doomed = false, ""
	switch i := slices.IndexFunc(t.spots, func(s titleSpot) bool { return s.Has(x, y) }); {
	case i < 0:
	case t.spots[i].class >= 0:
		t.class = t.spots[i].class
	case t.spots[i].row == t.row:
		return enterKey
	default:
		t.row = t.spots[i].row
	}
	return tea.Key{}
}

func (t *title) enter() {
	name := t.name.Value()
	if !t.creating() {
		name = t.characters()[t.row].GetName()
	}
	t.entered = true
	t.client.Enter(name, rules.Classes[t.class])
}
