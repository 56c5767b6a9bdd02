package art

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
)

// Tinted returns text in a colour, for the body of a Box.
func Tinted(c screen.Color, text string) string {
	return lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(c)).Render(text)
}

// Box is a bordered panel or dialog. Lip Gloss lays it out, and the result is
// kept until what it shows changes.
type Box struct {
	shows boxContent
	drawn *screen.Buffer
}

type boxContent struct {
	title, body string
	colour      screen.Color
	w, h        int
}

func (x *Box) render(c boxContent) *screen.Buffer {
	if x.drawn == nil || x.shows != c {
		style := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(lipgloss.ANSIColor(c.colour)).
			Padding(0, 1).Width(c.w)
		// The body goes in afterwards, since Lip Gloss measures some scripts too narrow.
		body := screen.Render(strings.Join(Wrap(c.body, c.w-4), "\n"))
		_, rows := body.Size()
		x.shows, x.drawn = c, screen.Render(style.Height(max(c.h, rows+2)).Render(""))
		x.drawn.Blit(2, 1, body)
		if w, _ := x.drawn.Size(); c.title != "" {
			x.drawn.Text(2, 0, w-4, " "+ansi.Truncate(c.title, w-6, "…")+" ", Bold(White))
		}
	}
	return x.drawn
}

// Frame draws the box empty, and returns the room inside it.
func (x *Box) Frame(b *screen.Buffer, r screen.Rect, title string, colour screen.Color) screen.Rect {
	b.Blit(r.X, r.Y, x.render(boxContent{title: title, colour: colour, w: r.W, h: r.H}))
	return screen.Rect{X: r.X + 2, Y: r.Y + 1, W: r.W - 4, H: r.H - 2}
}

// Dialog draws the box round body, in the middle of an area, wrapping lines that do not fit, and returns where it is.
func (x *Box) Dialog(b *screen.Buffer, area screen.Rect, title, body string, colour screen.Color) screen.Rect {
	const sliver = 10 // of what is behind would only be litter
	width := max(widest(body), screen.Width(title)+2) + 4
	if area.W-width <= sliver {
		width = area.W
	}
	drawn := x.render(boxContent{title: title, body: body, colour: colour, w: width})
	w, h := drawn.Size()
	at := screen.Rect{X: area.X + (area.W-w)/2, Y: area.Y + max(area.H-h, 0)/2, W: w, H: h}
	b.Blit(at.X, at.Y, drawn)
	return at
}

// widest returns the width of the longest line of styled text.
func widest(text string) (width int) {
	for line := range strings.Lines(ansi.Strip(text)) {
		width = max(width, screen.Width(line))
	}
	return width
}

// Bar draws how much of a whole is left. It is empty only when nothing is.
func Bar(b *screen.Buffer, x, y, width int, part, whole int64, colour screen.Color) {
	filled := 0
	if whole > 0 {
		filled = int((min(part, whole)*int64(width) + whole - 1) / whole)
	}
	for i := range width {
		if i < filled {
			b.Set(x+i, y, '■', Plain(colour))
		} else {
			b.Set(x+i, y, '·', Plain(Dim))
		}
	}
}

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
