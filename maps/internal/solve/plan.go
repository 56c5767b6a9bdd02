package solve

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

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
	// slams holds the signals that shut a door, and that nothing in the room turns off.
	slams map[string]bool
	// loops is set if something leads from the room into itself.
	loops bool

	mu    sync.Mutex
	races map[heat]outcome
}

// site is a thing, and the nodes from which it can be used.
type site struct {
	wiring.Thing
	sure bool
	from []int
	// trade holds those from which a merchant's wares can be bought, which is through walls too.
	trade []int
}

func newPlan(room *Room, tuning *rules.Rules) *plan {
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
		plates: map[string][]site{}, races: map[heat]outcome{}, loops: slices.Contains(room.Destinations(), room.Name),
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
	p.findSlams()
	cache.plan.Store(p)
	return p
}

func (p *plan) standable(c grid.Cell) bool { return p.Grid.Walkable(c) && !p.fixed.Has(c) }

// tradeCells returns those from which a thing's wares can be bought.
func tradeCells(t wiring.Thing) []grid.Cell {
	if len(t.Sells) == 0 {
		return nil
	}
	corner := grid.Cell{X: t.Cell.X - rules.TradeReach, Y: t.Cell.Y - rules.TradeReach}
	return slices.Collect(rules.Footprint(corner, 2*rules.TradeReach+1))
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
		s.trade = p.ground.nodes(tradeCells(t)...)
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

func (p *plan) findSlams() {
	p.slams = map[string]bool{}
	for _, t := range p.Things {
		for _, term := range t.When {
			if t.Kind == wiring.Door && term.Not {
				p.slams[term.Name] = true
			}
		}
	}
	for _, s := range p.sites {
		if s.Kind == wiring.Lever {
			delete(p.slams, s.Signal)
		}
	}
	for e := range p.AllEffects() {
		for _, t := range e.Sets {
			if t.Subject == wiring.Signal && t.Not {
				delete(p.slams, t.Name)
			}
		}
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
	if len(p.crates) > 0 {
		return // one can wedge a door open, whatever its signals do after that
	}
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
