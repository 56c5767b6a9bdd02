package room

import "github.com/cango/cango/internal/rules"

// agenda holds the viewers for which a frame, or their player's command, is waiting, filed by the
// millisecond. Nothing is ever taken out early: an entry whose viewer is no
// longer due at that time is skipped when its time comes.
type agenda struct {
	// slots is a wheel. An entry further off than one turn comes round early, and is filed again.
	slots [agendaSpan][]*Viewer
	// next is the first time that has not been gone through, and filed how many entries there are.
	next  rules.Millis
	filed int
}

// agendaSpan is longer than the longest frame interval, so that few entries come round twice.
const agendaSpan = 256

// update files v under the next time that it needs the room, if that is sooner than it is filed already.
func (a *agenda) update(v *Viewer) {
	due := v.frameDue()
	if v.member != nil {
		due = min(due, v.member.gate.due())
	}
	if due == never {
		return
	}
	if due = min(max(due, a.next), a.next+agendaSpan-1); due < v.wakeAt {
		slot := &a.slots[due%agendaSpan]
		v.wakeAt, *slot = due, append(*slot, v)
		a.filed++
	}
}

// take returns a viewer that is filed under now or earlier, or nil.
func (a *agenda) take(now rules.Millis) *Viewer {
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
		v := (*slot)[last]
		(*slot)[last], *slot = nil, (*slot)[:last]
		a.filed--
		if v.wakeAt == a.next {
			v.wakeAt = never
			return v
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
