package maps

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cango/cango/internal/text/maptext"
)

// readRows returns the rows from line to the end of the file. It stops at the
// first one that is over the size limit.
func (p *parser) readRows(line maptext.Line, more bool) ([]string, bool) {
	var rows []string
	gap := 0 // the first blank line since the last row
	for ; more; line, more = p.lines.Next() {
		row := line.Visible()
		switch {
		case line.IsComment():
		case row == "":
			if gap == 0 && len(rows) > 0 {
				gap = line.Number
			}
		case !p.fits(row, len(rows), line.Number):
			return nil, false
		case (len(rows) == 0 || gap != 0 || strings.HasPrefix(row, "# ")) && p.refuseProse(row, line.Number):
		default:
			if gap != 0 {
				p.add(lineAt(gap, 1), "blank-line", "a blank line inside the grid is ambiguous; delete it, or draw the row with . or #")
			}
			rows, gap = append(rows, row), 0
			p.m.source.rowLines = append(p.m.source.rowLines, line.Number)
		}
	}
	if p.lines.Err() != nil {
		return nil, false
	}
	if len(rows) == 0 && len(p.findings) == 0 {
		p.add(lineAt(p.m.source.front.lastLine+1, 1), "empty", "the map has no grid; draw one with # for walls, . for floor and @ for the start")
	}
	return rows, len(rows) > 0
}

// fits reports whether a grid has room for row, as its row y.
func (l *ledger) fits(row string, y, line int) bool {
	flaw := maptext.CheckFit(row, y, line)
	if flaw != nil {
		l.add(lineAt(flaw.Line, flaw.Column), flaw.Code, flaw.Text)
	}
	return flaw == nil
}

// refuseProse reports a line above or below the grid that is words rather than
// cells. One finding that says so helps more than one for each of its letters.
func (p *parser) refuseProse(text string, line int) bool {
	unknown := func(r rune) bool { return p.m.source.legend.lookUp(r) == nil }
	isProse := func(word string) bool { return isWord(word) && strings.ContainsFunc(word, unknown) }
	if !slices.ContainsFunc(strings.Fields(text), isProse) {
		return false
	}
	advice := `looks like a title or a note; start it with ; to make it a comment, or if it is a row, define the glyph under [legend]`
	if key, _, _ := strings.Cut(text, "="); slices.Contains(keys(settings), strings.TrimSpace(key)) {
		advice = "looks like a setting; put it between two unindented +++ lines above the grid"
	}
	i := strings.IndexFunc(text, unknown)
	glyph, _ := utf8.DecodeRuneInString(text[i:])
	p.add(lineAt(line, utf8.RuneCountInString(text[:i])+1), "stray-text",
		fmt.Sprintf("unknown glyph %s in a line that %s", quote(string(glyph)), advice))
	return true
}

// isWord reports whether s is letters, and not only one letter repeated, as a
// wall of X would be.
func isWord(s string) bool {
	s = strings.Trim(s, `:,!?*"'()[]0123456789`)
	first, _ := utf8.DecodeRuneInString(s)
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' }
	return strings.Trim(s, string(first)) != "" && !strings.ContainsFunc(s, notLetter)
}
