package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// offerWidth keeps speech easy to read in a wide window.
	offerWidth = 64
	// clearRows of the board stay in sight beside the box: MyPlayer's, and three on either side.
	clearRows = 7
	// leastClear of them stay in sight beside a box that has pages.
	leastClear = 3
)

// offerContent is something said, and numbered answers.
type offerContent struct {
	title, hint    string
	lines, options []string
	// listOnly is set if the options cannot be chosen, and so have no numbers.
	listOnly bool
}

// offerBox shows an offer across the foot of the board. The board makes way for
// it, so that it hides neither MyPlayer, nor the danger round them, nor the chat.
type offerBox struct {
	content offerContent
	rows    []string
	// numbers has that of the option on each row, or 0.
	numbers []int
	// openedAt is when what it says last changed.
	openedAt rules.Millis
	area     screen.Rect
	box      art.Box
	// What does not fit is on pages, which Tab turns.
	page, pages int
	// onlooker leaves out the hint, which is for the one who can answer.
	onlooker bool
}

// layOut takes what to show, and returns the part of the board that is left clear.
func (o *offerBox) layOut(p *play, c offerContent) screen.Rect {
	board := p.layout.board
	isNew := !slices.Equal(c.lines, o.content.lines) || c.title != o.content.title
	o.content, o.rows, o.pages, o.onlooker = c, nil, 1, p.onlooker
	if isNew {
		o.page, o.openedAt = 0, p.now
	}
	if c.title == "" || board.W < minWidth || board.H < leastClear+3 {
		return board
	}
	width := min(board.W, offerWidth) - 4
	var said, answers []string
	for _, line := range c.lines {
		said = append(said, art.Wrap(p.prefs.keys.Reword(line), width)...)
	}
	options := make([][]string, len(c.options))
	for i, option := range c.options {
		number := art.Tinted(art.Gold, fmt.Sprint(i+1))
		if c.listOnly {
			number = "•"
		}
		for _, row := range art.Wrap(option, width-2) {
			options[i], number = append(options[i], number+" "+row), " "
		}
		answers = append(answers, options[i]...)
	}
	// In a small window the answers come first, then the clear rows, and then the speech, which has pages after theirs, and is logged.
	room := max(board.H-clearRows-2-len(answers), min(len(said), 1))
	if len(answers)+room > board.H-3 {
		room = 0
	}
	height, pages := board.H-leastClear-2, [][]string{answers}
	if len(answers) > board.H-3 {
		pages = paginate(options, height)
	}
	switch {
	case len(said) <= room:
		pages[0] = slices.Concat(said, pages[0])
	case len(answers) == 0:
		pages = slices.Collect(slices.Chunk(said, height))
	default:
		if room > 0 {
			pages[0] = slices.Concat(said[:room-1], []string{ansi.Truncate(said[room-1], width-1, "") + "…"}, answers)
		}
		pages = slices.AppendSeq(pages, slices.Chunk(said, max(len(pages[0]), min(height, 2))))
	}
	for i := 0; isNew && len(said) > room && i < len(c.lines); i++ {
		p.log.add(c.title+":", p.prefs.keys.Reword(c.lines[i]), art.Green)
	}
	o.turn(pages)
	o.number(options)
	o.area = screen.Rect{X: board.X + (board.W-width-4)/2, W: width + 4, H: min(len(o.rows)+2, board.H-1)}
	o.rows, board.H = o.rows[:min(len(o.rows), o.area.H-2)], board.H-o.area.H
	o.area.Y = board.Y + board.H
	return board
}

// number notes which option each row has. An option's first row is like no other's.
func (o *offerBox) number(options [][]string) {
	o.numbers = make([]int, len(o.rows))
	for n := 0; n < len(options) && !o.content.listOnly; n++ {
		if at := slices.Index(o.rows, options[n][0]); at >= 0 {
			for i := at; i < min(at+len(options[n]), len(o.rows)); i++ {
				o.numbers[i] = n + 1
			}
		}
	}
}

func (o *offerBox) covers(x, y int) bool { return len(o.rows) > 0 && o.area.Has(x, y) }

// optionAt returns the number of the one that is drawn at a place, or 0.
func (o *offerBox) optionAt(x, y int) int {
	if row := y - o.area.Y - 1; o.covers(x, y) && row >= 0 && row < len(o.rows) {
		return o.numbers[row]
	}
	return 0
}

// paginate shares the options among pages of a height.
func paginate(options [][]string, height int) [][]string {
	pages := [][]string{nil}
	for _, rows := range options {
		if last := pages[len(pages)-1]; len(last) > 0 && len(last)+len(rows) > height {
			pages = append(pages, nil)
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], rows...)
	}
	return pages
}

// turn takes the rows of the open page, as many as the longest has, so that the box stays still.
func (o *offerBox) turn(pages [][]string) {
	o.pages = len(pages)
	o.page %= o.pages
	o.rows = make([]string, len(slices.MaxFunc(pages, func(a, b []string) int { return len(a) - len(b) })))
	copy(o.rows, pages[o.page])
}

func (o *offerBox) draw(b *screen.Buffer) {
	if len(o.rows) == 0 {
		return
	}
	body := pad(o.rows[0], o.area.W-4) + "\n" + strings.Join(o.rows[1:], "\n")
	if len(o.rows) == 1 {
		body = strings.TrimSuffix(body, "\n")
	}
	hint, corner, width := o.content.hint, "", o.area.W-6
	if o.pages > 1 {
		corner = fmt.Sprintf(" %d/%d Tab more ", o.page+1, o.pages)
	}
	switch longer := strings.TrimSpace(hint + " Esc closes."); {
	case o.onlooker:
		hint = ""
	case strings.HasSuffix(hint, "closes."):
	case len(longer) <= width:
		hint = longer
	default:
		corner = " Esc " + corner
	}
	o.box.Dialog(b, o.area, ansi.Truncate(o.content.title, width-len(corner), "…"), body, art.Green)
	art.Right(b, o.area.X+o.area.W-2, o.area.Y, corner, art.Plain(art.Gold))
	if hint != "" {
		b.Text(o.area.X+2, o.area.Y+o.area.H-1, width+2, " "+art.Clip(hint, width)+" ", art.Plain(art.Grey))
	}
}

// turnsAt reports whether the wheel turns its pages, with the pointer at a place.
func (o *offerBox) turnsAt(x, y int) bool { return o.covers(x, y) && o.pages > 1 }
