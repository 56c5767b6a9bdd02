package maps

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/importers"
	"github.com/cango/cango/maps/internal/solve"
)

// Parse reads a map from r. The map takes its name from file, which also labels
// the findings; it is not opened. If the text has mistakes in it, the error is
// a *ParseError.
func Parse(file string, r io.Reader) (*Map, error) {
	m, findings, err := parse(file, r)
	if err != nil {
		return nil, err
	}
	if len(findings) > 0 {
		return nil, &ParseError{findings}
	}
	return m, nil
}

// parser reads one file in three stages: the front matter, the rows of the
// grid, and what each glyph in them means.
type parser struct {
	ledger
	lines *maptext.Reader
	m     *Map
	room  *wiring.Room
	// glyph is the one whose entry is being read, or 0.
	glyph rune
	// settingKeys are those of the settings, whose own readers cannot name that table without a cycle.
	settingKeys []string
}

// parse returns as much of the map as could be made out, and its mistakes. The
// map has no grid if a mistake left the rest of the file without meaning.
func parse(file string, r io.Reader) (*Map, []Finding, error) {
	name := roomName(file)
	p := parser{
		ledger: ledger{file: file},
		lines:  maptext.NewReader(r),
		m:      &Map{Name: name, Title: name, Theme: limits.Themes[0], source: source{file: file, legend: legend{}, plans: new(solve.Cache)}},
		room:   new(wiring.Room),
	}
	p.m.wired = wiring.Hold(p.room)
	if rows, ok := p.read(); ok {
		p.lay(rows)
	}
	if err := p.addFlaw(p.lines.Err()); err != nil {
		return nil, nil, err
	}
	p.m.source.faulty = len(p.findings) > 0
	return p.m, p.sorted(), nil
}

// addFlaw records what stopped a reader, if that lies in the text. It returns
// any other error.
func (l *ledger) addFlaw(err error) error {
	if flaw, ok := errors.AsType[*maptext.Flaw](err); ok {
		l.add(lineAt(flaw.Line, flaw.Column), flaw.Code, flaw.Text)
	} else if err != nil {
		return fmt.Errorf("cannot read the map %s: %w", l.file, err)
	}
	return nil
}

// read takes in the whole file, and returns the rows of its grid.
func (p *parser) read() ([]string, bool) {
	line, more := p.lines.Next()
	for more && (line.IsComment() || line.Visible() == "") {
		line, more = p.lines.Next()
	}
	if more && importers.OpensHeader(line.Visible()) {
		p.add(lineAt(line.Number, 1), "foreign-format", "this looks like a map from another tool; convert it with: cango map import FILE -o NAME.map")
		return nil, false
	}
	if !more || !line.IsFence() {
		return p.readRows(line, more)
	}
	if !p.readFrontMatter(line) {
		return nil, false
	}
	return p.readRows(p.lines.Next())
}

func roomName(file string) string {
	base := filepath.Base(file)
	if name := strings.TrimSuffix(base, filepath.Ext(base)); name != "" {
		base = name
	}
	return plain.Text(base, limits.RoomRunes)
}
