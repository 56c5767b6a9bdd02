package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// offerWidth keeps speech easy to read in a wide window.
	offerWidth = 64
	// clearRows of the board stay in sight beside the box: MyPlayer's, and three on either side.
	clearRows = 7
)

// offerContent is something said, and numbered answers.
type offerContent struct {
	title, hint    string
	lines, options []string
}

// offerBox shows an offer across the foot of the board. The board makes way for
// it, so that it hides neither MyPlayer, nor the danger round them, nor the chat.
type offerBox struct {
	content offerContent
	rows    []string
	area    screen.Rect
	box     art.Box
}

// layOut takes what to show, and returns the part of the board that is left clear.
func (o *offerBox) layOut(p *play, c offerContent) screen.Rect {
	board := p.layout.board
	isNew := !slices.Equal(c.lines, o.content.lines) || c.title != o.content.title
	o.content, o.rows = c, nil
	if c.title == "" || board.W < minWidth || board.H < clearRows {
		return board
	}
	width := min(board.W, offerWidth) - 4
	var said, answers []string
	for _, line := range c.lines {
		said = append(said, art.Wrap(line, width)...)
	}
	for i, option := range c.options {
		for n, row := range art.Wrap(option, width-2) {
			number := " "
			if n == 0 {
				number = art.Tinted(art.Gold, fmt.Sprint(i+1))
			}
			answers = append(answers, number+" "+row)
		}
	}
	// In a small window the answers come first, then the clear rows, and then the speech, which the log has whole.
	room := max(board.H-clearRows-2-len(answers), min(len(said), 1))
	if len(said) > room {
		said = append(said[:room-1], ansi.Truncate(said[room-1], width-1, "")+"…")
		for i := 0; isNew && i < len(c.lines); i++ {
			p.log.add(c.title+":", c.lines[i], art.Green)
		}
	}
	o.rows = slices.Concat(said, answers)
	o.area = screen.Rect{X: board.X + (board.W-width-4)/2, W: width + 4, H: min(len(o.rows)+2, board.H-1)}
	o.rows, board.H = o.rows[:min(len(o.rows), o.area.H-2)], board.H-o.area.H
	o.area.Y = board.Y + board.H
	return board
}

func (o *offerBox) draw(b *screen.Buffer) {
	if len(o.rows) == 0 {
		return
	}
	body := pad(o.rows[0], o.area.W-4) + "\n" + strings.Join(o.rows[1:], "\n")
	o.box.Dialog(b, o.area, o.content.title, strings.TrimSuffix(body, "\n"), art.Green)
	if hint := o.content.hint; hint != "" {
		b.Text(o.area.X+2, o.area.Y+o.area.H-1, o.area.W-4, " "+hint+" ", art.Plain(art.Grey))
	}
}
