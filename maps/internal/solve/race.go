package solve

import (
	"container/heap"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// tick is how late the room may be to notice that a lever's time is up.
const tick rules.Millis = 100

// heat is a race from a timed lever to a door or a portal.
type heat struct{ lever, gate grid.Cell }

// outcome is how a heat ends. took is the least time of one that is too late, or 0 if that is by far.
type outcome struct {
	inTime bool
	took   rules.Millis
}

// runner is a player on the way from a lever, who is free to move again at a time.
type runner struct {
	cell      grid.Cell
	teleports int
	free      rules.Millis
	// soonest is a time before which it cannot be at the gate.
	soonest rules.Millis
}

type runners []runner

func (r runners) Len() int      { return len(r) }
func (r runners) Swap(i, j int) { r[i], r[j] = r[j], r[i] }
func (r *runners) Push(x any)   { *r = append(*r, x.(runner)) } // heap knows no other type

// Less puts first, of two that are as promising, the one that has come further.
func (r runners) Less(i, j int) bool {
	return r[i].soonest < r[j].soonest || r[i].soonest == r[j].soonest && r[i].free > r[j].free
}

func (r *runners) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}

// race finds out whether a player who pulls a lever can step onto a gate in time, with every door open.
func (p *plan) race(lever site, gate grid.Cell, work *budget) outcome {
	p.mu.Lock()
	defer p.mu.Unlock()
	result, known := p.races[heat{lever.Cell, gate}]
	if known {
		return result
	}
	deadline := rules.Millis(lever.For.Milliseconds()) + tick
	if len(p.crates) > 0 {
		deadline += p.gait.step // one that is pushed ahead gets there first, and holds the door
	}
	// Most levers leave time to walk, and that is far less work to show.
	result.inTime = p.quickest(lever.Cell, gate, gait{step: p.gait.step}, deadline, work) > 0
	if !result.inTime {
		result.took = p.quickest(lever.Cell, gate, p.gait, 2*deadline+5000, work)
		result.inTime = result.took > 0 && result.took < deadline
	}
	if !work.spent() {
		p.races[heat{lever.Cell, gate}] = result
	}
	return result
}

// quickest returns the least time from the pull of a lever to a move onto a gate, or 0 if that is not under a limit.
func (p *plan) quickest(lever, gate grid.Cell, g gait, limit rules.Millis, work *budget) (took rules.Millis) {
	var queue runners
	earliest := map[[3]int32]rules.Millis{}
	state := func(r runner) [3]int32 { return [3]int32{int32(r.cell.X), int32(r.cell.Y), int32(r.teleports)} }
	enter := func(r runner) {
		r.soonest = g.soonest(r, r.cell.Distance(gate))
		if before, reached := earliest[state(r)]; r.soonest < limit && (!reached || r.free < before) {
			earliest[state(r)] = r.free
			heap.Push(&queue, r)
		}
	}
	near := around(lever)
	for _, c := range near[1:] {
		if p.standable(c) {
			enter(runner{cell: c, free: g.step}) // the pull takes as long as a step
		}
		if c == gate {
			return g.step
		}
	}
	// passed holds, for each cell, a runner who has gone on from there. It spares the work on any that is later and has teleported more.
	passed := map[grid.Cell]runner{}
	for len(queue) > 0 && queue[0].soonest < limit && work.spend(raceCost+queue[0].cell.Distance(gate)) {
		r := heap.Pop(&queue).(runner)
		if before, reached := passed[r.cell]; reached && before.teleports <= r.teleports && before.free <= r.free {
			continue
		}
		passed[r.cell] = r
		p.moves(r, g, func(to runner, at rules.Millis) {
			if to.cell == gate && at < limit {
				took, limit = at, at
			}
			enter(to)
		})
	}
	return took
}

// soonest returns a time before which a runner cannot begin a move onto a cell at some distance.
func (g gait) soonest(r runner, distance int) rules.Millis {
	pace := g.step
	if g.jump > 0 {
		pace = min(pace, g.jump/2)
	}
	// The last move may be a jump, which counts from when it begins.
	left := max(distance-min(g.leap(), 2), 0)
	soonest := r.free + rules.Millis(left)*pace
	for n := 1; g.teleport > 1 && (n-1)*g.teleport < distance; n++ {
		ready := rules.Millis(r.teleports+n-1) * g.cooldown
		if ready >= soonest {
			break
		}
		// With n teleports, the last move is one of them, or a step or a jump.
		onFoot := min(rules.Millis(max(distance-n*g.teleport, 0))*pace, rules.Millis(max(left-n*g.teleport, 0))*pace+g.step)
		soonest = min(soonest, max(ready, r.free+rules.Millis(n-1)*g.step+onFoot))
	}
	return soonest
}

// moves calls visit with each place that one move leads to, and the time at which it gets there.
func (p *plan) moves(r runner, g gait, visit func(to runner, at rules.Millis)) {
	ready := max(r.free, rules.Millis(r.teleports)*g.cooldown)
	for _, d := range grid.Dirs() {
		for n := 1; n <= g.leap() && p.Grid.At(r.cell.Step(d, n)).Crossable(); n++ {
			to := r.cell.Step(d, n)
			if !p.standable(to) {
				continue
			}
			if n == 1 {
				visit(runner{cell: to, teleports: r.teleports, free: r.free + g.step}, r.free)
			}
			if n == 2 && g.jump > 0 {
				visit(runner{cell: to, teleports: r.teleports, free: r.free + g.jump}, r.free)
			}
			if n > 1 && n <= g.teleport {
				visit(runner{cell: to, teleports: r.teleports + 1, free: ready + g.step}, ready)
			}
		}
	}
}

// inOneMove reports whether a player who stands on a plate can be on a cell, or push a crate there, before the plate rises.
func (p *plan) inOneMove(plate, to grid.Cell) bool {
	leap := p.gait.leap()
	if len(p.crates) > 0 {
		leap = max(leap, 2)
	}
	_, found := p.landing(plate, plate.Toward(to), func(c grid.Cell) bool { return c == to }, leap)
	return found
}
