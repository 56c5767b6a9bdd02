package solve

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Cache keeps what has been worked out from a map's cells. It is safe for concurrent use.
type Cache struct{ plan atomic.Pointer[plan] }

// gait is how a player moves in a room. jump and teleport are 0 where they are forbidden.
type gait struct {
	step, jump, cooldown rules.Millis
	teleport             int
}

// leap returns the most cells that one move covers.
func (g gait) leap() int {
	if g.jump > 0 {
		return max(g.teleport, 2)
	}
	return max(g.teleport, 1)
}

// plan is a room as a graph. Its nodes are its doors, and the zones between them, in which one moves freely.
type plan struct {
	*Room
	gait  gait
	fixed reach.Set
	// ground is for feet. air is for shots and monsters' blows, which cross any water.
	ground *graph
	air    func() *graph
	sites  []site
	plates map[string][]site
	crates []site
	// tracked numbers the signals that a lone player changes only by being at their
	// sources, and that some door needs off. Their states are followed from node to node.
	tracked map[string]int
	// mixed holds the signals that something other than plates can set.
	mixed map[string]bool
	// loops is set if something leads from the room into itself.
	loops bool

	mu    sync.Mutex
	races map[grid.Cell]map[grid.Cell]rules.Millis
}

// site is a thing, and the nodes from which it can be used.
type site struct {
	wiring.Thing
	sure bool
	from []int
}

type graph struct {
	// nodeAt is for doors, for the cells at and beside things, and for arrivals.
	nodeAt map[grid.Cell]int
	// cells holds one cell of each node, and doors its entry if it is a door.
	cells []grid.Cell
	doors []*wiring.Entry
	next  [][]int
}

func planOf(room *Room, tuning *rules.Rules) *plan {
	g := gait{tuning.Player.Speed.Step(), tuning.Player.Jump, tuning.Player.TeleportCooldown, tuning.Player.TeleportCells}
	if room.NoJump {
		g.jump = 0
	}
	if room.NoTeleport {
		g.teleport = 0
	}
	cache := cmp.Or(room.Cache, new(Cache))
	if p := cache.plan.Load(); p != nil && p.gait == g && p.Start == room.Start && p.Scatter == room.Scatter {
		return p
	}
	p := &plan{
		Room: room, gait: g, fixed: reach.NewSet(room.Grid),
		plates: map[string][]site{}, races: map[grid.Cell]map[grid.Cell]rules.Millis{}, loops: slices.Contains(room.Destinations(), room.Name),
	}
	for _, t := range room.Things {
		if t.Kind.Fixed() && room.Grid.Contains(t.Cell) {
			p.fixed.Add(t.Cell)
		}
	}
	p.ground = p.layOut(p.standable, g.leap())
	p.air = sync.OnceValue(func() *graph { return p.layOut(func(c grid.Cell) bool { return room.Grid.At(c).Crossable() }, 1) })
	p.listSites()
	p.track()
	cache.plan.Store(p)
	return p
}

func (p *plan) standable(c grid.Cell) bool { return p.Grid.Walkable(c) && !p.fixed.Has(c) }

// around returns a cell and those beside it.
func around(c grid.Cell) [5]grid.Cell {
	return [...]grid.Cell{c, c.Step(grid.Up, 1), c.Step(grid.Down, 1), c.Step(grid.Left, 1), c.Step(grid.Right, 1)}
}

// landing returns the first cell that holds, within a leap from c. A leap can
// end short of its length, against a monster or a friend, so the first is enough.
func (p *plan) landing(c grid.Cell, d grid.Dir, holds func(grid.Cell) bool, leap int) (grid.Cell, bool) {
	for n := 1; n <= leap && p.Grid.At(c.Step(d, n)).Crossable(); n++ {
		if to := c.Step(d, n); holds(to) {
			return to, true
		}
	}
	return c, false
}

// layOut floods only the zones that matter, and takes two bits for each cell.
func (p *plan) layOut(holds func(grid.Cell) bool, leap int) *graph {
	g := &graph{nodeAt: map[grid.Cell]int{}}
	seen, wanted := reach.NewSet(p.Grid), reach.NewSet(p.Grid)
	var seeds []grid.Cell
	want := func(c grid.Cell) {
		if holds(c) && !wanted.Has(c) {
			wanted.Add(c)
			seeds = append(seeds, c)
		}
	}
	add := func(c grid.Cell, door *wiring.Entry) {
		seen.Add(c)
		g.nodeAt[c], g.cells, g.doors, g.next = len(g.cells), append(g.cells, c), append(g.doors, door), append(g.next, nil)
	}
	marks := append(slices.SortedFunc(maps.Values(p.Glyphs), wiring.ReadingOrder), p.Start)
	for _, t := range p.Things {
		marks = append(marks, t.Cell)
		if t.Kind == wiring.Door {
			add(t.Cell, t.Entry)
		}
	}
	doors := len(g.cells)
	for _, c := range marks {
		for _, near := range around(c) {
			want(near)
		}
	}
	for _, door := range g.cells {
		for _, d := range grid.Dirs() {
			to, _ := p.landing(door, d, holds, leap)
			want(to)
		}
	}
	for _, seed := range seeds {
		if seen.Has(seed) {
			continue
		}
		add(seed, nil)
		for edge := []grid.Cell{seed}; len(edge) > 0; {
			c := edge[0]
			edge = edge[1:]
			if wanted.Has(c) {
				g.nodeAt[c] = len(g.cells) - 1
			}
			for _, d := range grid.Dirs() {
				if to, _ := p.landing(c, d, holds, leap); !seen.Has(to) {
					seen.Add(to)
					edge = append(edge, to)
				}
			}
		}
	}
	for door := range doors {
		for _, d := range grid.Dirs() {
			if to, found := p.landing(g.cells[door], d, holds, leap); found {
				other := g.nodeAt[to]
				g.next[door] = append(g.next[door], other)
				if other >= doors {
					g.next[other] = append(g.next[other], door)
				}
			}
		}
	}
	return g
}

// nodes returns those of some cells.
func (g *graph) nodes(cells ...grid.Cell) (found []int) {
	for _, c := range cells {
		if n, known := g.nodeAt[c]; known && !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	return found
}

// listSites keeps one of those things that are alike and in one zone, unless their number or place matters.
func (p *plan) listSites() {
	type likeness struct {
		entry *wiring.Entry
		node  int
	}
	met := map[likeness]bool{}
	for t, sure := range p.Possible() {
		s := site{Thing: t, sure: sure, from: p.ground.nodes(t.Cell)}
		if t.Kind.Fixed() {
			near := around(t.Cell)
			s.from = p.ground.nodes(near[1:]...)
		}
		if t.Kind == wiring.Crate || t.Laden {
			p.crates = append(p.crates, s)
		}
		switch t.Kind {
		case wiring.Plate:
			p.plates[t.Signal] = append(p.plates[t.Signal], s)
		case wiring.Monster, wiring.Item, wiring.Portal:
			if len(s.from) == 1 && sure && (t.Kind != wiring.Portal || t.When == nil) {
				if met[likeness{t.Entry, s.from[0]}] {
					continue
				}
				met[likeness{t.Entry, s.from[0]}] = true
			}
		case wiring.NPC, wiring.Lever, wiring.Chest:
		default:
			continue
		}
		p.sites = append(p.sites, s)
	}
}

func (p *plan) track() {
	restless := map[string]bool{}
	p.mixed = map[string]bool{}
	for e := range p.AllEffects() {
		for _, set := range e.Sets {
			p.mixed[set.Name] = true
		}
	}
	for _, s := range p.sites {
		if s.Kind != wiring.Plate {
			p.mixed[s.Signal] = true
		}
		if s.Signal != "" && (s.Kind != wiring.Lever || s.For > 0) {
			restless[s.Signal] = true
		}
	}
	for _, t := range p.Triggers {
		for _, set := range t.Sets {
			restless[set.Name] = true
		}
	}
	p.tracked = map[string]int{}
	for _, door := range p.ground.doors {
		if door == nil {
			break // the doors come first
		}
		for _, t := range door.When {
			if _, known := p.tracked[t.Name]; t.Not && !known && !restless[t.Name] {
				p.tracked[t.Name] = len(p.tracked)
			}
		}
	}
}

// arrivals returns the nodes on which those may find themselves who come in beside a glyph, or at the start.
func (p *plan) arrivals(glyph string) []int {
	r, _ := utf8.DecodeRuneInString(glyph)
	if c, drawn := p.Glyphs[r]; drawn && glyph != "" {
		near := around(c)
		// A door is shut to those who arrive, so they are not put in one.
		found := slices.DeleteFunc(p.ground.nodes(near[:]...), func(n int) bool { return p.ground.doors[n] != nil })
		if len(found) > 0 {
			return found
		}
	}
	if p.Scatter {
		return p.ground.nodes(p.ground.cells...)
	}
	return p.ground.nodes(p.Start)
}
