package importers

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// headerLines is the length of the longest header.
const headerLines = 4

// page is a file with a character for each cell, and perhaps a header.
type page struct {
	// lines holds the visible text, without the blank lines around it.
	lines []maptext.Line
	// filled has no blank lines at all. Where a header gives the height, they cannot be rows.
	filled []maptext.Line
	// overflow is why the rest of the file was not read, if it is too large for one map.
	overflow error
	// err is why the file is no page at all.
	err error
}

// readPage stops as soon as no format could fit the size limit.
func readPage(reader *maptext.Reader) (p page) {
	end := 0
	for line, more := reader.Next(); more; line, more = reader.Next() {
		if line.Text = line.Visible(); line.Text == "" {
			if end > 0 {
				p.lines = append(p.lines, line)
			}
			continue
		}
		if flaw := maptext.CheckFit(line.Text, len(p.filled)-headerLines, line.Number); flaw != nil {
			p.overflow = flaw
			break
		}
		p.lines, p.filled = append(p.lines, line), append(p.filled, line)
		end = len(p.lines)
	}
	p.lines, p.err = p.lines[:end], reader.Err()
	if end == 0 {
		p.err = cmp.Or(p.err, p.overflow, errEmpty)
	}
	return p
}

var errEmpty error = &maptext.Flaw{Line: 1, Column: 1, Code: "empty", Text: "the file has no grid to import"}

// checkSize returns the first way in which rows differ from their header, or nil.
func checkSize(header, rows []maptext.Line, width, height int) error {
	differs := func(line, column int, how string) error {
		return &maptext.Flaw{Line: line, Column: column, Code: "size", Text: "the header says " + how + "; mend the one that is wrong, or export the map again"}
	}
	if width > grid.MaxSide || height > grid.MaxSide {
		return &maptext.Flaw{Line: header[0].Number, Column: 1, Code: "too-large", Text: fmt.Sprintf(
			"the header says %d by %d cells, but a map can be at most %d by %[3]d, so split it into rooms", width, height, grid.MaxSide)}
	}
	for y, row := range rows {
		if y == height {
			return differs(row.Number, 1, fmt.Sprintf("%d rows, but there are %d", height, len(rows)))
		}
		if n := utf8.RuneCountInString(row.Text); n != width {
			return differs(row.Number, min(n, width)+1, fmt.Sprintf("%d cells a row, but this row has %d", width, n))
		}
	}
	if len(rows) < height {
		last := slices.Concat(header, rows)[len(header)+len(rows)-1]
		return differs(last.Number+1, 1, fmt.Sprintf("%d rows, but the file ends after %d", height, len(rows)))
	}
	return nil
}
