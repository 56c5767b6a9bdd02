package art

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
)

// Tile is how one cell is drawn: two columns in one style.
type Tile struct {
	Glyphs [2]rune
	Style  screen.Style
}

// Draw puts the tile at a column and row of the screen.
func (t Tile) Draw(b *screen.Buffer, x, y int) {
	b.Set(x, y, t.Glyphs[0], t.Style)
	b.Set(x+1, y, t.Glyphs[1], t.Style)
}

func tile(glyphs string, fg, bg screen.Color) Tile {
	return Tile{[2]rune([]rune(glyphs)), screen.Style{Fg: fg, Bg: bg}}
}

// variants is how many looks a terrain has. A cell's place picks one.
const variants = 8

// Theme is the look of one map's terrain.
type Theme struct {
	tiles [][variants]Tile // by terrain
	// face is a wall seen from the front.
	face Tile
}

// colours are what sets one theme apart from another. Each pair is a foreground and a background.
type colours struct {
	floor, grass, road, water [2]screen.Color
	wall, face, tree          screen.Color
}

var themes = map[string]*Theme{
	"dungeon": newTheme(colours{floor: pair(239, 234), grass: pair(65, 234), road: pair(241, 236), water: pair(32, 17), wall: 244, face: 239, tree: 71}),
	"town":    newTheme(colours{floor: pair(241, 237), grass: pair(28, 22), road: pair(137, 94), water: pair(74, 25), wall: 187, face: 101, tree: 77}),
	"forest":  newTheme(colours{floor: pair(58, 234), grass: pair(22, 233), road: pair(94, 235), water: pair(37, 23), wall: 101, face: 58, tree: 35}),
	"crypt":   newTheme(colours{floor: pair(238, 233), grass: pair(60, 233), road: pair(60, 235), water: pair(73, 23), wall: 103, face: 60, tree: 139}),
	"cavern":  newTheme(colours{floor: pair(94, 233), grass: pair(30, 233), road: pair(137, 235), water: pair(33, 17), wall: 137, face: 94, tree: 80}),
	"keep":    newTheme(colours{floor: pair(238, 234), grass: pair(95, 234), road: pair(103, 60), water: pair(62, 17), wall: 242, face: 237, tree: 131}),
	"arena":   newTheme(colours{floor: pair(137, 94), grass: pair(28, 22), road: pair(241, 237), water: pair(74, 25), wall: 223, face: 173, tree: 77}),
}

func pair(fg, bg screen.Color) [2]screen.Color { return [2]screen.Color{fg, bg} }

func newTheme(c colours) *Theme {
	t := &Theme{tiles: make([][variants]Tile, len(grid.Terrains())), face: tile("▀▀", c.wall, c.face)}
	row := func(terrain grid.Terrain, fg, bg screen.Color, looks ...string) {
		for i := range variants {
			t.tiles[terrain][i] = tile(looks[i%len(looks)], fg, bg)
		}
	}
	row(grid.Void, 0, 0, "  ")
	row(grid.Floor, c.floor[0], c.floor[1], ". ")
	row(grid.Blank, c.floor[0], c.floor[1], "  ")
	row(grid.Wall, c.wall, c.face, "██")
	row(grid.Water, c.water[0], c.water[1], "~~", "~ ", " ~", "≈~")
	row(grid.Tree, c.tree, c.grass[1], "♣♠", "♠♣", "♣♣")
	row(grid.Doorway, 179, c.floor[1], "░░")
	row(grid.Grass, c.grass[0], c.grass[1], "  ", ", ", "  ", " '", "  ", "  ", " ,", "\" ")
	row(grid.Road, c.road[0], c.road[1], "··")
	row(grid.Bridge, 94, 137, "││")
	row(grid.Flowers, 218, c.grass[1], "* ", " *")
	row(grid.Rubble, 244, c.floor[1], ".:", ":.", "∴ ")
	row(grid.Lava, 226, 202, "~~", "≈ ", " ~", "≈~")
	row(grid.Torch, 214, c.face, "◢◣")
	t.tiles[grid.Flowers][0].Style.Fg, t.tiles[grid.Flowers][3].Style.Fg, t.tiles[grid.Flowers][5].Style.Fg = 229, 229, 153
	return t
}

// ThemeNamed returns a theme, or the default one for a name that it does not know.
func ThemeNamed(name string) *Theme {
	if t := themes[name]; t != nil {
		return t
	}
	return themes["dungeon"]
}

// Tile returns how the terrain at c is drawn.
func (t *Theme) Tile(g *grid.Grid, c grid.Cell) Tile {
	terrain := g.At(c)
	if terrain == grid.Wall && g.At(c.Step(grid.Down, 1)).Crossable() {
		return t.face
	}
	return t.Sample(terrain, c)
}

// Sample returns how a terrain would be drawn at c, whatever lies round it.
func (t *Theme) Sample(terrain grid.Terrain, c grid.Cell) Tile {
	if int(terrain) >= len(t.tiles) {
		terrain = grid.Void
	}
	h := uint32(c.X)*0x9e3779b1 ^ uint32(c.Y)*0x85ebca6b
	return t.tiles[terrain][(h^h>>15)*0x2c1b3c6d>>29]
}
