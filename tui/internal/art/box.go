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
