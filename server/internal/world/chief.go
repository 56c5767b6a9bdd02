package world

import "github.com/cango/cango/internal/rules"

// Chief is what is shown of a steadfast monster's fight.
type Chief struct {
	Phases []rules.Phase
	Hint   string
}

// Chief returns that of o, if it is a steadfast monster.
func (o *Object) Chief() (c Chief, is bool) {
	if !o.steadfast() {
		return c, false
	}
	m := o.monster
	c.Phases = m.den.kind.Phases
	if phase := m.phase(); phase != nil && (phase.Exposed == nil || m.Statuses.Has(rules.Guarded)) {
		c.Hint = phase.Hint
	}
	return c, true
}

func (o *Object) steadfast() bool { return o.monster != nil && o.monster.den.kind.Steadfast }

// fighterPatience is how long after their last blow someone still counts as fighting a chief.
const fighterPatience = 20_000

// fitChief gives a chief HP for the number who fight it, and keeps the part of it that is left.
func (r *Room) fitChief(m *monster) {
	if !m.den.kind.Steadfast {
		return
	}
	fighters := 0
	for _, s := range m.stakes {
		if s.player.OnBoard && !s.player.Dead() && r.now < s.lastAt+fighterPatience {
			fighters++
		}
	}
	if full := rules.Grow(r.loneHP(m), r.Rules.Company.ChiefPercent, min(max(fighters, 1), maxGroup)); full != m.MaxHP {
		m.HP, m.MaxHP = int((int64(m.HP)*int64(full)+int64(m.MaxHP)-1)/int64(m.MaxHP)), full
		r.reissue(&m.Object)
	}
}
