package game

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// crown tops the ending, where there is space.
var crown = []string{`o   o   o   o`, `|\ / \ / \ /|`, `| v   v   v |`, `|___________|`}

// ending is the screen at the end of the story, or of a run. Only Enter and Esc leave it, since the fingers may still be fighting.
type ending struct {
	play  *play
	title string
	lines []string
	// again is the command that starts another run, or "" for the story.
	again string
	// first is the row at the top of this page, and next that of the following, or 0.
	first, next int
	box         art.Box
}

// offerEnding shows the one that waits while that is safe, and puts it away while it is not.
// It returns when it must be called again.
func (p *play) offerEnding() rules.Millis {
	if p.ending == nil {
		return never
	}
	unsafe := p.inTrouble()
	if unsafe && p.overlay == p.ending {
		p.overlay = nil
	} else if !unsafe && p.overlay == nil && !p.chat.typing() {
		p.pad.Clear()
		p.open(p.ending)
	}
	if p.now < p.fightUntil {
		return p.fightUntil
	}
	return never
}

func (e *ending) press(k tea.Key) bool {
	switch {
	case k.IsRepeat || !input.IsEnter(k) && k.Code != tea.KeyEscape:
	case e.next > 0 && k.Code != tea.KeyEscape:
		e.first = e.next
	default:
		if e.again != "" && k.Code != tea.KeyEscape {
			e.play.chat.say(e.play, e.again)
		}
		e.play.ending = nil
		return false
	}
	return true
}

// rows returns the title, the story's last words, and then the character.
func (e *ending) rows(width int) (rows []styledLine) {
	add := func(text string, style screen.Style) { rows = appendWrapped(rows, text, style, width) }
	add(e.title, art.Bold(art.White))
	add("", screen.Style{})
	for _, line := range e.lines {
		add(line, art.Plain(223))
		add("", screen.Style{})
	}
	if e.again != "" {
		return rows[:max(len(rows)-1, 0)]
	}
	me := e.play.Me
	add(fmt.Sprintf("%s, level %d %s", me.Name, me.Sheet.GetLevel(), rules.ClassName(me.Template)), art.Bold(art.Gold))
	var talents, gear []string
	for _, perk := range me.Sheet.GetTalents() {
		talents = append(talents, perk.GetName())
	}
	for _, item := range me.Sheet.GetItems() {
		if item.GetEquipped() {
			gear = append(gear, item.GetName())
		}
	}
	if len(talents) > 0 {
		add("Known for "+strings.Join(talents, ", "), art.Plain(art.Sky))
	}
	if len(gear) > 0 {
		add("Last seen with "+strings.Join(gear, ", "), art.Plain(art.Violet))
	}
	return rows
}

func (e *ending) draw(b *screen.Buffer, area screen.Rect) {
	width := min(area.W, offerWidth+4)
	rows := e.rows(width - 4)
	heading, picture, hint, out := "The End", crown, " Enter plays on ", "Esc plays on "
	if e.again != "" {
		heading, picture, hint, out = "The Depths", stairway, " Enter: again  Esc: not now ", "Esc: not now "
	}
	if len(rows)+len(picture)+5 <= area.H {
		top := []styledLine{{}}
		for _, row := range picture {
			top = append(top, styledLine{row, art.Bold(art.Gold)})
		}
		rows = slices.Concat(top, []styledLine{{}}, rows, []styledLine{{}})
	}
	e.first, e.next = min(e.first, len(rows)-1), 0
	if rows = rows[e.first:]; len(rows) > area.H-2 {
		rows, e.next, hint = rows[:area.H-2], e.first+area.H-2, " Enter for more  "+out
	}
	frame := screen.Rect{X: (area.W - width) / 2, Y: (area.H - len(rows) - 2) / 2, W: width, H: len(rows) + 2}
	r := e.box.Frame(b, frame, heading, art.Gold)
	for i, row := range rows {
		art.Centre(b, r, r.Y+i, row.text, row.style)
	}
	art.Right(b, r.X+r.W, r.Y+r.H, hint, art.Plain(art.Grey))
}
