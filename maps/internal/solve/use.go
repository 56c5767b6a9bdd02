package solve

import (
	"slices"

	"github.com/cango/cango/internal/wiring"
)

// near reports whether the player can get to a thing.
func (v *visit) near(s site) bool { return v.onAny(s.from) }

func (v *visit) onAny(nodes []int) bool {
	return slices.ContainsFunc(nodes, func(n int) bool { return v.reached[n] })
}

// use does all that can be done where the player can get to.
func (v *visit) use() {
	v.hit = nil
	standing := map[*wiring.Entry]bool{}
	for _, s := range v.sites {
		if !v.game.work.spend(siteCost) {
			return
		}
		if s.Kind == wiring.Monster && !v.slay(s) && s.sure {
			standing[s.Entry] = true
		}
		if v.onAny(s.trade) {
			v.apply(&wiring.Effects{Gives: s.Sells}, anywhere)
		}
		for _, node := range s.from {
			if v.reached[node] {
				v.useFrom(s, node)
			}
		}
	}
	for _, s := range v.sites {
		if s.Kind == wiring.Monster && s.Signal != "" && !standing[s.Entry] && (s.sure || v.slay(s)) {
			v.set(wiring.Term{Name: s.Signal}, anywhere)
		}
	}
	for signal, plates := range v.plates {
		v.press(signal, plates)
	}
	for _, t := range v.Triggers {
		if v.holds(t.When, anywhere, nil) {
			v.apply(&t.Effects, anywhere)
		}
	}
}

func (v *visit) useFrom(s site, node int) {
	switch s.Kind {
	case wiring.Item:
		v.game.gain(has(s.Name))
	case wiring.Portal:
		if s.Entry == v.game.forced || v.holds(s.When, node, onto(s.Cell)) {
			v.leave(&s.Effects, node)
			v.descends = v.descends || s.Stair != ""
		}
	case wiring.Chest:
		v.do(opening(s), s, node)
	case wiring.NPC:
		v.game.met[[2]string{v.Name, s.Name}] = true
		v.Choices(s.Talk, func(c *wiring.Choice) bool { return v.do(choosing(c), s, node) })
	case wiring.Lever:
		if s.For > 0 && !v.game.company && !v.loops {
			v.setBriefly(s)
		} else {
			v.set(wiring.Term{Name: s.Signal}, node)
			v.set(wiring.Term{Name: s.Signal, Not: true}, node)
		}
	}
}

// slay reports whether a monster can be made to appear and be killed, and takes what it drops.
func (v *visit) slay(s site) bool {
	kind := v.game.rules.Monsters[s.Name]
	if kind == nil || !v.holds(s.When, anywhere, nil) || !v.inRange(s) {
		return false
	}
	v.game.slain[[2]string{v.Name, s.Name}] = true
	for _, phase := range kind.Phases {
		if phase.Sets != "" {
			v.set(wiring.Term{Name: phase.Sets}, anywhere)
			v.note(v.unruly, phase.Sets)
		}
	}
	for _, d := range kind.Drops {
		if d.Percent > 0 {
			v.game.gain(has(d.Item))
		}
	}
	return true
}

// inRange reports whether only water, or doors that can open, lie between the player and a thing.
func (v *visit) inRange(s site) bool {
	if v.near(s) {
		return true
	}
	air := v.air()
	if v.hit == nil {
		v.game.work.spend(len(air.cells) * termCost)
		v.hit = make([]bool, len(air.cells))
		var queue []int
		for n, reached := range v.reached {
			if above, known := air.nodeAt[v.ground.cells[n]]; reached && known {
				v.hit[above], queue = true, append(queue, above)
			}
		}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, to := range air.next[queue[0]] {
				if door := air.doors[to]; !v.hit[to] && (door == nil || v.holds(door.Needs(), anywhere, nil)) {
					v.hit[to], queue = true, append(queue, to)
				}
			}
		}
	}
	n, known := air.nodeAt[s.Cell]
	return known && v.hit[n]
}

func (v *visit) countCrates() (n int) {
	v.game.work.spend(len(v.crates))
	for _, crate := range v.crates {
		if v.near(crate) {
			n++
		}
	}
	return n
}

// press works out whether every plate of a signal can be held down, supposing that a crate can be pushed to any.
func (v *visit) press(signal string, plates []site) {
	if v.lasting[signal] {
		return
	}
	v.game.work.spend(len(plates) * termCost)
	all, forCrates, stays, laden := 0, 0, false, false
	var underfoot []site
	for _, plate := range plates {
		stays = stays || plate.Stays
		switch near := v.near(plate); {
		case !near && plate.Laden: // nobody takes its crate off
			laden = true
			continue
		case !near && plate.sure:
			return
		case near && !plate.ByCrate:
			underfoot = append(underfoot, plate)
		case plate.sure:
			forCrates++
		}
		if plate.sure {
			all++
		}
	}
	switch crates := v.countCrates(); {
	case crates < forCrates, crates == 0 && len(underfoot) == 0 && !laden:
	case crates >= all && (crates > 0 || laden), v.game.company, stays && crates+1 >= all:
		v.set(wiring.Term{Name: signal}, anywhere)
	case crates+1 >= all:
		for _, plate := range underfoot {
			v.setBriefly(plate)
		}
	}
}
