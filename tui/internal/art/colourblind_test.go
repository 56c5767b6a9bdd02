package art

import (
	"image/color"
	"math"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
)

// sights are the matrices of Machado, Oliveira and Fernandes (2009) for linear RGB, at full severity.
var sights = map[string][3][3]float64{
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// nearest returns how far apart two colours are, from 0 to about 100, for those who see them as most alike.
func nearest(a, b screen.Color) float64 {
	least := math.Inf(1)
	for _, m := range sights {
		see := func(c color.Color) colorful.Color {
			full, _ := colorful.MakeColor(c)
			r, g, b := full.LinearRgb()
			row := func(i int) float64 { return min(max(m[i][0]*r+m[i][1]*g+m[i][2]*b, 0), 1) }
			return colorful.LinearRgb(row(0), row(1), row(2))
		}
		least = min(least, 100*see(ansi.IndexedColor(a)).DistanceLab(see(ansi.IndexedColor(b))))
	}
	return least
}

func TestWhatMattersStaysApartForTheColourBlind(t *testing.T) {
	t.Parallel()
	const plain = 20
	grounds := [][2]screen.Color{{Blood, Alarm}, {Blood, Shelter}, {Alarm, Shelter}, {Blood, Breakable}}
	for _, theme := range themes {
		for _, terrain := range []grid.Terrain{grid.Floor, grid.Grass, grid.Road} {
			ground := theme.tiles[terrain][0].Style.Bg
			grounds = append(grounds, [2]screen.Color{Blood, ground}, [2]screen.Color{Alarm, ground}, [2]screen.Color{Shelter, ground})
		}
	}
	usual := math.Inf(1)
	for _, pair := range grounds {
		usual = min(usual, nearest(pair[0], pair[1]))
		if apart := nearest(colourBlind(screen.Style{Bg: pair[0]}).Bg, colourBlind(screen.Style{Bg: pair[1]}).Bg); apart < plain {
			t.Errorf("the grounds %v are only %.0f apart", pair, apart)
		}
	}
	if usual >= plain {
		t.Error("the usual palette passes too, so this proves nothing")
	}
	for _, set := range [][]screen.Color{{Green, Gold, Red}, partyColours[:]} {
		for i, a := range set {
			for _, b := range set[:i] {
				if apart := nearest(colourBlind(Plain(a)).Fg, colourBlind(Plain(b)).Fg); apart < plain {
					t.Errorf("the colours %d and %d are only %.0f apart", a, b, apart)
				}
			}
		}
	}
}
