package sim

import (
	"math"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/proto"
)

// stride is a step, a jump or a teleport.
type stride struct {
	action   rules.Action
	from, to grid.Cell
}

// travel takes one stride toward the side of a cell, and then into it if it holds something.
func (h *hero) travel(to grid.Cell) {
	here := h.Me.Body.Cell
	if here.Distance(to) == 1 && !h.free(to) {
		h.idleUntil = h.sim.now + bumpPause
		h.try(rules.Step, here.Toward(to))
		return
	}
	if here.Distance(to) <= 1 && h.wired().At(to).Kind == wiring.Plate {
		if here != to {
			h.try(rules.Step, here.Toward(to))
		}
		return
	}
	if len(h.way) > 0 && h.way[0].to == here {
		h.way = h.way[1:]
	}
	if to != h.destination || len(h.way) == 0 || h.way[0].from != here || !h.free(h.way[0].to) {
		h.destination = to
		h.way = h.findWay(math.MaxInt, nil, func(c grid.Cell) bool { return c.Distance(to) == 1 })
	}
	if len(h.way) > 1 && h.inTheWay(h.way[0]) { // go round if there is room, since nobody is swapped onto a trap
		if round := h.findWay(detour, nil, func(c grid.Cell) bool { return c == h.way[1].to }); round != nil {
			h.way = append(round, h.way[2:]...)
		}
	}
	h.advance(h.way)
}

// detour is the most strides that a hero takes to pass a friend without trading places.
const detour = 4

// advance tries the first stride of a way, unless that leads into danger, and reports whether there is one.
func (h *hero) advance(way []stride) bool {
	if len(way) > 0 && (slices.Contains(h.red, way[0].from) || !slices.Contains(h.red, way[0].to)) {
		next := way[0]
		switch dir := next.from.Toward(next.to); {
		case h.inTheWay(next) && h.sim.oneIn(3): // not always, or two would trade back and forth
			h.Do(rules.Intent{Action: rules.Step, Dir: dir, Swap: true}, h.now())
		case h.inTheWay(next) && h.floor != nil && h.roomy(next.to.Step(dir, 1)): // among traps there is no trading
			h.try(rules.Jump, dir)
		default:
			h.try(next.action, dir)
		}
	}
	return len(way) > 0
}

// findWay returns the fewest strides, up to a limit, that end on a cell that
// suits. It keeps off portals and the cells to shun.
func (h *hero) findWay(limit int, shun []grid.Cell, suits func(grid.Cell) bool) []stride {
	start := h.Me.Body.Cell
	if suits(start) {
		return nil
	}
	reached := map[grid.Cell]stride{start: {}}
	for front := []grid.Cell{start}; len(front) > 0 && limit > 0; limit-- {
		var next []grid.Cell
		for _, c := range front {
			for _, d := range grid.Dirs() {
				s := h.strideFrom(c, d)
				if _, known := reached[s.to]; known || !h.free(s.to) && (limit <= fightSearch || !h.inTheWay(s)) || slices.Contains(shun, s.to) {
					continue
				}
				if reached[s.to], next = s, append(next, s.to); !suits(s.to) {
					continue
				}
				way := []stride{s}
				for ; s.from != start; way = append(way, s) {
					s = reached[s.from]
				}
				slices.Reverse(way)
				return way
			}
		}
		front = next
	}
	return nil
}

// strideFrom returns a step, or a leap if water or lava lies ahead. The story's private rooms can all be walked.
func (h *hero) strideFrom(c grid.Cell, d grid.Dir) stride {
	terrain := h.Board()
	switch ahead := terrain.At(c.Step(d, 1)); {
	case h.floor != nil && c == h.Me.Body.Cell && h.wired().At(c.Step(d, 1)).Kind.Fixed() && !h.roomy(c): // out of a nook
		return stride{rules.Jump, c, c.Step(d, 2)}
	case ahead.Walkable() || !ahead.Crossable() || h.floor == nil && h.wired().Private:
		return stride{rules.Step, c, c.Step(d, 1)}
	case terrain.Walkable(c.Step(d, 2)):
		return stride{rules.Jump, c, c.Step(d, 2)}
	}
	s := stride{rules.Teleport, c, c}
	for _, over := range rules.Line(terrain, c, d, h.Me.Kit.TeleportCells) {
		if h.free(over) {
			s.to = over
		}
	}
	return s
}

// free reports whether a cell can be walked into. The map that its client has shows a hidden door as a wall.
func (h *hero) free(c grid.Cell) bool {
	return (h.Map.Grid.Walkable(c) || h.floor != nil && h.floor.Grid.Walkable(c)) && !h.barred[spot{h.Room, c}] && h.CreatureAt(c) == nil &&
		!slices.ContainsFunc(h.Map.Exits, func(e wire.Exit) bool { return e.Cell == c })
}

// roomy reports whether a cell is free, and can be left on foot.
func (h *hero) roomy(c grid.Cell) bool {
	dirs := grid.Dirs()
	return h.free(c) && slices.ContainsFunc(dirs[:], func(d grid.Dir) bool { return h.free(c.Step(d, 1)) })
}

// spot is a cell of a room.
type spot struct {
	room string
	cell grid.Cell
}

func (h *hero) hasKey() bool {
	return slices.ContainsFunc(h.Me.Sheet.GetItems(), func(item *proto.ItemInfo) bool { return rules.Template(item.GetTemplateId()) == rules.Key })
}

// noteDoors remembers those in view that will not open to the hero.
func (h *hero) noteDoors() {
	hasKey := h.hasKey()
	if marker, _ := h.GoalCell(); marker != h.marker {
		h.marker, h.movedOnAt = marker, h.sim.now
		clear(h.barred) // something has been done, which may have opened one
		h.barDoorsOfMarker()
	}
	for _, o := range h.Objects() {
		if o.Template == rules.Gate || o.Template == rules.LockedDoor {
			h.barred[spot{h.Room, o.Cell}] = !o.On && (o.Template == rules.Gate || !hasKey)
		}
	}
}

// barDoorsOfMarker notes that the doors which a marked lever opens are no way to that lever.
func (h *hero) barDoorsOfMarker() {
	wired := h.wired()
	lever := wired.At(h.marker)
	for _, thing := range wired.Things {
		if lever.Kind == wiring.Lever && thing.Kind == wiring.Door && len(thing.When) == 1 && !thing.When[0].Not && thing.When[0].Name == lever.Signal {
			h.barred[spot{h.Room, thing.Cell}] = true
		}
	}
}
