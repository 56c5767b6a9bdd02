package solve

import (
	"container/heap"
	"maps"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// tick is how late the room may be to notice that a lever's time is up.
const tick rules.Millis = 100

// runner is a player on the way from a lever, who is free to move again at a time.
type runner struct {
	cell      grid.Cell
	teleports int
	free      rules.Millis
}

type runners []runner

func (r runners) Len() int           { return len(r) }
func (r runners) Less(i, j int) bool { return r[i].free < r[j].free }
func (r runners) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *runners) Push(x any)        { *r = append(*r, x.(runner)) } // heap knows no other type

func (r *runners) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}

// race returns the least time from the pull of a lever to a step onto each door or
// portal that reads its signal, with every door open. It leaves out those that take far too long.
func (p *plan) race(lever site, work *budget) map[grid.Cell]rules.Millis {
	p.mu.Lock()
	defer p.mu.Unlock()
	if times, known := p.races[lever.Cell]; known {
		return times
	}
	times, targets := map[grid.Cell]rules.Millis{}, map[grid.Cell]bool{}
	for _, t := range p.Things {
		if (t.Kind == wiring.Door || t.Kind == wiring.Portal) && slices.Contains(t.When, wiring.Term{Name: lever.Signal}) {
			targets[t.Cell] = true
		}
	}
	work.spend(len(p.Things))
	var queue runners
	near := around(lever.Cell)
	for _, c := range near[1:] {
		if p.standable(c) {
			queue = append(queue, runner{cell: c, free: p.gait.step}) // the pull takes as long as a step
		}
	}
	// fewest holds the fewest teleports with which each cell has been reached so far, and so sooner.
	fewest, limit := map[grid.Cell]int{}, 2*rules.Millis(lever.For.Milliseconds())+5000
	for len(queue) > 0 && len(targets) > 0 && queue[0].free <= limit && work.spend(raceCost) {
		r := heap.Pop(&queue).(runner)
		if before, reached := fewest[r.cell]; reached && before <= r.teleports {
			continue
		}
		fewest[r.cell] = r.teleports
		p.moves(r, func(to runner, at rules.Millis) {
			if best, known := times[to.cell]; targets[to.cell] && (!known || at < best) {
				times[to.cell] = at
				if len(times) == len(targets) { // a runner who is later than all of these cannot better them
					limit = slices.Max(slices.Collect(maps.Values(times)))
				}
			}
			if before, reached := fewest[to.cell]; !reached || before > to.teleports {
				heap.Push(&queue, to)
			}
		})
	}
	if !work.spent() {
		p.races[lever.Cell] = times
	}
	return times
}

// moves calls visit with each place that one move leads to, and the time at which it gets there.
func (p *plan) moves(r runner, visit func(to runner, at rules.Millis)) {
	ready := max(r.free, rules.Millis(r.teleports)*p.gait.cooldown)
	for _, d := range grid.Dirs() {
		for n := 1; n <= p.gait.leap() && p.Grid.At(r.cell.Step(d, n)).Crossable(); n++ {
			to := r.cell.Step(d, n)
			if !p.standable(to) {
				continue
			}
			if n == 1 {
				visit(runner{to, r.teleports, r.free + p.gait.step}, r.free)
			}
			if n == 2 && p.gait.jump > 0 {
				visit(runner{to, r.teleports, r.free + p.gait.jump}, r.free)
			}
			if n > 1 && n <= p.gait.teleport {
				visit(runner{to, r.teleports + 1, ready + p.gait.step}, ready)
			}
		}
	}
}

// inOneMove reports whether a player who stands on a plate can be on a cell before the plate rises.
func (p *plan) inOneMove(plate, to grid.Cell) bool {
	_, found := p.landing(plate, plate.Toward(to), func(c grid.Cell) bool { return c == to }, p.gait.leap())
	return found
}
