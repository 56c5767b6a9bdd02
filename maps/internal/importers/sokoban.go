package importers

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

const (
	// maxPuzzles is as many rooms as a zip of a world can hold.
	maxPuzzles = 5000
	// maxSquares bounds all the puzzles of a file, since a few characters can stand for thousands.
	maxSquares = grid.MaxSide * grid.MaxSide
	// maxBoxes in one puzzle is more than any that people solve.
	maxBoxes = 10_000
	// maxNesting is deeper than any program nests its runs.
	maxNesting = 16
)

var (
	// boardLine has only squares and runs of them, with a wall or a box on a goal.
	boardLine = regexp.MustCompile(`^[-#@+$*._ pPbB\d()|]*[#*][-#@+$*._ pPbB\d()|]*$`)
	// emptyRow is how a row with nothing on it is written.
	emptyRow = regexp.MustCompile(`^[-_ ]+$`)
	// damagedRow has a wall at each end, so it is no note.
	damagedRow = regexp.MustCompile(`^[-_\s]*#.*#$`)
	notSquare  = regexp.MustCompile(`[^-#@+$*._ pPbB]`)
	// keyed is a note such as "Author: Ann".
	keyed = regexp.MustCompile(`^([\pL ]+):\s*(.*)$`)
	// numbered is a title that says no more than a level's place does.
	numbered = regexp.MustCompile(`^(?i:level|puzzle|maze)?[\s#]*\d*$`)

	usualSquares = strings.NewReplacer("p", "@", "P", "+", "b", "$", "B", "*", "-", " ", "_", " ")
)

func isSokoban(s *source) bool { return s.endsIn(".xsb", ".sok") && !s.Alone }

// readSokoban reads a collection in the XSB or the SOK format.
func readSokoban(s *source) (Result, error) {
	_, lines, err := maptext.ReadAll(s.reader) // authors' names are often not in UTF-8
	if err != nil {
		return Result{}, err
	}
	for i := range lines {
		lines[i].Text = lines[i].Visible()
	}
	puzzles, err := findPuzzles(lines)
	if err != nil {
		return Result{}, err
	}
	if len(puzzles) == 0 {
		return Result{}, errors.New("it has no Sokoban level; one is drawn with # for walls, @ for the player, $ for boxes and . for goals")
	}
	if s.Level != "" {
		i, err := choosePuzzle(puzzles, s.Level)
		if err != nil {
			return Result{}, err
		}
		puzzles = puzzles[i : i+1]
	}
	for i := range puzzles {
		if err := puzzles[i].settle(); err != nil {
			return Result{}, &maptext.Flaw{Line: puzzles[i].line, Column: 1, Code: "puzzle", Text: "this Sokoban level " + err.Error() + "; mend it, or delete it"}
		}
	}
	return Result{Format: "Sokoban collection", Rule: "walls, and all that lies outside them", Puzzles: puzzles}, nil
}

// choosePuzzle returns the index of the puzzle with that place in the file, or else with that title.
func choosePuzzle(puzzles []Puzzle, level string) (int, error) {
	if n, err := strconv.Atoi(level); err == nil && 1 <= n && n <= len(puzzles) {
		return n - 1, nil
	}
	if i := slices.IndexFunc(puzzles, func(p Puzzle) bool { return strings.EqualFold(p.name, level) }); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("it has no level %s; give --level a title, or a number from 1 to %d", quote(level), len(puzzles))
}

// isBoard leaves out a line that ends in a count, such as the title "#1".
func isBoard(line string) bool {
	return boardLine.MatchString(line) && !strings.ContainsAny(line[len(line)-1:], "0123456789")
}

// boardEnd returns the index of the first line, from start on, that is not part of a board.
func boardEnd(lines []maptext.Line, start int) int {
	end := start
	for i := start; i < len(lines); i++ {
		if isBoard(lines[i].Text) {
			end = i + 1
		} else if end == start || !emptyRow.MatchString(lines[i].Text) {
			break
		}
	}
	return end
}

func findPuzzles(lines []maptext.Line) (puzzles []Puzzle, err error) {
	left, notesFrom := maxSquares, 0
	for i := 0; i < len(lines); i++ {
		end := boardEnd(lines, i)
		if end == i {
			continue
		}
		p := Puzzle{line: lines[i].Number}
		if p.Rows, err = readBoard(lines[i:end], &left); err != nil {
			return nil, err
		}
		// With nothing to push or to push it, it is a rule or a banner among the notes.
		if p.count(Box, Goal, Pusher, PusherOnGoal) > 0 {
			if err := checkEdges(lines, i-1, end); err != nil {
				return nil, err
			}
			if len(puzzles) == maxPuzzles {
				return nil, &maptext.Flaw{Line: p.line, Column: 1, Code: "too-large", Text: fmt.Sprintf("the file has over %d levels; split it", maxPuzzles)}
			}
			p.name = titleBefore(lines[notesFrom:i], notesFrom == 0)
			retitle(puzzles, lines[notesFrom:i])
			puzzles, notesFrom = append(puzzles, p), end
		}
		i = end - 1
	}
	retitle(puzzles, lines[notesFrom:])
	for i, p := range puzzles {
		if !numbered.MatchString(p.name) {
			puzzles[i].Title = p.name
		}
	}
	return puzzles, nil
}

// checkEdges reports a line beside a board that was meant as one of its rows.
func checkEdges(lines []maptext.Line, beside ...int) error {
	for _, i := range beside {
		if i < 0 || i >= len(lines) || !damagedRow.MatchString(lines[i].Text) {
			continue
		}
		// All before the first such character is ASCII, so its offset is its column.
		text := lines[i].Text
		at := notSquare.FindStringIndex(text)
		return &maptext.Flaw{Line: lines[i].Number, Column: at[0] + 1, Code: "unknown-glyph",
			Text: quote(text[at[0]:at[1]]) + " is not a square of Sokoban; use #, @, +, $, *, . or a space, or if this line is a note, start it with ;"}
	}
	return nil
}

// noteText returns a note without the marks of a comment, and without any quotes round it.
func noteText(line maptext.Line) string {
	text := strings.TrimLeft(line.Text, "; \t")
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return text[1:last]
	}
	return text
}

// titleBefore returns the last line of the notes before a board, unless that belongs to what came before.
func titleBefore(notes []maptext.Line, first bool) string {
	last := len(notes) - 1
	for last >= 0 && notes[last].Text == "" {
		last--
	}
	if last < 0 || strings.HasPrefix(notes[last].Text, "::") {
		return ""
	}
	text := noteText(notes[last])
	alone := last > 0 && notes[last-1].Text == "" || last == 0 && (first || len(notes) == 1)
	if !alone || keyed.MatchString(text) {
		return ""
	}
	return text
}

// retitle gives the last of the puzzles the title that the notes after it have, if they have one.
func retitle(puzzles []Puzzle, notes []maptext.Line) {
	for _, line := range notes {
		if note := keyed.FindStringSubmatch(noteText(line)); note != nil && strings.EqualFold(note[1], "title") && len(puzzles) > 0 {
			puzzles[len(puzzles)-1].name = note[2]
			return
		}
	}
}

// readBoard returns the rows that lines stand for, and takes the box round them from the squares that are left.
func readBoard(lines []maptext.Line, left *int) (rows [][]byte, err error) {
	width := 0
	for _, line := range lines {
		flaw := func(code, text string) error {
			return &maptext.Flaw{Line: line.Number, Column: 1, Code: code, Text: text}
		}
		squares, err := expandRuns(usualSquares.Replace(line.Text), *left-width*len(rows))
		if err != nil {
			return nil, flaw("puzzle", "this row of Sokoban "+err.Error())
		}
		for row := range bytes.SplitSeq(bytes.TrimSuffix(squares, []byte("|")), []byte("|")) {
			if flaw := maptext.CheckFit(string(row), len(rows), line.Number); flaw != nil {
				return nil, flaw
			}
			rows, width = append(rows, row), max(width, len(row), 1)
		}
		if width*len(rows) > *left {
			return nil, flaw("too-large", "this row of Sokoban "+errTooManySquares.Error())
		}
	}
	*left -= width * len(rows)
	return rows, nil
}

var errTooManySquares = fmt.Errorf("takes the file past %d squares; split it", maxSquares)

// expandRuns writes out 3# as ### and 2(#.) as #.#., in at most limit squares.
func expandRuns(line string, limit int) (squares []byte, err error) {
	type group struct{ start, times int }
	var open []group
	times := 0
	for _, c := range []byte(line) {
		run := group{len(squares), max(times, 1)}
		switch {
		case '0' <= c && c <= '9':
			times = min(10*times+int(c-'0'), maxSquares+1)
			continue
		case c == '(' && len(open) < maxNesting:
			open, times = append(open, run), 0
			continue
		case c == ')' && len(open) > 0:
			run, open = open[len(open)-1], open[:len(open)-1]
		case c == '(' || c == ')':
			return nil, errBrackets
		default:
			squares = append(squares, c)
		}
		if int64(len(squares)-run.start)*int64(run.times) > int64(limit-run.start) {
			return nil, errTooManySquares
		}
		if run.times > 1 {
			squares = append(squares, bytes.Repeat(squares[run.start:], run.times-1)...)
		}
		times = 0
	}
	if len(open) > 0 {
		return nil, errBrackets
	}
	return squares, nil
}

var errBrackets = errors.New("has brackets that do not pair up; mend them")
