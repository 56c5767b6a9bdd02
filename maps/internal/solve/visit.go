package solve

import (
	"math/big"
	"slices"

	"github.com/cango/cango/internal/wiring"
)

// visit is all that can come of entering a room in one way, with its signals reset.
// Company has one visit to a room, since friends can come in by every way at once.
type visit struct {
	*plan
	game *game
	// number is its place among the game's visits, and due is set while it is among those that are.
	number int
	due    bool
	// glyph is the one beside which it arrives, or "".
	glyph   string
	reached []bool
	// route lists the same nodes, in the order in which they were reached.
	route []int
	// on and off hold, for each node, the tracked signals that may be so for a player there.
	on, off []big.Int
	// lasting signals can be on wherever the player is. brief ones are on only near these sources.
	lasting map[string]bool
	brief   map[string][]site
	// unruly signals have been set by a quest, and are no longer tracked.
	unruly map[string]bool
	// hit marks the nodes of the air graph that a blow can get to.
	hit   []bool
	exits []*visit
	// outs holds the nodes from which something takes the player away, and may hold anywhere.
	outs map[int]bool
	// descends is set if a stair can be taken, which is a way out though it leads to no room.
	descends bool
}

func (v *visit) enter(nodes []int) {
	for _, n := range nodes {
		v.mark(n)
		for _, bit := range v.tracked {
			v.off[n].SetBit(&v.off[n], bit, 1)
		}
	}
}

// review has the game look at the visit again.
func (v *visit) review() {
	if !v.due {
		v.due, v.game.due = true, append(v.game.due, v)
	}
}

func (v *visit) note(signals map[string]bool, name string) {
	if !signals[name] {
		signals[name] = true
		v.review()
	}
}

func (v *visit) mark(node int) {
	if !v.reached[node] {
		v.reached[node], v.route = true, append(v.route, node)
		v.review()
	}
}

func (v *visit) bit(signal string) (int, bool) {
	bit, tracked := v.tracked[signal]
	return bit, tracked && !v.game.company && !v.unruly[signal]
}

// anywhere stands for a node when it does not matter where the player is.
const anywhere = -1

// may reports whether a term can hold for a player on a node. at is nil if it does not matter where on it they are.
func (v *visit) may(t wiring.Term, node int, at *stance) bool {
	bit, tracked := v.bit(t.Name)
	switch {
	case t.Subject != wiring.Signal:
		return v.game.mayBe(t, v)
	case tracked && node != anywhere && t.Not:
		return v.off[node].Bit(bit) == 1
	case tracked && node != anywhere:
		return v.on[node].Bit(bit) == 1
	case t.Not || v.lasting[t.Name]:
		return true
	}
	return slices.ContainsFunc(v.brief[t.Name], func(s site) bool { return at == nil || v.game.work.spend(termCost) && v.inTime(s, at) })
}

func (v *visit) inTime(source site, at *stance) bool {
	switch {
	case source.Kind != wiring.Plate:
		return v.raceTo(source, at).inTime
	case at.by == wiring.Terrain:
		return v.inOneMove(source.Cell, at.cell)
	}
	return slices.Contains(at.cells(), source.Cell)
}

// raceTo returns the best outcome of the races from a lever to the cells of a stance.
func (v *visit) raceTo(lever site, at *stance) (best outcome) {
	for _, c := range at.cells() {
		if !v.standable(c) {
			continue
		}
		if o := v.race(lever, c, v.game.work); o.inTime {
			return o
		} else if o.took > 0 && (best.took == 0 || o.took < best.took) {
			best = o
		}
	}
	return best
}

// unmet returns a term of a condition that cannot hold along with the rest.
func (v *visit) unmet(c wiring.Condition, node int, at *stance) (wiring.Term, bool) {
	v.game.work.spend(len(c) * (len(c) + termCost))
	plates := 0
	for i, t := range c {
		if !t.Not && t.Subject == wiring.Signal && !slices.Contains(c[:i], t) {
			plates += v.weighed(t.Name)
		}
		if !v.may(t, node, at) || contradicts(c, t) || plates > 1 && !v.game.company && plates > v.countCrates()+1 {
			return t, true
		}
	}
	return wiring.Term{}, false
}

// contradicts reports whether a condition rules out one of its own terms.
func contradicts(c wiring.Condition, t wiring.Term) bool {
	return !t.Not && slices.ContainsFunc(c, func(o wiring.Term) bool {
		return o.Not && o.Subject == t.Subject && o.Name == t.Name && o.Level <= t.Level
	})
}

// weighed returns how many plates must be held down for a signal to be on. That is none if anything else can set it.
func (v *visit) weighed(signal string) (n int) {
	v.game.work.spend(len(v.plates[signal]))
	for _, plate := range v.plates[signal] {
		if plate.Stays || v.unruly[signal] || v.mixed[signal] {
			return 0
		} else if plate.sure && (!plate.Laden || v.near(plate)) {
			n++
		}
	}
	return n
}

func (v *visit) holds(c wiring.Condition, node int, at *stance) bool {
	_, unmet := v.unmet(c, node, at)
	return !unmet
}

// spread goes through every door that can be passed, until nothing more comes of that.
func (v *visit) spread() {
	g := v.ground
	var queue []int
	for n, reached := range v.reached {
		if reached {
			queue = append(queue, n)
		}
	}
	for ; len(queue) > 0 && v.game.work.spend(1+len(g.next[queue[0]])*(termCost+len(v.tracked)/16)); queue = queue[1:] {
		from := queue[0]
		for _, to := range g.next[from] {
			var known wiring.Condition
			if v.reached[to] && (len(v.tracked) == 0 || v.game.company) {
				continue
			}
			if door := g.doors[to]; door != nil && door != v.game.forced {
				known = door.Needs()
			}
			if v.holds(known, from, onto(g.cells[to])) && v.carry(from, to, known) {
				queue = append(queue, to)
			}
		}
	}
}

// carry takes a player from one node to another, with what is known to hold as they go. It reports whether that was news.
func (v *visit) carry(from, to int, known wiring.Condition) bool {
	news := !v.reached[to]
	v.mark(to)
	for i, states := range [...][]big.Int{v.on, v.off} {
		var carried big.Int
		carried.Set(&states[from])
		for _, t := range known {
			if bit, tracked := v.bit(t.Name); tracked && t.Subject == wiring.Signal && t.Not == (i == 0) {
				carried.SetBit(&carried, bit, 0)
			}
		}
		if carried.Or(&carried, &states[to]).Cmp(&states[to]) != 0 {
			states[to].Set(&carried)
			news = true
			v.review()
		}
	}
	return news
}

// set notes that a player on a node can turn a signal on, or off.
func (v *visit) set(t wiring.Term, node int) {
	if bit, tracked := v.bit(t.Name); tracked && node != anywhere {
		state := &v.on[node]
		if t.Not {
			state = &v.off[node]
		}
		if state.Bit(bit) == 0 {
			state.SetBit(state, bit, 1)
			v.review()
		}
	}
	if !t.Not {
		v.note(v.lasting, t.Name)
	}
}

func (v *visit) setBriefly(s site) {
	v.game.work.spend(len(v.brief[s.Signal]))
	if !slices.ContainsFunc(v.brief[s.Signal], func(o site) bool { return o.Cell == s.Cell }) {
		v.brief[s.Signal] = append(v.brief[s.Signal], s)
		v.review()
	}
}

// apply lets effects happen to a player on a node, and reports whether they can.
func (v *visit) apply(e *wiring.Effects, node int) bool {
	v.game.work.spend((1 + len(e.Takes) + len(e.Gives) + len(e.Sets)) * termCost)
	if slices.ContainsFunc(e.Takes, func(item string) bool { return !v.game.mayBe(has(item), v) }) {
		return false
	}
	for _, item := range e.Gives {
		v.game.gain(has(item))
	}
	for _, t := range e.Sets {
		if t.Subject == wiring.Signal {
			v.set(t, node)
		} else if !t.Not {
			v.game.gain(t)
		}
	}
	if e.Portal != "" {
		v.leave(e, node)
	}
	return true
}

func (v *visit) leave(e *wiring.Effects, node int) {
	v.outs[node] = true
	if e.Portal != v.Name {
		if next := v.game.visit(e.Portal, e.At); next != nil && !slices.Contains(v.exits, next) {
			v.exits = append(v.exits, next)
		}
		return
	}
	for _, to := range v.arrivals(e.At) { // with the signals as they are
		if !v.game.work.spend(len(v.reached)) {
			return
		}
		for from, reached := range v.reached {
			if reached && (from == node || node == anywhere) {
				v.carry(from, to, nil)
			}
		}
	}
}
