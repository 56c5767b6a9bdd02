package importers

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// What a field is, as a number.
const (
	emptyField byte = iota
	minusOne
	zero
	otherNumber
	namedWall
	notNumber
)

// sheet is a file of fields. Each row is kept both as glyphs and as numbers, until all have been seen.
type sheet struct {
	walls   string
	glyphs  []maptext.Line
	numbers [][]byte
	// counts holds how many fields there are of each kind.
	counts [notNumber + 1]int
	// firstLong is the first field that cannot be a glyph, and firstWord the first that cannot be a number.
	firstLong, firstWord *field
}

// field has its column in characters, and its index from 0.
type field struct {
	line, column, index int
	text                string
}

func isCSV(s *source) bool { return s.endsIn(".csv", ".tsv") }

// readCSV reads a spreadsheet with a field for each cell.
func readCSV(s *source) (Result, error) {
	lines, err := csvLines(maptext.NewReader(s.reader))
	if err != nil {
		return Result{}, err
	}
	separator, lines := separatorOf(lines)
	sh := sheet{walls: s.Walls}
	for i, line := range lines {
		if err := sh.add(line, separator); err != nil {
			return Result{}, err
		}
		lines[i].Text = "" // the text of a large file outweighs its cells
	}
	switch {
	case len(lines) == 0:
		return Result{}, errEmpty
	case sh.firstWord == nil:
		return sh.asNumbers(s)
	case sh.isMeantAsNumbers():
		return Result{}, sh.firstWord.flaw("stray-text", "is not a number, as the others are; mend it, or if it is a title or a heading, delete its row or column")
	case sh.firstLong != nil:
		return Result{}, sh.firstLong.flaw("unknown-glyph", "is not one character, and not all fields are numbers; put one glyph in each field, and delete any title or heading")
	}
	return sh.asGlyphs(), nil
}

func (f *field) flaw(code, text string) error {
	return &maptext.Flaw{Line: f.line, Column: f.column, Code: code, Text: fmt.Sprintf("field %d, %s, %s", f.index+1, quote(f.text), text)}
}

// csvLines returns the lines that are rows. A spreadsheet writes the separators of an empty row, so a blank line is none.
func csvLines(reader *maptext.Reader) (lines []maptext.Line, err error) {
	for line, more := reader.Next(); more; line, more = reader.Next() {
		if line.Text = strings.TrimRight(line.Text, " \x1a"); line.Text == "" {
			continue
		}
		if flaw := maptext.CheckFit("", len(lines)-1, line.Number); flaw != nil { // one may name the separator
			return nil, flaw
		}
		lines = append(lines, line)
	}
	return lines, reader.Err()
}

// namesSeparator is the line with which Excel can be told the separator.
var namesSeparator = regexp.MustCompile(`^"?sep=([,;\t|])"?$`)

// separatorOf returns the one that the first line names, or else the commonest, and the lines that are rows.
func separatorOf(lines []maptext.Line) (rune, []maptext.Line) {
	if len(lines) > 0 {
		if named := namesSeparator.FindStringSubmatch(lines[0].Text); named != nil {
			return rune(named[1][0]), lines[1:]
		}
	}
	counts := map[rune]int{}
	for _, line := range lines {
		for i, part := range strings.Split(line.Text, `"`) {
			if i%2 == 0 {
				counts['\t'] += strings.Count(part, "\t")
				counts[';'] += strings.Count(part, ";")
				counts[','] += strings.Count(part, ",")
			}
		}
	}
	// A row has one more field than separators, and each may have a comma, as in 1,0;0,0.
	if counts['\t']+counts[';'] >= len(lines) {
		counts[','] -= len(lines)
	}
	if counts['\t']+counts[';'] == 0 {
		return ',', lines
	}
	return slices.MaxFunc([]rune{'\t', ';', ','}, func(a, b rune) int { return counts[a] - counts[b] }), lines
}

func (sh *sheet) add(line maptext.Line, separator rune) error {
	reader := csv.NewReader(strings.NewReader(line.Text))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
	texts, err := reader.Read()
	if err != nil {
		return &maptext.Flaw{Line: line.Number, Column: 1, Code: "syntax", Text: "this line is not CSV; save the file again"}
	}
	if len(texts) > grid.MaxSide+1 { // one may follow a last separator
		return maptext.CheckFit(strings.Repeat(".", len(texts)), 0, line.Number)
	}
	glyphs, numbers := make([]byte, 0, len(texts)), make([]byte, len(texts))
	for i, text := range texts {
		text = strings.TrimSpace(text)
		here := func() *field {
			_, offset := reader.FieldPos(i)
			return &field{line.Number, 1 + utf8.RuneCountInString(line.Text[:min(offset-1, len(line.Text))]), i, text}
		}
		glyph, size := utf8.DecodeRuneInString(cmp.Or(text, "."))
		if size < len(text) && sh.firstLong == nil {
			sh.firstLong = here()
		}
		kind := kindOf(text)
		if kind == notNumber && sh.firstWord == nil {
			sh.firstWord = here()
		}
		if kind == zero && strings.Contains(sh.walls, "0") {
			kind = namedWall
		}
		sh.counts[kind]++
		glyphs, numbers[i] = utf8.AppendRune(glyphs, glyph), kind
	}
	sh.glyphs, sh.numbers = append(sh.glyphs, maptext.Line{Number: line.Number, Text: string(glyphs)}), append(sh.numbers, numbers)
	return nil
}

// decimal is a number as a spreadsheet or NumPy may write it.
var decimal = regexp.MustCompile(`^[-+−]?\d+([.,]\d+)?([eE][-+]?\d+)?$`)

var plainDecimal = strings.NewReplacer("−", "-", ",", ".")

func kindOf(text string) byte {
	switch {
	case text == "":
		return emptyField
	case text == "0":
		return zero
	case text == "-1":
		return minusOne
	case '1' <= text[0] && text[0] <= '9' && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' }):
		return otherNumber
	case len(text) == 1:
		return notNumber
	}
	text = width.Fold.String(text)
	if !decimal.MatchString(text) {
		return notNumber
	}
	switch n, _ := strconv.ParseFloat(plainDecimal.Replace(text), 64); n { // one that is too large is infinite
	case 0:
		return zero
	case -1:
		return minusOne
	}
	return otherNumber
}

// isMeantAsNumbers reports whether all is numbers but for letters in the first row, or most is and it cannot be glyphs.
func (sh *sheet) isMeantAsNumbers() bool {
	words := bytes.Count(sh.numbers[0], []byte{notNumber})
	numbers := sh.counts[minusOne] + sh.counts[zero] + sh.counts[otherNumber] + sh.counts[namedWall]
	heading := words == sh.counts[notNumber] && numbers > 0 && len(sh.numbers) > 1 && strings.ContainsFunc(sh.firstWord.text, unicode.IsLetter)
	return heading || sh.firstLong != nil && numbers > sh.counts[notNumber]
}

func (sh *sheet) width() int {
	return len(slices.MaxFunc(sh.numbers, func(a, b []byte) int { return len(a) - len(b) }))
}

// asGlyphs fills out short rows: some programs leave out the empty fields at the end.
func (sh *sheet) asGlyphs() Result {
	width := sh.width()
	for y := range sh.glyphs {
		sh.glyphs[y].Text += strings.Repeat(".", width-len(sh.numbers[y]))
	}
	return Result{Format: "CSV file of glyphs", Rule: "the built-in glyphs of walls, water and trees", Rows: sh.glyphs, InFields: true}
}

func (sh *sheet) asNumbers(s *source) (Result, error) {
	if err := sh.checkFullRows(s); err != nil {
		return Result{}, err
	}
	r := Result{Format: "CSV file of numbers", Rule: "all numbers but 0, as there is no -1", Rows: sh.glyphs, Terrain: paintedTerrain}
	open := zero
	if sh.counts[minusOne] > 0 {
		r.Rule, open = "all numbers but -1", minusOne
	}
	if first := sh.glyphs[0].Text; strings.HasPrefix(first, "01234") || strings.HasPrefix(first, ".0123") {
		s.note("Its first row counts up from 0. If that is a heading, delete it and import again.")
	}
	width := sh.width()
	for y, kinds := range sh.numbers {
		row := bytes.Repeat([]byte{openCell}, width)
		for x, kind := range kinds {
			if kind != open && kind != emptyField {
				row[x] = blockedCell
			}
		}
		r.Rows[y].Text = string(row)
	}
	return r, nil
}

// checkFullRows is for a file in which only the last field of a row is ever empty. That is then
// no cell but a trailing separator, as Tiled and LDtk write, and the rows must be of one length.
func (sh *sheet) checkFullRows(s *source) error {
	trimmed, trailing := slices.Clone(sh.numbers), 0
	for y, row := range trimmed {
		if last := len(row) - 1; last > 0 && row[last] == emptyField {
			trimmed[y] = row[:last]
			trailing++
		}
	}
	if trailing < sh.counts[emptyField] {
		return nil
	}
	y := slices.IndexFunc(trimmed, func(row []byte) bool { return len(row) != len(trimmed[0]) })
	switch {
	case y < 0 && trailing > 0:
		s.note("The separator at the end of its rows was not taken for a cell.")
		sh.numbers = trimmed
	case y < 0:
	case slices.ContainsFunc(sh.numbers, func(row []byte) bool { return len(row) != len(sh.numbers[0]) }):
		return &maptext.Flaw{Line: sh.glyphs[y].Number, Column: 1, Code: "size",
			Text: fmt.Sprintf("this row has %d numbers, but the first has %d; mend the one that is wrong, or export the map again", len(trimmed[y]), len(trimmed[0]))}
	}
	return nil
}
