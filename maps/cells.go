package maps

import (
	"fmt"
	"unicode/utf8"

	"github.com/cango/cango/grid"
)

// maxThings bounds the monsters, NPCs, items and portals of a map. Each takes
// about a hundred times the memory of a plain cell.
const maxThings = 1 << 20

// placement is a thing on its cell.
type placement struct {
	cell grid.Cell
	*meaning
}

// lay builds the grid that rows draw, and all that stands on it.
func (p *parser) lay(rows []string) {
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	p.m.Grid = grid.New(width, len(rows))
	p.m.source.firsts = map[rune]grid.Cell{}

	things, ok := p.layTerrain(rows)
	if !ok {
		return
	}
	for _, t := range things {
		if t.terrain == grid.Void {
			p.m.Grid.Set(t.cell, groundAround(p.m.Grid, t.cell))
		}
		p.m.place(t)
	}
	if p.m.Start, ok = findStart(p.m.Grid, things); !ok && len(p.findings) == 0 {
		p.add(p.m.source.locate(grid.Cell{}), "no-floor", "the map has no cell to stand on; draw some floor with . and a start with @")
	}
}

// layTerrain fills in the grid, and returns the things on it in reading order.
func (p *parser) layTerrain(rows []string) ([]placement, bool) {
	var things []placement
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
			p.m.Grid.Set(c, m.terrain)
			if m.thing != nothing {
				if len(things) == maxThings {
					p.add(p.m.source.locate(c), "too-large", fmt.Sprintf("the map has over %d monsters, items and other things; split it into rooms", maxThings))
					return nil, false
				}
				things = append(things, placement{c, m})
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
var unknownGlyph = &meaning{terrain: grid.Void}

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

func (m *Map) place(t placement) {
	switch t.thing {
	case monsterThing:
		m.Monsters = append(m.Monsters, t.monster)
		m.Monsters[len(m.Monsters)-1].Cell = t.cell
	case npcThing:
		m.NPCs = append(m.NPCs, t.npc)
		m.NPCs[len(m.NPCs)-1].Cell = t.cell
	case itemThing:
		m.Items = append(m.Items, t.item)
		m.Items[len(m.Items)-1].Cell = t.cell
	case portalThing:
		m.Portals = append(m.Portals, t.portal)
		m.Portals[len(m.Portals)-1].Cell = t.cell
	}
}
