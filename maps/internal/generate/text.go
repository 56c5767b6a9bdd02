package generate

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

const (
	// keptGlyphs are built in, or those of terrains, or awkward to write. No thing is given one.
	keptGlyphs = "#-|+. ~tT/@!$;\"\\,:=*%^i≈"
	// spareGlyphs are given to things whose own are taken. After them come the letters beyond ASCII.
	spareGlyphs = "123456789ABCDEFHIJLMNOPQRUVXYZabcdefhjklmnopqruvxyz0&?{}()[]_"
)

// terrainGlyphs has one for each terrain but the theme's liquid, which is ~.
var terrainGlyphs = [...]rune{
	grid.Void: '#', grid.Wall: '#', grid.Floor: '.', grid.Blank: ' ', grid.Tree: 'T', grid.Doorway: '/', grid.Water: '≈', grid.Lava: '^',
	grid.Grass: ',', grid.Road: ':', grid.Bridge: '=', grid.Flowers: '*', grid.Rubble: '%', grid.Torch: 'i',
}

// legend gives out the glyphs of a map.
type legend struct {
	lines  strings.Builder
	liquid grid.Terrain
	taken  map[rune]bool
	// byEntry holds every thing's glyph, and byText those that can be shared.
	byEntry map[*wiring.Entry]rune
	byText  map[string]rune
}

// text returns the floor as a map's file.
func (f *floor) text() []byte {
	l := &legend{liquid: f.liquid(), taken: map[rune]bool{}, byEntry: map[*wiring.Entry]rune{}, byText: map[string]rune{
		`{ item = "gold" }`: '$', `{ item = "potion" }`: '!',
	}}
	for _, e := range f.things { // so that the stairs get their own glyphs
		if e != nil && e.Stair != "" {
			l.thing(e)
		}
	}
	var rows strings.Builder
	for c := range whole(f.ground).cells() {
		if e := f.things[f.index(c)]; e != nil {
			rows.WriteRune(l.thing(e))
		} else {
			rows.WriteRune(l.terrain(f.ground.At(c)))
		}
		if c.X == f.ground.Width()-1 {
			rows.WriteByte('\n')
		}
	}
	return fmt.Appendf(nil, "+++\n%s\n\n[legend]\n%s%s+++\n; Seed %d, depth %d, %s.\n%s",
		strings.Join(f.settings(), "\n"), l.lines.String(), f.speech(), f.Seed, f.Depth, f.Kind, rows.String())
}

func (f *floor) settings() (t table) {
	elites := f.Rules.Floors.Tier(f.Depth, 0).Elites
	if f.Kind == wiring.EliteStair {
		elites = min(elites+f.Rules.Floors.EliteFloorPercent, 100)
	}
	t.text("title", fmt.Sprintf("Floor %d: %s", f.Depth, f.theme.Title))
	t.text("theme", f.theme.Look)
	t.flag("private", true)
	t.flag("dark", f.dark)
	t.add("elites", fmt.Sprint(elites))
	return t
}

// speech returns the tables of the talks and the triggers.
func (f *floor) speech() string {
	var b strings.Builder
	for _, each := range f.talks {
		var t table
		t.list("says", each.Says)
		fmt.Fprintf(&b, "\n[talk.%s]\n%s\nchoices = [\n", quote(each.name), strings.Join(t, "\n"))
		for _, c := range each.Choices {
			fmt.Fprintf(&b, "  %s,\n", choiceTable(c))
		}
		b.WriteString("]\n")
	}
	for _, each := range f.triggers {
		var t table
		t.terms("when", each.When)
		t.effects(each.Effects)
		fmt.Fprintf(&b, "\n[[on]]\n%s\n", strings.Join(t, "\n"))
	}
	return b.String()
}

func (l *legend) declare(glyph rune, t table) {
	l.taken[glyph] = true
	fmt.Fprintf(&l.lines, "\"%c\" = %s\n", glyph, t)
}

func (l *legend) terrain(t grid.Terrain) rune {
	glyph := terrainGlyphs[t]
	if t == l.liquid {
		glyph = '~'
	}
	if builtIn := strings.ContainsRune("#. T/", glyph) || t == grid.Water && glyph == '~'; !builtIn && !l.taken[glyph] {
		l.declare(glyph, table{"terrain = " + quote(t.String())})
	}
	return glyph
}

// thing returns an entry's glyph. Two that read alike share one, unless it matters which cells have the same.
func (l *legend) thing(e *wiring.Entry) rune {
	switch {
	case e.Kind == wiring.Start:
		return '@'
	case e.Kind == wiring.Terrain:
		return l.terrain(e.Terrain)
	case l.byEntry[e] != 0:
		return l.byEntry[e]
	}
	var options []string
	for _, option := range e.Options {
		options = append(options, string(l.thing(option)))
	}
	t := entryTable(e, options)
	glyph := l.byText[t.String()]
	if glyph == 0 || e.Kind == wiring.Door || e.Kind == wiring.Monster && e.Signal != "" {
		glyph = l.spare(cmp.Or(e.Glyph, '1'))
		l.declare(glyph, t)
	}
	l.byEntry[e], l.byText[t.String()] = glyph, glyph
	return glyph
}

func (l *legend) spare(wish rune) rune {
	for _, glyph := range string(wish) + spareGlyphs {
		if !l.taken[glyph] && !strings.ContainsRune(keptGlyphs, glyph) {
			return glyph
		}
	}
	glyph := 'À'
	for l.taken[glyph] || !unicode.IsLetter(glyph) {
		glyph++
	}
	return glyph
}
