package game

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// journal is the lines of quests, one of which the goal follows.
type journal struct {
	play *play
	row  int
	list list
	box  art.Box
}

func newJournal(p *play) *journal {
	return &journal{play: p, row: max(slices.IndexFunc(p.Me.Sheet.GetJournal(), (*proto.QuestLine).GetFollowed), 0)}
}

func (j *journal) press(k tea.Key) bool {
	lines := j.play.Me.Sheet.GetJournal()
	if len(lines) < 2 {
		return false
	}
	j.row = min(j.row, len(lines)-1)
	switch control, _ := j.play.prefs.keys.Control(k); {
	case control == input.Up:
		j.row = (j.row + len(lines) - 1) % len(lines)
	case control == input.Down:
		j.row = (j.row + 1) % len(lines)
	case (input.IsEnter(k) || control == input.Attack) && j.play.Present && lines[j.row].GetGoal() != "":
		j.play.Follow(lines[j.row])
		return false
	default:
		return false
	}
	return true
}

func (j *journal) click(x, y int) tea.Key { return j.list.click(x, y, &j.row) }

func (j *journal) draw(b *screen.Buffer, area screen.Rect) {
	const rowsEach = 3
	lines, width := j.play.Me.Sheet.GetJournal(), min(area.W, dialogWidth)-4
	shown := max((area.H-3)/rowsEach, 1)
	row := min(j.row, len(lines)-1)
	var rows []string
	first := max(row-shown+1, 0)
	for i := first; i < len(lines) && len(rows) < shown*rowsEach; i++ {
		line := lines[i]
		mark, style := marker(i == row)
		words := j.play.prefs.keys.Reword(line.GetGoal())
		note, goal := line.GetRoomTitle(), art.Tinted(art.White, "  "+words)
		if line.GetFollowed() {
			goal = art.Tinted(art.Ember, "◆ ") + art.Tinted(art.White, words)
		} else if line.GetWaiting() {
			goal = art.Tinted(art.Grey, "  Nothing more for now.")
		} else if line.GetGoal() == "" {
			note, goal = fmt.Sprint(line.GetDone(), " done"), art.Tinted(art.Green, "  This one is finished.")
		}
		title := pad(ansi.Truncate(mark+line.GetTitle(), width-screen.Width(note)-1, "…"), width-screen.Width(note))
		rows = append(rows, art.Tinted(style.Fg, title)+art.Tinted(art.Violet, note), goal, "")
	}
	keys := "↑↓ choose  Enter follow  Esc close"
	if len(lines) == 0 {
		rows = []string{"Nobody has asked anything of you.", ""}
	}
	if len(lines) < 2 {
		keys = "Any key closes this."
	}
	box := j.box.Dialog(b, area, "Journal", strings.Join(append(rows, art.Tinted(art.Grey, keys)), "\n"), art.Gold)
	j.list = list{Rect: screen.Rect{X: box.X, Y: box.Y + 1, W: box.W, H: len(rows)}, first: first, gap: rowsEach - 1, frame: box}
}
