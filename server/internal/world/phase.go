package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// guardPercent of a blow gets through to a monster that is guarded, and it regains mendPercent of its HP each second.
const guardPercent, mendPercent = 10, 1

// phase returns the one that m is in, or nil.
func (m *monster) phase() *rules.Phase {
	if m.phases == 0 {
		return nil
	}
	return &m.den.kind.Phases[m.phases-1]
}

// attacks returns those that m has now.
func (m *monster) attacks() []rules.AttackKind {
	for _, phase := range slices.Backward(m.den.kind.Phases[:m.phases]) {
		if len(phase.Attacks) > 0 {
			return phase.Attacks
		}
	}
	return m.den.kind.Attacks
}

// ready starts the cooldowns of m's attacks afresh.
func (r *Room) ready(m *monster) {
	m.readyAt = m.readyAt[:0]
	for _, attack := range m.attacks() {
		m.readyAt = append(m.readyAt, r.now+attack.Delay)
	}
}

// updatePhase begins the next that is due, and keeps the signals and the guard of those begun.
func (r *Room) updatePhase(m *monster) {
	all := m.den.kind.Phases
	if m.mood == chasing && m.phases < len(all) && m.HP <= rules.Scale(m.MaxHP, all[m.phases].Below) {
		m.phases++
		r.beginPhase(m)
	}
	for _, phase := range all[:m.phases] {
		if phase.Sets != "" && !r.signal(phase.Sets).latched {
			r.latch(r.signal(phase.Sets), true)
		}
	}
	if m.Statuses.Has(rules.Guarded) && r.now%1000 == 0 {
		r.heal(&m.Object, rules.Scale(m.MaxHP, mendPercent))
	}
	r.updateGuard(m)
}

// updateGuard has m, which may be nil, guarded unless the signals of its phase expose it.
func (r *Room) updateGuard(m *monster) {
	if m == nil || m.State == rules.Dead {
		return
	}
	switch guarded := m.phases > 0 && !r.holds(nil, m.phase().Exposed); {
	case guarded == m.Statuses.Has(rules.Guarded):
		return
	case guarded:
		r.impose(&m.Object, rules.Guarded, forEver)
	default:
		r.cure(&m.Object, rules.Guarded)
	}
	r.noteMoved(m.Cell, m.Name, m.Statuses.Has(rules.Guarded), "is guarded again", "drops its guard")
	for _, p := range r.players {
		p.markStale = true
	}
}

func (r *Room) beginPhase(m *monster) {
	phase := m.phase()
	r.ready(m)
	r.reissue(&m.Object)
	r.tellFighters(m, phase.Says)
	for i := range phase.Do {
		r.performShown(blow{by: &m.Object, kind: &phase.Do[i], damage: m.Damage}, m.centre(), m.target.Cell, &m.target.Object)
	}
}

func (o *Object) centre() grid.Cell { return grid.Cell{X: o.Cell.X + o.Size/2, Y: o.Cell.Y + o.Size/2} }

// endFight takes away all that m's fight has brought: its summons, its ground if it is a chief, and its signals.
func (r *Room) endFight(m *monster) {
	for i := 0; m.summoner && i < len(r.monsters); i++ {
		if servant := r.monsters[i]; servant.den.master == m && servant.State != rules.Dead {
			r.vanquish(servant)
		}
	}
	if m.steadfast() {
		r.clearHazards(func(h *hazard) bool { return h.blow.by == &m.Object })
	}
	if m.phases > 0 {
		m.phases = 0
		r.ready(m)
		r.cure(&m.Object, rules.Guarded)
		r.reissue(&m.Object)
		r.ended = append(r.ended, m.den)
	}
}

// phaseTerms returns the signals that a den's monster sets or goes by as it fights.
func (d *den) phaseTerms() (terms []wiring.Term) {
	for _, phase := range d.kind.Phases {
		terms = append(append(terms, phase.Exposed...), wiring.Term{Name: phase.Sets})
	}
	return terms
}

// undoPhases turns off the signals of the fights that have ended, and takes away or brings back the monsters that go by them.
func (r *Room) undoPhases() {
	for _, d := range r.ended {
		terms := d.phaseTerms()
		for _, t := range terms {
			if t.Name != "" {
				r.latch(r.signal(t.Name), false)
			}
		}
		r.passSignals()
		for _, helper := range r.dens {
			if slices.ContainsFunc(helper.When, func(t wiring.Term) bool { return slices.Contains(terms, t) }) {
				r.resetDen(helper)
			}
		}
	}
	r.ended = nil
}

// tellFighters tells something to those who are near a monster.
func (r *Room) tellFighters(m *monster, text string) {
	for _, p := range r.players {
		if reach := m.den.kind.Leash; text != "" && p.Cell.Within(m.Cell, reach, reach) {
			r.proclaim(p, text)
		}
	}
}
