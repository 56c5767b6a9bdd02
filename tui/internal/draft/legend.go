package draft

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// Legend is what a draft's front matter says. It knows no rules of its own: it
// asks the map parser about a small map that has the same front matter.
type Legend struct {
	// Title is empty if the map goes by its file's name.
	Title, Theme string
	// Room has the talks and the [[on]]s, and nothing that stands on the grid.
	Room *wiring.Room
	// Declared lists the glyphs that the map defines, in the order written.
	Declared []rune

	text     string // as it is in the draft
	front    string // as it is put to the parser
	root     *tomltree.Value
	marks    []mark
	meanings map[rune]Meaning
}

// Meaning is what a glyph stands for, if it is Known.
type Meaning struct {
	*wiring.Entry
	Known bool
}

// IsTerrain reports whether the glyph is terrain, with nothing on it.
func (m Meaning) IsTerrain() bool { return m.Known && m.Kind == wiring.Terrain }

// Legend returns what the front matter says now. If that cannot be read, it is
// the legend of a bare grid.
func (d *Draft) Legend() *Legend {
	text := d.frontText()
	if d.legend != nil && d.legend.text == text {
		return d.legend
	}
	l := &Legend{text: text, meanings: map[rune]Meaning{Void: {Entry: new(wiring.Entry)}}}
	if o, err := newOutline(text); err == nil {
		l.front, l.Declared, l.marks = fenced(text), o.glyphs(), o.marks
		l.root, _ = tomltree.Parse(string(o.strict))
	}
	m := l.probe([]rune{Floor})
	if m == nil {
		l.front, l.Declared = "", nil
		m = l.probe([]rune{Floor})
	}
	l.Theme, l.Room = m.Theme, wiring.Of(m)
	if m.Title != m.Name {
		l.Title = m.Title
	}
	for glyphs := range slices.Chunk(l.Declared, grid.MaxSide) {
		l.learn(glyphs)
	}
	d.legend = l
	return l
}

func (o *outline) glyphs() (glyphs []rune) {
	seen := map[string]bool{}
	for _, m := range o.marks {
		if len(m.path) > 1 && m.path[0] == "legend" && utf8.RuneCountInString(m.path[1]) == 1 && !seen[m.path[1]] {
			seen[m.path[1]] = true
			if glyph := []rune(m.path[1])[0]; glyph >= ' ' {
				glyphs = append(glyphs, glyph)
			}
		}
	}
	return glyphs
}

// Declares reports whether the map defines glyph for itself.
func (l *Legend) Declares(glyph rune) bool { return slices.Contains(l.Declared, glyph) }

// Meaning returns what a glyph stands for.
func (l *Legend) Meaning(glyph rune) Meaning {
	if m, ok := l.meanings[glyph]; ok {
		return m
	}
	l.learn([]rune{glyph})
	return l.meanings[glyph]
}

// probe returns a map with one glyph in the middle of each row, or nil.
func (l *Legend) probe(glyphs []rune) *maps.Map {
	var text strings.Builder
	text.WriteString(l.front)
	for _, glyph := range glyphs {
		fmt.Fprintf(&text, "█%c█\n", glyph)
	}
	if m := new(maps.Checker).CheckText("(untitled)", []byte(text.String()), nil).Map; m != nil && m.Grid != nil {
		return m
	}
	return nil
}

func (l *Legend) learn(glyphs []rune) {
	m := l.probe(glyphs)
	for y, glyph := range glyphs {
		found := Meaning{Entry: new(wiring.Entry)}
		if c := (grid.Cell{X: 1, Y: y}); m != nil {
			*found.Entry = *wiring.Of(m).At(c)
			if found.Kind == wiring.Terrain {
				found.Terrain = m.Grid.At(c)
			}
			found.Known = m.Grid.At(c) != grid.Void || l.Declares(glyph)
		}
		found.Glyph = glyph
		l.meanings[glyph] = found
	}
}
