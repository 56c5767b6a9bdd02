package maps

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/maps/internal/importers"
)

// freehandTerrain returns the meaning of the characters in a file with no rules of its own.
// Cango's walls and floors keep theirs; in a spreadsheet, so do its water and trees.
func (im *importer) freehandTerrain(f importers.Result) func(rune) (grid.Terrain, string) {
	if !f.InFields {
		im.refuseStrayText(f.Rows)
	}
	return func(glyph rune) (grid.Terrain, string) {
		m := builtinGlyphs.lookUp(glyph)
		if m != nil && (m.Terrain == grid.Wall || m.Terrain.Walkable() || f.InFields && m.Terrain != grid.Void) {
			return m.Terrain, ""
		}
		return grid.Floor, ""
	}
}

func (im *importer) refuseStrayText(lines []maptext.Line) {
	if hasFrontMatter(lines) {
		im.add(lineAt(lines[0].Number, 1), "front-matter", "this is a cango map already, and an import would lose its settings; use the file as it is")
	} else if last := len(lines) - 1; last > 0 {
		im.refuseCaption(lines[0], lines[1])
		im.refuseCaption(lines[last], lines[last-1])
	}
}

// setting is how a line of front matter begins.
var setting = regexp.MustCompile(`^\s*(\[legend|(` + strings.Join(keys(settings), "|") + `)\s*=)`)

// hasFrontMatter tells front matter from a wall that is drawn as +++.
func hasFrontMatter(lines []maptext.Line) bool {
	i := slices.IndexFunc(lines, func(l maptext.Line) bool { return l.Text != "" && !l.IsComment() })
	return i >= 0 && lines[i].IsFence() && slices.ContainsFunc(lines[i:], func(l maptext.Line) bool { return setting.MatchString(l.Text) })
}

// refuseCaption reports a first or last line that is words rather than cells.
// Any letter may be a cell, so the line must also be out of step with the next.
func (im *importer) refuseCaption(line, next maptext.Line) {
	isProse := func(word string) bool { return isWord(word) && !strings.ContainsAny(word, im.walls) }
	if utf8.RuneCountInString(line.Text) != utf8.RuneCountInString(next.Text) && slices.ContainsFunc(strings.Fields(line.Text), isProse) {
		im.add(lineAt(line.Number, 1), "stray-text", "this line looks like a title or a note; delete it, or if it is a row, make it as long as the row next to it")
	}
}
