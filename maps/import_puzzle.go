package maps

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/maps/internal/importers"
)

const goalEntry = `plate = "solved", by = "crate"`

// puzzleGlyphs holds the glyph for each square of a puzzle, and its entry if it needs one.
var puzzleGlyphs = []struct {
	square, glyph byte
	entry         string
}{
	{importers.Floor, '.', ""},
	{importers.Outside, '-', `terrain = "void"`},
	{importers.Box, 'O', "crate = true"},
	{importers.Goal, '_', goalEntry},
	{importers.BoxOnGoal, '*', goalEntry + ", crate = true"},
	{importers.PusherOnGoal, '@', goalEntry},
}

// puzzleRooms returns a map file for each puzzle, by names that sort in their order.
func puzzleRooms(puzzles []importers.Puzzle) map[string][]byte {
	digits := max(3, len(strconv.Itoa(len(puzzles))))
	name := func(i int) string { return fmt.Sprintf("level-%0*d", digits, i%len(puzzles)+1) }
	rooms := map[string][]byte{}
	for i, p := range puzzles {
		rooms[name(i)+".map"] = puzzleRoom(p, i, len(puzzles), name(i+1))
	}
	return rooms
}

// puzzleRoom returns the map of puzzle i of so many, which leads to the room next.
func puzzleRoom(p importers.Puzzle, i, of int, next string) []byte {
	var text bytes.Buffer
	title := fmt.Sprintf("Level %d", i+1)
	if p.Title != "" {
		title += ": " + p.Title
	}
	fmt.Fprintf(&text, "+++\ntitle = %q\n", plain.Text(title, limits.TitleRunes))
	if i == 0 {
		text.WriteString("start = true\n")
	}
	text.WriteString("private = true\nforbid = [\"jump\", \"teleport\"]\n\n[legend]\n")
	board := bytes.Join(p.Rows, []byte("\n"))
	redraw := writePuzzleLegend(&text, board)

	on := func(when, effects string) { fmt.Fprintf(&text, "\n[[on]]\nwhen = %s\n%s\n", when, effects) }
	if i == 0 {
		on(`"not solved"`, `says = ["Push a crate onto every plate. /stuck starts a level afresh."]`+"\nonce = true")
	}
	solved := `"solved"`
	if !slices.Contains(board, importers.Box) { // it starts as it must end
		on(`"not solved"`, `sets = "begun"`)
		solved = `["solved", "begun"]`
	}
	switch {
	case of == 1: // a portal into the same room would not start it afresh
		on(solved, `says = ["Solved."]`)
	case i == of-1:
		on(solved, fmt.Sprintf("says = [\"Solved, and that was the last level.\"]\nportal = %q", next))
	default:
		on(solved, fmt.Sprintf("says = [\"Solved.\"]\nportal = %q", next))
	}
	fmt.Fprintf(&text, "+++\n%s\n", redraw.Replace(string(board)))
	return text.Bytes()
}

// writePuzzleLegend writes the entries that a board needs, and returns what turns its squares into their glyphs.
func writePuzzleLegend(text *bytes.Buffer, board []byte) *strings.Replacer {
	var pairs []string
	for _, g := range puzzleGlyphs {
		pairs = append(pairs, string(g.square), string(g.glyph))
		if g.entry != "" && slices.Contains(board, g.square) {
			fmt.Fprintf(text, "\"%c\" = { %s }\n", g.glyph, g.entry)
		}
	}
	return strings.NewReplacer(pairs...)
}
