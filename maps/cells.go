package maps

import (
	"fmt"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
)

// maxThings bounds the monsters, NPCs, items and portals of a map. Each takes
// about a hundred times the memory of a plain cell.
const maxThings = 1 << 20

// lay builds the grid that rows draw, and all that stands on it.
func (p *parser) lay(rows []string) {
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	p.m.Grid = grid.New(width, len(rows))
	p.m.source.firsts = map[rune]grid.Cell{}
	if len(rows) <= generate.MaxHeight {
		p.m.source.rows = rows
	}

	things, ok := p.layTerrain(rows)
	if !ok {
		return
	}
	for _, t := range things {
		if t.Terrain == grid.Void {
			p.m.Grid.Set(t.Cell, groundAround(p.m.Grid, t.Cell))
		}
		p.m.list(t)
	}
	p.room.Things = things
	if p.m.Start, ok = findStart(p.m.Grid, things); !ok && len(p.findings) == 0 {
		p.add(p.m.source.locate(grid.Cell{}), "no-floor", "the map has no cell to stand on; draw some floor with . and a start with @")
	}
}

// layTerrain fills in the grid, and returns the things on it in reading order.
func (p *parser) layTerrain(rows []string) ([]wiring.Thing, bool) {
	var things []wiring.Thing
	var ascii [utf8.RuneSelf]*meaning // spares most cells the look-up
	for y, row := range rows {
		c := grid.Cell{Y: y}
		for _, glyph := range row {
			var m *meaning
			if glyph >= utf8.RuneSelf {
				m = p.meet(glyph, c)
			} else if m = ascii[glyph]; m == nil {
				m = p.meet(glyph, c)
				ascii[glyph] = m
			}
			p.m.Grid.Set(c, m.Terrain)
			if m.Kind != wiring.Terrain {
				if len(things) == maxThings {
					p.add(p.m.source.locate(c), "too-large", fmt.Sprintf("the map has over %d monsters, items and other things; split it into rooms", maxThings))
					return nil, false
				}
				things = append(things, wiring.Thing{Cell: c, Entry: &m.Entry})
			}
			c.X++
		}
		if p.full() {
			return nil, false
		}
	}
	return things, true
}

// unknownGlyph leaves a hole in the grid.
var unknownGlyph = new(meaning)

// meet returns what the glyph on c means. An unknown glyph is reported only
// where it first appears, since one mend serves for all.
func (p *parser) meet(glyph rune, c grid.Cell) *meaning {
	src := &p.m.source
	m := src.legend.lookUp(glyph)
	if _, met := src.firsts[glyph]; !met {
		src.firsts[glyph] = c
		if m == nil {
			code, text := explainUnknown(glyph)
			p.add(src.locate(c), code, text)
		}
	}
	if m == nil {
		return unknownGlyph
	}
	return m
}

// groundAround returns the commonest walkable terrain beside c, so that a wolf
// on a lawn stands on grass. Doorways do not spread, and a tie goes to the
// terrain that is declared first.
func groundAround(g *grid.Grid, c grid.Cell) grid.Terrain {
	var around [4]grid.Terrain
	for i, d := range grid.Dirs() {
		around[i] = g.At(c.Step(d, 1))
	}
	ground, most := grid.Floor, 0
	for _, t := range around {
		if !t.Walkable() || t == grid.Doorway {
			continue
		}
		count := 0
		for _, other := range around {
			if other == t {
				count++
			}
		}
		if count > most || count == most && t < ground {
			ground, most = t, count
		}
	}
	return ground
}
