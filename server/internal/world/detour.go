package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// maxTried of the things that would do are looked at, for one that no door bars.
	maxTried = 3
	// maxSearches are made for one marker, each over at most searchCells: a map of 140 by 140.
	maxSearches, searchCells = 40, 20_000
)

// detour works out what a player must do first, when a door bars the way to its goal.
type detour struct {
	*Room
	player   *Player
	quest    string
	searches int
	// bar is the last door that was found to be in the way, if Set.
	bar Mark
}

// headFor returns the nearest of some marks that the player can get to, or else what opens
// the way to one. Failing that, it returns the nearest and false. sought holds the terms
// for whose sake the marks are wanted, so a door that needs one of those is no way to them.
func (d *detour) headFor(marks []Mark, sought []wiring.Term) (Mark, bool) {
	if len(marks) == 0 {
		return Mark{}, false
	}
	here := d.player.Cell
	if d.bar.Set && d.wiring.At(marks[0].Cell).Kind == wiring.Lever {
		here = d.bar.Cell // since one further off may shut another door on the way
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return here.Distance(a.where()) - here.Distance(b.where()) })
	marks = marks[:min(len(marks), maxTried)]
	for _, m := range marks {
		if _, unmet := d.lacks(m); !unmet && d.clear(m) {
			return m, true
		}
	}
	for _, m := range marks {
		for hopeless := slices.Clone(sought); d.searches > 0; {
			missing, barred := d.firstBar(m, hopeless)
			if !barred {
				break
			}
			hopeless = append(hopeless, missing)
			if first, found := d.bringAbout(hopeless); found {
				return first, true
			}
		}
	}
	return marks[0], false
}

// bringAbout heads for what makes the last of the sought terms hold: in this room if it can, or else in another.
func (d *detour) bringAbout(sought []wiring.Term) (Mark, bool) {
	t := sought[len(sought)-1]
	here, found := d.headFor(d.sourcesOf(d.player, t, maxHearsay), sought)
	for _, room := range d.Story.sources[t] {
		if found || d.searches <= 0 {
			break
		}
		if away, open := d.headFor(d.waysTo(d.player, room), sought); open || !here.Set {
			here, found, d.player.errand = away, open, Errand{d.quest, t}
		}
	}
	return here, found
}

func (m Mark) where() grid.Cell {
	if m.Monster != nil {
		return m.Monster.Cell
	}
	return m.Cell
}

// lacks returns what the thing at a mark waits for.
func (d *detour) lacks(m Mark) (missing wiring.Term, unmet bool) {
	if m.Monster != nil {
		return missing, false
	}
	return d.unmet(d.player, d.wiring.At(m.Cell).When)
}

// needs returns what the player lacks to pass a shut door on c.
func (d *detour) needs(c grid.Cell) (missing wiring.Term, barred bool) {
	if t := d.things[c]; t != nil && t.Kind == wiring.Door && !t.on {
		return d.unmet(d.player, t.Needs())
	}
	return missing, false
}

// clear reports whether no door bars the way to a mark.
func (d *detour) clear(m Mark) bool {
	if !d.gated {
		d.searches--
		return true
	}
	_, found := d.way(m, func(wiring.Term) bool { return false })
	return found
}

// firstBar returns what the player lacks for the first door on its way to a mark, or
// for the thing there. It goes round the doors that need something hopeless.
func (d *detour) firstBar(m Mark, hopeless []wiring.Term) (missing wiring.Term, barred bool) {
	hopeful := func(t wiring.Term) bool { return !slices.Contains(hopeless, t) }
	if d.clear(m) {
		missing, barred = d.lacks(m)
		return missing, barred && hopeful(missing)
	}
	path, _ := d.way(m, hopeful)
	for _, c := range path {
		if missing, barred = d.needs(c); barred {
			d.bar = Mark{Cell: c, Set: true}
			break
		}
	}
	return missing, barred && hopeful(missing)
}

// fixture reports whether c is taken by what never moves, such as a lever that is set in a wall.
func (d *detour) fixture(c grid.Cell) bool {
	o := d.creatureAt(c)
	return o != nil && (o.npc != nil || o.thing != nil && o.Template != rules.Crate)
}

// way returns a shortest one to a mark, through the doors that are open or whose need is to be
// overlooked. If no doors would let one walk there, it supposes that any water can be leapt.
func (d *detour) way(m Mark, overlook func(wiring.Term) bool) ([]grid.Cell, bool) {
	d.searches--
	if d.searches < 0 {
		return nil, false
	}
	// Most cells have nothing on them. A bit for each, of a map that is folded to 64 by 64, spares looking them up.
	var placed [64]uint64
	for _, t := range d.placed {
		placed[t.Cell.Y&63] |= 1 << (t.Cell.X & 63)
	}
	search := func(ground func(grid.Terrain) bool, overlook func(wiring.Term) bool) ([]grid.Cell, bool) {
		return d.finder.Path(d.player.Cell, m.where(), func(c grid.Cell) bool {
			if passable := ground(d.Map.Grid.At(c)); !passable || placed[c.Y&63]>>(c.X&63)&1 == 0 {
				return passable
			}
			missing, barred := d.needs(c)
			return (!barred || overlook(missing)) && !d.fixture(c)
		}, searchCells)
	}
	if path, found := search(grid.Terrain.Walkable, overlook); found {
		return path, true
	}
	if _, onFoot := search(grid.Terrain.Walkable, func(wiring.Term) bool { return true }); onFoot {
		return nil, false
	}
	return search(grid.Terrain.Crossable, overlook)
}
