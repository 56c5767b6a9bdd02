package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// labelWidth is the columns of a form before its values.
	labelWidth = 12
	// offersHint marks a field that has a list to choose from.
	offersHint = " Ctrl+L ▾ "
)

// form is a dialog that asks for a few values.
type form struct {
	list
	title  string
	fields []*field
	// submit acts on the values. After an error the form stays open.
	submit func() error
	err    error
	// offer lists what the field of a key may hold.
	offer func(*field)
}

// field is a value that is typed, or chosen if it has choices.
type field struct {
	label, help string
	text        *art.Field
	limit       int
	// offered is true until a short value is edited: typing replaces it.
	offered bool
	choices []string
	chosen  int

	// key is what the field is for, in a sheet. was is its first value, and whole the line that this was tidied from.
	key        *key
	was, whole string
	// proposed is true of a value that the editor has guessed, until it is edited.
	proposed bool
}

func (f *field) hasOffers() bool { return f.key != nil && f.key.offers != nil }

func textField(label, help, value string, limit int) *field {
	return &field{label: label, help: help, text: art.NewField(value, limit), limit: limit}
}

func offeredField(label, help, value string, limit int) *field {
	f := textField(label, help, value, limit)
	f.offered = true
	return f
}

func numberField(label, help string, value int) *field {
	const maxDigits = 9 // which fit any int
	return offeredField(label, help, strconv.Itoa(value), maxDigits)
}

// choiceField also offers value, so that a form never changes it unasked.
func choiceField(label, help, value string, choices ...string) *field {
	if !slices.Contains(choices, value) {
		choices = append(slices.Clip(choices), value)
	}
	return &field{label: label, help: help, choices: choices, chosen: slices.Index(choices, value)}
}

func switchField(label, help string, on bool) *field {
	f := choiceField(label, help, "no", "no", "yes")
	if on {
		f.chosen = 1
	}
	return f
}

func (f *field) on() bool { return f.chosen == 1 }

func (f *field) value() string {
	if f.text == nil {
		return f.choices[f.chosen]
	}
	return strings.TrimSpace(f.text.Value())
}

// fieldError is a mistake in one field. The form goes there, so that it can be mended at once.
type fieldError struct {
	error
	field *field
}

func (f *field) refuse(format string, args ...any) error {
	return fieldError{fmt.Errorf(format, args...), f}
}

func (f *field) number(low, high int) (int, error) {
	n, err := strconv.Atoi(f.value())
	if err != nil || n < low || n > high {
		return 0, f.refuse("%s must be a whole number from %d to %d", f.label, low, high)
	}
	return n, nil
}

func (f *field) update(msg tea.Msg) {
	k, _ := msg.(tea.KeyPressMsg)
	_, clicked := msg.(tea.MouseClickMsg)
	switch n := len(f.choices); {
	case f.text == nil && k.Code == tea.KeyLeft:
		f.chosen = (f.chosen + n - 1) % n
	case f.text == nil && (k.Code == tea.KeyRight || k.Code == tea.KeySpace || clicked):
		f.chosen = (f.chosen + 1) % n
	case f.text != nil && !clicked:
		if f.offered && k.Text != "" {
			f.text = art.NewField("", f.limit)
		}
		f.offered, f.proposed = false, false
		f.text.Update(msg)
	}
}

func (f *form) hints() []string {
	hints := []string{"Enter", "apply", "Esc", "cancel", "↑↓", "move"}
	if f.fields[f.row].text == nil {
		hints = append(hints, "←→", "change")
	}
	if f.fields[f.row].hasOffers() {
		hints = append(hints, "Ctrl+L", "choose from a list")
	}
	return hints
}

func (f *form) update(msg tea.Msg) bool {
	switch msg.(type) {
	case tea.MouseReleaseMsg, tea.MouseMotionMsg:
		return true
	}
	_, clicked := msg.(tea.MouseClickMsg)
	k, _ := msg.(tea.KeyPressMsg)
	switch f.err = nil; {
	case keyName(k) == "ctrl+l" && f.fields[f.row].hasOffers():
		f.offer(f.fields[f.row])
	case cancels(msg):
		return false
	case confirms(msg):
		f.err = f.submit()
		if wrong, ok := errors.AsType[fieldError](f.err); ok {
			f.row = slices.Index(f.fields, wrong.field)
		}
		return f.err != nil
	case f.browse(msg, len(f.fields)) == clicked: // a click on a field, or a key that is not for moving
		f.fields[f.row].update(msg)
		f.grow()
	}
	return true
}

// grow keeps an empty line after those that are said.
func (f *form) grow() {
	at, next := f.fields[f.row], f.row+1
	if at.key != nil && at.key.syntax == asLines && at.value() != "" && (next == len(f.fields) || f.fields[next].key != at.key) {
		f.fields = slices.Insert(f.fields, next, at.key.fields(nil)...)
	}
}

// width has room for the longest value. It grows in strides, so that the box does not move with each letter.
func (f *form) width() int {
	const stride = 18
	width := dialogWidth
	for _, field := range f.fields {
		for width < widestDialog && labelWidth+screen.Width(field.value()+offersHint)+6 > width {
			width += stride
		}
	}
	return width
}

func (f *form) draw(b *screen.Buffer, area screen.Rect) {
	help := notice{f.fields[f.row].help, art.Sky}
	if f.err != nil {
		help = notice{sentence(f.err), art.Red}
	}
	notes, width := []string{help.text}, f.width()
	for _, field := range f.fields { // so that the fields stay still
		notes = append(notes, field.help)
	}
	drawNote(b, f.frame(b, area, f.title, width, len(f.fields), noteRows(area, width, notes...)), help)
	r := f.rows
	for i, field := range f.fields[f.first : f.first+r.H] {
		selected := f.first+i == f.row
		mark, style := marker(selected)
		b.Text(r.X, r.Y+i, labelWidth, mark+" "+field.label, style)
		width := r.W - labelWidth
		switch {
		case !selected || !field.hasOffers():
		case area.W < dialogWidth: // the value needs the whole row
			b.Text(r.X, r.Y+r.H, r.W, offersHint, art.Plain(art.Grey))
		default:
			width -= art.Right(b, r.X+r.W+1, r.Y+i, offersHint, art.Plain(art.Grey)) - 1
		}
		field.draw(b, r.X+labelWidth, r.Y+i, width, selected)
	}
}

func (f *field) draw(b *screen.Buffer, x, y, width int, selected bool) {
	switch {
	case selected && f.text == nil:
		art.Line(b, x, y, width, "◂ "+f.value()+" ▸", art.Lit(art.Gold))
	case selected:
		f.text.Draw(b, x, y, width, art.Bold(art.White))
	case f.value() == "":
		b.Text(x, y, width, "…", art.Plain(art.Dim))
	default:
		art.Line(b, x, y, width, f.value(), art.Plain(art.White))
	}
}
