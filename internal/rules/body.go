package rules

import "github.com/cango/cango/grid"

// Body is the part of a player that commands change, and so the part that a
// client predicts. Its times are on the command clock.
type Body struct {
	Cell   grid.Cell
	Facing grid.Dir
	// Doing lasts until BusyUntil, except Dead.
	Doing     State
	BusyUntil Millis
	// Ready holds the end of each ability's cooldown.
	Ready [len(Abilities)]Millis
	// Spans holds when each status that changes movement applies. The server begins
	// one a round trip ahead, so that no command that is on its way is overruled.
	Spans [Haste + 1]Span
}

// Span is from one moment until before another.
type Span struct{ From, Until Millis }

// Statuses returns those in the body at a moment.
func (b *Body) Statuses(clock Millis) (set StatusSet) {
	for s, span := range b.Spans {
		if clock >= span.From && clock < span.Until {
			set |= 1 << s
		}
	}
	return set
}

// Agrees reports whether two bodies look and move alike, whatever their cooldowns and statuses.
func (b Body) Agrees(other Body) bool {
	other.Ready, other.Spans = b.Ready, b.Spans
	return b == other
}

// State returns what the body is doing at a moment.
func (b Body) State(clock Millis) State {
	if clock >= b.BusyUntil && b.Doing != Dead {
		return Idle
	}
	return b.Doing
}

// Cooled returns the end of an ability's cooldown, or 0 for another action.
func (b Body) Cooled(a Action) Millis {
	if a.Ability() == "" {
		return 0
	}
	return b.Ready[a-Attack]
}

// ReadyAt returns the first moment from clock on at which the action would not be too early.
func (b Body) ReadyAt(a Action, clock Millis) Millis {
	at := max(clock, b.BusyUntil, b.Cooled(a))
	if b.Statuses(at).Has(Stun) {
		return b.Spans[Stun].Until
	}
	return at
}
