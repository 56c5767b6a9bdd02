package art

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
)

// Line draws text in a width, and returns the columns that it took. Text that is too long ends in an ellipsis.
func Line(b *screen.Buffer, x, y, width int, text string, s screen.Style) int {
	if len(text) > width { // which spares most lines the measuring
		text = ansi.Truncate(text, width, "…")
	}
	return b.Text(x, y, width, text, s)
}

// Centre draws a line in the middle of a row of an area.
func Centre(b *screen.Buffer, area screen.Rect, y int, text string, s screen.Style) {
	b.Text(area.X+max(area.W-screen.Width(text), 0)/2, y, area.W, text, s)
}

// Right draws a line that ends just before column x, and returns its width.
func Right(b *screen.Buffer, x, y int, text string, s screen.Style) int {
	width := screen.Width(text)
	return b.Text(x-width, y, width, text, s)
}

// widest returns the width of the longest line of styled text.
func widest(text string) (width int) {
	for line := range strings.Lines(ansi.Strip(text)) {
		width = max(width, screen.Width(line))
	}
	return width
}

// Wrap breaks text into lines of at most the given width.
func Wrap(text string, width int) []string {
	wrapped := ansi.Wrap(text, max(width, 2), "")
	if widest(wrapped) > width { // an Indic syllable takes a column for each letter
		wrapped = ansi.WrapWc(text, max(width, 2), "")
	}
	return strings.Split(wrapped, "\n")
}

// Hang wraps text to go beside a head, such as a key, which takes indent columns.
func Hang(head string, indent int, text string, width int) []string {
	lines := Wrap(text, width-indent)
	for i, line := range lines {
		lines[i], head = head+strings.Repeat(" ", max(indent-widest(head), 0))+line, ""
	}
	return lines
}

// Clip cuts a sentence to a width, after a whole word.
func Clip(text string, width int) string {
	if screen.Width(text) <= width {
		return text
	}
	return strings.TrimRight(Wrap(text, width-1)[0], " ,;:.") + "…"
}

// Shorten fits a name to a width at the cost of its first words, since the last say what it is.
func Shorten(name string, width int) string {
	if screen.Width(name) <= width {
		return name
	}
	for i, r := range name {
		switch spare := width - screen.Width(name[i:]); {
		case r != ' ':
		case spare >= len("Ab."):
			return ansi.Truncate(name[:i], spare, "…") + name[i:]
		case spare >= -1:
			return name[i+1:]
		}
	}
	return ansi.Truncate(name, width, "…")
}

// Hints draws pairs of a key and what it does along a row, as many as fit.
func Hints(b *screen.Buffer, x, y, width int, pairs ...string) {
	for end := x + width; len(pairs) >= 2 && x+screen.Width(pairs[0])+1+screen.Width(pairs[1]) <= end; pairs = pairs[2:] {
		x += b.Text(x, y, end-x, pairs[0], Plain(Gold)) + 1
		x += b.Text(x, y, end-x, pairs[1], Plain(Grey)) + 2
	}
}

// Notice fills the screen with a few words, for a window too small for anything else.
func Notice(b *screen.Buffer, text string) {
	w, _ := b.Size()
	for y, line := range Wrap(text, w) {
		b.Text(0, y, w, line, Bold(Gold))
	}
}
