package solve

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// findShutIns reports the doors that shut behind a lone player, where there is no other way out.
func (s *Solution) findShutIns(alone *game) {
	excused, told := s.roomsAtFault(), map[*wiring.Entry]bool{}
	for _, v := range alone.visits {
		if excused[v.Name] || v.outs[anywhere] || alone.work.spent() {
			continue
		}
		for _, f := range v.shutIns() {
			if door := v.At(f.Cell); !told[door] {
				told[door], s.Findings = true, append(s.Findings, f)
			}
		}
	}
}

// plight is a player on a node, once every timed lever has flipped back. stuck is a signal that is on for good, or "".
type plight struct {
	node  int
	stuck string
}

// escape is the search for a way out of the plights of one visit.
type escape struct {
	*visit
	// safe holds the nodes that are known to have one, and sources the brief ones that are worked from each node.
	safe    map[int]bool
	sources map[int][]site
}

// move is from a node to the next.
type move struct{ from, to int }

func (v *visit) shutIns() (found []Finding) {
	plights := v.plights()
	if len(plights) == 0 {
		return nil
	}
	e := escape{v, map[int]bool{}, map[int][]site{}}
	home := v.arrivals(v.glyph)
	if v.Name == v.game.first {
		home = append(home, v.arrivals("")...)
	}
	for _, n := range home {
		e.safe[n] = true
	}
	all := v.brief
	defer func() { v.brief = all }()
	for _, sources := range all {
		for _, s := range sources {
			for _, n := range s.from {
				e.sources[n] = append(e.sources[n], s)
			}
		}
	}
	for _, p := range plights {
		barred, out := e.flee(p)
		if out {
			e.safe[p.node] = true
		} else if len(barred) > 0 {
			found = append(found, v.shutIn(barred[0]))
		}
	}
	return found
}

// plights returns those that a door may leave a player in. The nodes that were reached last come first,
// since in a row of gates that leads out, each then has only one to pass to a node that is known to be safe.
func (v *visit) plights() (all []plight) {
	for _, n := range slices.Backward(v.route) {
		if len(v.brief) > 0 && v.ground.doors[n] == nil {
			all = append(all, plight{node: n})
		}
	}
	for _, s := range v.sites {
		for _, signal := range v.setForGood(s) {
			for _, n := range s.from {
				if v.reached[n] && v.ground.doors[n] == nil {
					all = append(all, plight{n, signal})
				}
			}
		}
	}
	return all
}

// setForGood returns the signals that shut a door, that a thing turns on, and that nothing turns off.
func (v *visit) setForGood(s site) (signals []string) {
	if len(v.slams) == 0 {
		return nil
	}
	if s.Kind == wiring.Plate && s.Stays && !s.ByCrate && len(v.plates[s.Signal]) == 1 {
		signals = append(signals, s.Signal)
	}
	for _, d := range v.deeds(s) {
		for _, t := range d.Sets {
			if v.game.did[d.key] && t.Subject == wiring.Signal && !t.Not {
				signals = append(signals, t.Name)
			}
		}
	}
	return slices.DeleteFunc(signals, func(name string) bool { return !v.slams[name] || v.unruly[name] })
}

// flee reports whether a plight has a way out. If not, it returns the moves onto the doors that were open on the way in.
func (e escape) flee(p plight) (barred []move, out bool) {
	e.brief = map[string][]site{} // only those that can be reached from here
	seen, queue := map[int]bool{p.node: true}, []int{p.node}
	try := func(m move) (settled bool) {
		if !seen[m.to] && e.opens(m, p.stuck) {
			seen[m.to], queue = true, append(queue, m.to)
		}
		return seen[m.to]
	}
	for len(queue) > 0 {
		n := queue[0]
		queue = queue[1:]
		if e.safe[n] || e.outs[n] || !e.game.work.spend(siteCost+len(e.ground.next[n])*termCost) {
			return nil, true
		}
		for _, s := range e.sources[n] {
			e.brief[s.Signal] = append(e.brief[s.Signal], s)
		}
		for _, to := range e.ground.next[n] {
			barred = append(barred, move{n, to})
		}
		if len(queue) == 0 {
			barred = slices.DeleteFunc(barred, try)
		}
	}
	return slices.DeleteFunc(barred, func(m move) bool {
		return !e.reached[m.to] || !slices.ContainsFunc(e.ground.next[m.to], func(n int) bool { return e.reached[n] && !seen[n] })
	}), false
}

func (e escape) opens(m move, stuck string) bool {
	door := e.ground.doors[m.to]
	return door == nil || !slices.Contains(door.When, wiring.Term{Name: stuck, Not: true}) && e.holds(door.Needs(), m.from, onto(e.ground.cells[m.to]))
}

func (v *visit) shutIn(m move) Finding {
	door, inside := wiring.Thing{Cell: v.ground.cells[m.to], Entry: v.ground.doors[m.to]}, v.ground.cells[m.from]
	for _, d := range grid.Dirs() {
		if c, found := v.landing(door.Cell, d, v.standable, v.gait.leap()); found && v.ground.nodeAt[c] == m.from {
			inside = c
		}
	}
	return Finding{Room: v.Name, Cell: door.Cell, Code: DeadEnd, Text: fmt.Sprintf(
		"%s can shut a lone player in: from %v, nothing opens it again and nothing else leads out; add a lever on this side, or a portal", name(door), inside)}
}
