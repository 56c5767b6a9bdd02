package art

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
)

// Pixel is one column of an overview map.
type Pixel screen.Cell

// Pixels returns two cells, one above the other, as one column. Its shape shows
// which of them block the way, and what is water or road, so that it needs no colour.
func (t *Theme) Pixels(upper, lower grid.Terrain) Pixel {
	colour := func(terrain grid.Terrain) screen.Color {
		if int(terrain) >= len(t.tiles) {
			return 0
		}
		if style := t.tiles[terrain][0].Style; terrain.Crossable() || terrain == grid.Void {
			return cmp.Or(style.Bg, 233)
		}
		return t.tiles[terrain][0].Style.Fg
	}
	above, below := colour(upper), colour(lower)
	switch {
	case upper == grid.Road && lower.Walkable(), lower == grid.Road && upper.Walkable():
		return Pixel{Rune: '·', Style: t.tiles[grid.Road][0].Style}
	case liquid(upper) && liquid(lower):
		return Pixel{Rune: '≈', Style: t.tiles[upper][0].Style}
	case liquid(upper) && lower.Walkable():
		return Pixel{Rune: '~', Style: t.tiles[upper][0].Style}
	case liquid(lower) && upper.Walkable():
		return Pixel{Rune: '~', Style: t.tiles[lower][0].Style}
	case upper.Walkable() && lower.Walkable():
		return Pixel{Rune: ' ', Style: screen.Style{Bg: above}}
	case !upper.Walkable() && !lower.Walkable():
		return Pixel{Rune: '█', Style: screen.Style{Fg: above}}
	case upper.Walkable():
		return Pixel{Rune: '▄', Style: screen.Style{Fg: below, Bg: above}}
	}
	return Pixel{Rune: '▀', Style: screen.Style{Fg: above, Bg: below}}
}

func liquid(t grid.Terrain) bool { return t.Crossable() && !t.Walkable() }

// Put draws the pixel at a column and row of the screen.
func (p Pixel) Put(b *screen.Buffer, x, y int) { b.Set(x, y, p.Rune, p.Style) }
