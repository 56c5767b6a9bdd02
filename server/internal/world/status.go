package world

import (
	"math"

	"github.com/cango/cango/internal/rules"
)

// ailments is when each of a creature's statuses ends, and how much its shield will take.
type ailments struct {
	until  [rules.Guarded + 1]rules.Millis
	shield int
}

const forEver rules.Millis = math.MaxInt32 << 8

// Shield returns how much more o's will take.
func (o *Object) Shield() int {
	if !o.Statuses.Has(rules.Shielded) {
		return 0
	}
	return o.ailments.shield
}

// afflict gives o a status for a while. A steadfast monster is never held.
func (r *Room) afflict(o *Object, s rules.Status, span rules.Millis) {
	held := s == rules.Stun || s == rules.Root
	if span > 0 && o.State != rules.Dead && (!held || !o.steadfast()) {
		r.impose(o, s, span)
	}
}

func (r *Room) impose(o *Object, s rules.Status, span rules.Millis) {
	if o.ailments == nil {
		o.ailments = new(ailments)
	}
	if p := o.player; p != nil && s <= rules.Haste {
		span += r.schedule(p, s, span)
	}
	o.ailments.until[s] = max(o.ailments.until[s], r.now+span)
	if m := o.monster; m != nil && s == rules.Stun {
		m.Windup, m.actAt = nil, o.ailments.until[s]
		r.act(o, o.Facing, rules.Idle, 0)
		r.markChanged(o)
	}
	r.lapse(o)
}

// schedule puts a status in p's body, from when its client will have heard of it. It returns how long that is.
func (r *Room) schedule(p *Player, s rules.Status, span rules.Millis) (lead rules.Millis) {
	lead = r.hearing(p)
	arriving, was := r.now+p.clockLead, &p.Body.Spans[s]
	switch {
	case was.Until <= arriving:
		was.From = arriving + lead
	case was.Until < arriving+lead:
		// Commands are still to come from both sides of its end, and a body holds one span of each.
		p.putOff[s] = span
		return lead
	}
	was.Until = max(was.Until, arriving+lead+span)
	r.markChanged(&p.Object)
	return lead
}

// resumeStatuses tries again those that schedule has put off.
func (r *Room) resumeStatuses(p *Player) {
	for s, span := range p.putOff {
		p.putOff[s] = 0
		r.afflict(&p.Object, rules.Status(s), span)
	}
}

// hearing returns how long it takes for p's answer to what happens now to arrive.
func (r *Room) hearing(p *Player) rules.Millis {
	return min(p.RoundTrip+dodgeMargin, r.Rules.Rewind.Monster)
}

// lapse brings o's Statuses up to date.
func (r *Room) lapse(o *Object) {
	if o.ailments == nil {
		return
	}
	var set rules.StatusSet
	for s, until := range o.ailments.until {
		if r.now < until && o.State != rules.Dead {
			set |= 1 << s
		}
	}
	if set != o.Statuses {
		o.Statuses = set
		r.reissue(o)
	}
	if set == 0 {
		o.ailments = nil
	}
}

func (r *Room) cure(o *Object, s rules.Status) {
	if o.ailments != nil {
		o.ailments.until[s] = 0
		r.lapse(o)
	}
}

// shield gives o one, unless it has a stronger.
func (r *Room) shield(o *Object, amount int, span rules.Millis) {
	if amount > o.Shield() && o.State != rules.Dead {
		r.impose(o, rules.Shielded, span)
		o.ailments.shield = amount
		r.markChanged(o)
	}
}

// absorb returns the damage that gets through o's shield.
func (r *Room) absorb(o *Object, damage int) int {
	taken := min(o.Shield(), damage)
	if taken > 0 {
		o.ailments.shield -= taken
		if o.ailments.shield == 0 {
			r.cure(o, rules.Shielded)
		}
	}
	return damage - taken
}

// stagger stuns and marks a monster, however steadfast.
func (r *Room) stagger(m *monster, span rules.Millis) {
	r.impose(&m.Object, rules.Stun, span)
	r.impose(&m.Object, rules.Marked, span)
	r.show(&m.Object, rules.FrostEffect, m.Size)
	r.tellFighters(m, m.Name+" staggers. Now!")
}
