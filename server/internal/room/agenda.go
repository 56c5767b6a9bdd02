package room

import "container/heap"

// agenda is a heap of the members that have a command or a frame waiting, the
// soonest first.
type agenda []*Member

// update files m under the next time that it needs the room, if ever.
func (a *agenda) update(m *Member) {
	wakeAt := min(m.gate.due(), m.frameDue())
	if wakeAt == m.wakeAt {
		return
	}
	wasFiled := m.wakeAt != never
	m.wakeAt = wakeAt
	switch {
	case !wasFiled:
		heap.Push(a, m)
	case wakeAt == never:
		heap.Remove(a, m.slot)
	default:
		heap.Fix(a, m.slot)
	}
}

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].wakeAt < a[j].wakeAt }

func (a agenda) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].slot, a[j].slot = i, j
}

// Push and Pop take any because container/heap does.
func (a *agenda) Push(x any) {
	m := x.(*Member)
	m.slot = len(*a)
	*a = append(*a, m)
}

func (a *agenda) Pop() any {
	last := len(*a) - 1
	m := (*a)[last]
	(*a)[last], *a = nil, (*a)[:last]
	return m
}
