package game

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// journal is the lines of quests, one of which the goal follows.
type journal struct {
	play *play
	row  int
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
	switch letter, _ := input.Letter(k); {
	case input.Direction(k) == grid.Up:
		j.row = (j.row + len(lines) - 1) % len(lines)
	case input.Direction(k) == grid.Down:
		j.row = (j.row + 1) % len(lines)
	case (input.IsEnter(k) || letter == ' ') && j.play.Present && lines[j.row].GetGoal() != "":
		j.play.Follow(lines[j.row])
		return false
	default:
		return false
	}
	return true
}

func (j *journal) draw(b *screen.Buffer, area screen.Rect) {
	const rowsEach = 3
	lines, width := j.play.Me.Sheet.GetJournal(), min(area.W, dialogWidth)-4
	shown := max((area.H-3)/rowsEach, 1)
	row := min(j.row, len(lines)-1)
	var rows []string
	for i := max(row-shown+1, 0); i < len(lines) && len(rows) < shown*rowsEach; i++ {
		line := lines[i]
		mark, style := marker(i == row)
		note, goal := line.GetRoomTitle(), art.Tinted(art.White, "  "+line.GetGoal())
		if line.GetFollowed() {
			goal = art.Tinted(art.Ember, "◆ ") + art.Tinted(art.White, line.GetGoal())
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
	j.box.Dialog(b, area, "Journal", strings.Join(append(rows, art.Tinted(art.Grey, keys)), "\n"), art.Gold)
}
