package art

import (
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/text/plain"
)

// Field is a line of text being typed.
type Field struct{ input textinput.Model }

// NewField returns a field that takes up to limit characters.
func NewField(value string, limit int) *Field {
	input := textinput.New()
	input.CharLimit = limit
	input.KeyMap.Paste.SetEnabled(false) // over SSH it would read the server's clipboard
	input.SetVirtualCursor(false)
	input.SetValue(value)
	input.Focus()
	return &Field{input}
}

// Value returns what has been typed.
func (f *Field) Value() string { return f.input.Value() }

// Split returns the text before the cursor, and the rest.
func (f *Field) Split() (before, after string) {
	text := []rune(f.Value())
	return string(text[:f.input.Position()]), string(text[f.input.Position():])
}

// Set replaces the text, and puts the cursor between its two parts.
func (f *Field) Set(before, after string) {
	f.input.SetValue(before + after)
	f.input.SetCursor(len([]rune(before)))
}

// Update takes a key press or a paste.
func (f *Field) Update(msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		msg = tea.PasteMsg{Content: plain.Text(paste.Content, f.input.CharLimit)}
	}
	f.input, _ = f.input.Update(msg) // its commands only blink the cursor
}

// Draw shows the text round the cursor, and the cursor. An ellipsis stands for what is beyond either end.
func (f *Field) Draw(b *screen.Buffer, x, y, width int, s screen.Style) {
	text := []rune(f.Value())
	before, after := text[:f.input.Position()], text[f.input.Position():]
	used := 0
	if screen.Width(string(before)) > width-2 {
		used = b.Text(x, y, width, "…", s)
	}
	for len(before) > 0 && screen.Width(string(before)) > width-2-used {
		before = before[1:]
	}
	used += b.Text(x+used, y, width-used, string(before), s)
	rest := strings.TrimLeftFunc(string(after), func(r rune) bool { return unicode.Is(unicode.Mn, r) }) + " "
	under, _ := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
	used += b.Text(x+used, y, width-used, under, Lit(Gold))
	Line(b, x+used, y, width-used, strings.TrimSuffix(rest[len(under):], " "), s)
}
