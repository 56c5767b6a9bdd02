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

// entry returns the rows of a line of quests. Its room goes below, if not beside its title.
func (j *journal) entry(line *proto.QuestLine, chosen bool, width int) []string {
	note, sign, goal, colour := line.GetRoomTitle(), "", j.play.prefs.keys.Reword(line.GetGoal()), art.White
	switch {
	case line.GetFollowed():
		sign = art.Tinted(art.Ember, "◆")
	case line.GetWaiting():
		goal, colour = "Nothing more for now.", art.Grey
	case goal == "":
		note, goal, colour = fmt.Sprint(line.GetDone(), " done"), "This one is finished.", art.Green
	}
	mark, style := marker(chosen)
	title := ansi.Truncate(mark+line.GetTitle(), width, "…")
	rows := append([]string{art.Tinted(style.Fg, title)}, art.Hang(sign, 2, art.Tinted(colour, goal), width)...)
	if screen.Width(title+note) >= width {
		return append(rows, "  "+art.Tinted(art.Violet, art.Clip(note, width-2)))
	}
	rows[0] = pad(rows[0], width-screen.Width(note)) + art.Tinted(art.Violet, note)
	return rows
}

func (j *journal) draw(b *screen.Buffer, area screen.Rect) {
	lines, width := j.play.Me.Sheet.GetJournal(), min(area.W, wideDialog)-4
	row := min(j.row, len(lines)-1)
	entries, rowsEach := make([][]string, len(lines)), 1
	for i, line := range lines {
		entries[i] = j.entry(line, i == row, width)
		rowsEach = max(rowsEach, min(len(entries[i])+1, area.H-3))
	}
	shown := max((area.H-3)/rowsEach, 1)
	var rows []string
	first := j.list.scroll(row, shown, len(entries))
	for _, entry := range entries[first:min(first+shown, len(entries))] {
		if len(entry) > rowsEach {
			entry[rowsEach-1] = ansi.Truncate(entry[rowsEach-1], width-1, "") + "…"
		}
		rows = append(rows, append(entry, make([]string, rowsEach)...)[:rowsEach]...)
	}
	keys := "↑↓ choose  Enter follow  Esc close"
	if screen.Width(keys) > width {
		keys = "Enter follow  Esc close"
	}
	if len(lines) == 0 {
		rows = []string{"Nobody has asked anything of you.", ""}
	}
	if len(lines) < 2 {
		keys = "Any key closes this."
	}
	box := j.box.Dialog(b, area, "Journal", strings.Join(append(rows, art.Tinted(art.Grey, keys)), "\n"), art.Gold)
	j.list.Rect, j.list.gap, j.list.frame = screen.Rect{X: box.X, Y: box.Y + 1, W: box.W, H: len(rows)}, rowsEach-1, box
	if shown < len(lines) {
		art.Right(b, box.X+box.W-2, box.Y+box.H-1, fmt.Sprintf(" %d of %d ", row+1, len(lines)), art.Plain(art.Gold))
	}
}
