package room

import "github.com/cango/cango/internal/rules"

// agenda holds the members that have a command or a frame waiting, filed by the
// millisecond. Nothing is ever taken out early: an entry whose member is no
// longer due at that time is skipped when its time comes.
type agenda struct {
	// slots is a wheel. An entry further off than one turn comes round early, and is filed again.
	slots [agendaSpan][]*Member
	// next is the first time that has not been gone through, and filed how many entries there are.
	next  rules.Millis
	filed int
}

// agendaSpan is longer than the longest frame interval, so that few entries come round twice.
const agendaSpan = 256

// update files m under the next time that it needs the room, if that is sooner than it is filed already.
func (a *agenda) update(m *Member) {
	due := min(m.gate.due(), m.frameDue())
	if due == never {
		return
	}
	if due = min(max(due, a.next), a.next+agendaSpan-1); due < m.wakeAt {
		slot := &a.slots[due%agendaSpan]
		m.wakeAt, *slot = due, append(*slot, m)
		a.filed++
	}
}

// take returns a member that is filed under now or earlier, or nil.
func (a *agenda) take(now rules.Millis) *Member {
	for a.filed > 0 {
		slot := &a.slots[a.next%agendaSpan]
		if len(*slot) == 0 {
			if a.next >= now {
				return nil
			}
			a.next++
			continue
		}
		last := len(*slot) - 1
		m := (*slot)[last]
		(*slot)[last], *slot = nil, (*slot)[:last]
		if a.filed--; m.wakeAt == a.next {
			m.wakeAt = never
			return m
		}
	}
	a.next = now
	return nil
}

// soonest returns the earliest time that anything is filed under.
func (a *agenda) soonest() rules.Millis {
	for at := a.next; a.filed > 0; at++ {
		if len(a.slots[at%agendaSpan]) > 0 {
			return at
		}
	}
	return never
}
