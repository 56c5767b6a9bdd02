package importers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/maptext"
)

// csvRow is a row that makes more sense as fields than as cells.
var csvRow = regexp.MustCompile(`^(-?\d+|[^,;])([,;] ?(-?\d+|[^,;])){2,}[,;]?$`)

// readText takes a file in no other format for a drawing.
func readText(s *source) (Result, error) {
	p := s.page()
	if err := cmp.Or(p.err, p.overflow); err != nil {
		return Result{}, err
	}
	drawn := func(glyphs string) bool {
		return slices.ContainsFunc(p.filled, func(l maptext.Line) bool { return strings.ContainsAny(l.Text, glyphs) })
	}
	if csvRow.MatchString(p.filled[0].Text) {
		s.note("It looks like CSV. If it is, import it again with --format csv.")
	} else if drawn("#") && drawn("$") && drawn("@+") && drawn(".") && drawn(" ") {
		s.note("If it is Sokoban, import it again with --format sokoban.")
	}
	return Result{Format: "text grid", Rule: "the built-in wall glyphs", Rows: p.lines}, nil
}
