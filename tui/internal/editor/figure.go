package editor

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// What a builder must see, and a player does not.
var (
	hiddenDoor = art.Tile{Glyphs: [2]rune{'▒', '+'}, Style: screen.Style{Fg: art.Violet, Bg: 238, Attr: screen.Bold}}
	byLot      = art.Tile{Glyphs: [2]rune{'?', '?'}, Style: art.Bold(art.Violet)}
)

var templates = map[wiring.Kind]rules.Template{
	wiring.Door: rules.Door, wiring.Lever: rules.Lever, wiring.Plate: rules.Plate, wiring.Crate: rules.Crate,
	wiring.Chest: rules.Chest, wiring.Trap: rules.Trap, wiring.Sign: rules.Sign, wiring.Camp: rules.Camp,
}

// written returns a cell as it is in the file, with a sign beside it.
func written(glyph, sign rune, s screen.Style) art.Tile {
	if glyph < 0 {
		glyph = '?'
	}
	return art.Tile{Glyphs: [2]rune{glyph, sign}, Style: s}
}

// figure returns how the game draws the thing that a glyph stands for, if it is not only terrain.
func (e *Editor) figure(m draft.Meaning) (art.Tile, bool) {
	switch {
	case !m.Known:
		return written(m.Glyph, ' ', art.Bold(art.Red)), m.Glyph != draft.Void
	case m.Kind == wiring.Terrain:
		return art.Tile{}, false
	case m.Kind == wiring.Start:
		return art.Me(grid.Down), true
	case m.Kind == wiring.Monster:
		return e.monsterFigure(m), true
	case m.Kind == wiring.NPC:
		return art.Figure(rules.NPCTemplate(m.Heals, len(m.Sells) > 0), m.Name, grid.None), true
	case m.Kind == wiring.Item:
		return art.Figure(e.world.rules.ItemTemplate(m.Name), "", grid.None), true
	case m.Kind == wiring.Portal:
		return art.Thing(rules.Seal, m.When == nil)
	case m.Kind == wiring.OneOf:
		return byLot, true
	case m.Hidden:
		return hiddenDoor, true
	case m.Key != "":
		return art.Thing(rules.LockedDoor, false)
	case m.Kind == wiring.Door && m.When != nil:
		return art.Thing(rules.Gate, false)
	case m.Kind == wiring.Plate && m.Laden:
		return art.Thing(rules.Crate, true)
	}
	return art.Thing(templates[m.Kind], m.Kind == wiring.Trap)
}

func (e *Editor) monsterFigure(m draft.Meaning) art.Tile {
	kind := e.world.rules.Monsters[m.Name]
	if kind == nil {
		return art.Figure(rules.Monster, m.Name, grid.Down)
	}
	return art.Figure(rules.Monster+rules.Template(kind.Type), kind.Name, grid.Down).Dressed(append([]rune(kind.Glyph), 0)[0], kind.Colour)
}

// size returns the side of the square that a thing fills.
func (e *Editor) size(m draft.Meaning) int {
	if m.Kind == wiring.Monster && e.world.rules.Monsters[m.Name] != nil {
		return max(e.world.rules.Monsters[m.Name].Size, 1)
	}
	return 1
}

// picture returns a large monster's art, if it has any.
func (e *Editor) picture(m draft.Meaning) []string {
	if e.size(m) == 1 {
		return nil
	}
	return e.world.rules.Monsters[m.Name].Art
}

// swatch returns a sample of a meaning, for a list.
func (e *Editor) swatch(m draft.Meaning) art.Tile {
	if t, ok := e.figure(m); ok {
		return t
	}
	sample := grid.New(1, 1)
	sample.Set(grid.Cell{}, m.Terrain)
	return art.ThemeNamed(e.draft.Legend().Theme).Tile(sample, grid.Cell{})
}
