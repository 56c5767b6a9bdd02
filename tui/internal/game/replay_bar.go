package game

import (
	"fmt"
	"strconv"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// drawBar draws the bottom line: the state, the time bar, and as many keys as leave that a fair length.
func (r *replayer) drawBar(b *screen.Buffer, row screen.Rect) {
	const stateWidth, shortestBar = len("paused 0.25x"), 27
	speed := strconv.FormatFloat(r.speed, 'g', -1, 64) + "x"
	state, style := "▸ "+speed, art.Bold(art.Green)
	space := "pause"
	switch {
	case r.at == r.end:
		state, style, space = "end", art.Bold(art.Ember), "again"
	case r.paused:
		state, style, space = "paused "+speed, art.Bold(art.Ember), "play"
	}
	b.Text(row.X, row.Y, row.W, state, style)
	row.X, row.W = row.X+stateWidth+1, row.W-stateWidth-1
	hints, width := []string{"?", "help"}, len("  ? help")
	for _, more := range [...][2]string{{"Space", pad(space, len("pause"))}, {"←→", "seek"}, {"q", "leave"}, {"↑↓", "speed"}} {
		if wider := width + screen.Width(more[0]+more[1]) + 3; row.W-wider >= shortestBar {
			hints, width = append(hints, more[:]...), wider
		}
	}
	row.W -= width
	art.Hints(b, row.X+row.W+2, row.Y, width-2, hints...)
	drawTime(b, row, r.at, r.end)
}

// drawTime fills a row with how far a recording has come.
func drawTime(b *screen.Buffer, row screen.Rect, at, end rules.Millis) {
	whole := longClock(end)
	used := b.Text(row.X, row.Y, row.W, fmt.Sprintf("%*s/%s ", len(whole), longClock(at), whole), art.Plain(art.White))
	art.Bar(b, row.X+used, row.Y, row.W-used, int64(at), int64(end), art.Sky)
}

func longClock(t rules.Millis) string {
	const hour = 3_600_000
	if t < hour {
		return t.Clock()
	}
	return fmt.Sprintf("%d:%05s", t/hour, (t % hour).Clock())
}

func newReplayHelp() *help {
	return &help{keys: [][2]string{
		{"Space", "pause, or play"},
		{"← →", "5 s; with Shift, a minute"},
		{"↑ ↓", "faster, slower; or + -"},
		{", .", "a frame back, or on"},
		{"0-9", "go to that tenth of it"},
		{"Home", "go to the start; or End"},
		{"PgUp", "read back through the log"},
		{"q", "leave"},
	}}
}
