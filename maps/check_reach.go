package maps

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// checkReach reports where players would be stuck, and what they cannot get to.
func (in *inspection) checkReach() {
	r := reach.NewSearch(in.m.Grid, wiring.Of(in.m), in.rules.Player.TeleportCells)
	in.enter(r, in.m.Start, "start")
	for _, glyph := range in.arrivalGlyphs() {
		// A glyph that is missing is the portal's mistake, and is reported there.
		if c, ok := in.m.Find(glyph); ok {
			for _, arrival := range r.Beside(c) {
				in.enter(r, arrival, "arrival cell for "+quote(glyph))
			}
		}
	}
	in.checkPortals(r)
	in.checkThings(r)
	in.checkFloor(r)
}

// arrivalGlyphs returns the glyphs beside which the world's portals set players down here.
func (in *inspection) arrivalGlyphs() []string {
	var glyphs []string
	for _, e := range in.entrancesTo(in.m.Name) {
		if e.glyph != "" {
			glyphs = append(glyphs, e.glyph)
		}
	}
	slices.Sort(glyphs)
	return slices.Compact(glyphs)
}

// enter spreads r from a cell on which players appear.
func (in *inspection) enter(r *reach.Search, c grid.Cell, what string) {
	switch at := in.m.source.locate(c); {
	case !r.Open(c):
		in.add(at, "trapped", fmt.Sprintf("the %s at %v has no free floor to stand on; draw some beside it", what, c))
		r.Reached.Add(c) // so that one mistake makes one finding
	case !r.CanLeave(c):
		in.add(at, "trapped", fmt.Sprintf("the %s at %v has no way off it, not even by jump or teleport; draw floor beside it, or move it", what, c))
		r.Reached.Add(c)
	default:
		r.Spread(c)
	}
}

// checkPortals takes touching cells that lead to one place as one portal, since
// the back row of a thick gate is never stepped on.
func (in *inspection) checkPortals(r *reach.Search) {
	room, seen := wiring.Of(in.m), reach.NewSet(in.m.Grid)
	for _, first := range room.Things {
		if first.Kind != wiring.Portal || seen.Has(first.Cell) || in.full() {
			continue
		}
		sameGate := func(c grid.Cell) bool {
			e := room.At(c)
			return e.Kind == wiring.Portal && e.Portal == first.Portal && e.At == first.At && e.Stair == first.Stair
		}
		reached := false
		for c := range reach.Flood(first.Cell, sameGate, seen) {
			reached = reached || r.Reached.Has(c)
		}
		what := "the stair"
		if first.Stair == "" {
			what = "the portal to " + quote(first.Portal)
		}
		if !reached {
			in.add(in.m.source.locate(first.Cell), "unreachable-portal", fmt.Sprintf("nobody can reach %s at %v, %s", what, first.Cell, unreachableAdvice))
		}
	}
}

const unreachableAdvice = "even by jump or teleport; open a way to it, or remove it"

func (in *inspection) checkThings(r *reach.Search) {
	for t := range wiring.Of(in.m).Possible() {
		switch {
		case t.Kind == wiring.Terrain || t.Kind == wiring.Start || t.Kind == wiring.Portal:
		case t.Kind.Fixed() && r.Touches(t.Cell), !t.Kind.Fixed() && r.Reached.Has(t.Cell):
		case t.Kind == wiring.NPC:
			in.unreachable(t.Cell, quote(t.Name))
		default:
			in.unreachable(t.Cell, "the "+cmp.Or(t.Name, t.Kind.String()))
		}
		if kind := in.rules.Monsters[t.Name]; t.Kind == wiring.Monster && kind != nil && kind.Size > 1 && kind.Size <= rules.MaxSize {
			in.checkFit(r, t, kind.Size)
		}
	}
}

func (in *inspection) checkFit(r *reach.Search, t wiring.Thing, size int) {
	for c := range rules.Footprint(t.Cell, size) {
		if !r.Open(c) {
			in.add(in.m.source.locate(t.Cell), "too-big", fmt.Sprintf(
				"the %s at %v fills %d by %[3]d cells, from there down and to the right, and %v is not free; give it room", t.Name, t.Cell, size, c))
			return
		}
	}
}

func (in *inspection) checkFloor(r *reach.Search) {
	judged := reach.NewSet(in.m.Grid)
	judged.AddAll(r.Reached)
	judged.AddAll(r.Fixed)
	judged.AddAll(r.Portals)
	for region := range regionsOutside(in.m.Grid, judged) {
		what := "the cell of floor"
		if region.size > 1 {
			what = fmt.Sprintf("the %d cells of floor", region.size)
		}
		if in.unreachable(region.first, what); in.fullOfWarnings() {
			return
		}
	}
}

func (in *inspection) unreachable(c grid.Cell, what string) {
	if !in.fullOfWarnings() {
		in.warn(in.m.source.locate(c), "unreachable", fmt.Sprintf("nobody can reach %s at %v, %s", what, c, unreachableAdvice))
	}
}
