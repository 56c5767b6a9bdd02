package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// maxPasses of signals are followed at once. A longer chain, or a loop, goes on at the next tick.
const maxPasses = 16

// circuit is the state of a room's wiring. It does work only when something changes.
type circuit struct {
	signals map[string]*signal
	// things and installed hold all but the crates, which move.
	things            map[grid.Cell]*thing
	installed, crates []*thing
	groups            []*group
	// gated is set if there is a door or a portal that may bar the way, and camps if there is a camp.
	gated, camps bool

	// What is waiting: signals whose sources have changed, levers that will flip
	// back, doors that will shut, groups that will reset, and players to review, now or at the next tick.
	unsettled, timed []*signal
	ajar             []*thing
	disturbed        []*group
	reviews, overdue []*Player
	// moved is what has moved since the last settling, and actors those who are told of it.
	moved  []movement
	actors []*Player
}

// signal is a named channel. It is on while it is latched, or while all of its plates are down.
type signal struct {
	name                   string
	on, latched, unsettled bool
	// offAt is when a timed lever lets go, or 0.
	offAt   rules.Millis
	plates  []*thing
	readers []*reader
	group   *group
}

// reader is something on a cell that goes by signals.
type reader struct {
	cell   grid.Cell
	update func()
}

func (r *Room) signal(name string) *signal {
	if r.signals[name] == nil {
		r.signals[name] = &signal{name: name}
		r.signals[name].group = r.newGroup(r.signals[name])
	}
	return r.signals[name]
}

// listen has update called whenever a signal of a condition changes.
func (r *Room) listen(c wiring.Condition, cell grid.Cell, update func()) {
	one := &reader{cell, update}
	for _, t := range c {
		if t.Subject == wiring.Signal {
			s := r.signal(t.Name)
			s.readers = append(s.readers, one)
		}
	}
}

func (r *Room) latch(s *signal, on bool) {
	s.latched, s.offAt = on, 0
	r.unsettle(s)
}

func (r *Room) unsettle(s *signal) {
	if !s.unsettled {
		s.unsettled, r.unsettled = true, append(r.unsettled, s)
	}
}

func (r *Room) requestReview(p *Player) {
	p.markStale = true
	if !p.due {
		p.due, r.reviews = true, append(r.reviews, p)
	}
}

// settle lets all that has changed take effect: things in reading order, and then players in turn.
func (r *Room) settle() {
	for pass := 0; pass < maxPasses && len(r.unsettled)+len(r.reviews) > 0; pass++ {
		r.passSignals()
		reviews := r.reviews
		r.reviews = nil
		for _, p := range reviews {
			p.due = false
			if p.OnBoard && !p.Leaving && !p.building && p.State != rules.Dead {
				r.runTriggers(p)
				r.reviewQuests(p)
			}
		}
	}
	if len(r.moved)+len(r.actors) > 0 {
		r.tellWhatMoved()
	}
}

func (r *Room) passSignals() {
	signals, changed := r.unsettled, false
	r.unsettled = nil
	var readers []*reader
	for _, s := range signals {
		s.unsettled = false
		down := len(s.plates) > 0 && !slices.ContainsFunc(s.plates, func(t *thing) bool { return !t.pressed })
		s.latched = s.latched || down && slices.ContainsFunc(s.plates, func(t *thing) bool { return t.Stays })
		if on := s.latched || down; on != s.on {
			s.on, changed, readers = on, true, append(readers, s.readers...)
			r.disturb(s.group)
		}
	}
	slices.SortStableFunc(readers, func(a, b *reader) int { return wiring.ReadingOrder(a.cell, b.cell) })
	for _, one := range slices.Compact(readers) {
		one.update()
	}
	for i := 0; changed && i < len(r.players); i++ {
		r.requestReview(r.players[i])
	}
}

// updateCircuit does what the passing of time does.
func (r *Room) updateCircuit() {
	r.timed = slices.DeleteFunc(r.timed, func(s *signal) bool {
		if s.offAt != 0 && r.now >= s.offAt {
			r.latch(s, false)
		}
		return s.offAt == 0
	})
	r.ajar = slices.DeleteFunc(r.ajar, func(t *thing) bool {
		t.waiting = !r.tryToShut(t)
		return !t.waiting
	})
	for _, p := range r.overdue {
		r.requestReview(p)
	}
	r.overdue = nil
	if r.now%1000 == 0 {
		r.resetForgotten()
	}
}

// is reports whether the subject of a term is so. p may be nil if it is a signal.
func (r *Room) is(p *Player, t wiring.Term) bool {
	if t.Subject != wiring.Signal {
		return p.character.is(t, r.Rules)
	}
	s := r.signals[t.Name]
	return s != nil && s.on
}

func (r *Room) unmet(p *Player, c wiring.Condition) (wiring.Term, bool) {
	return c.Unmet(func(t wiring.Term) bool { return r.is(p, t) })
}

func (r *Room) holds(p *Player, c wiring.Condition) bool {
	_, unmet := r.unmet(p, c)
	return !unmet
}
