package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// What players are told while they wait for a room.
const (
	errMoving    = room.Delay("This room is moving to another machine")
	errNoNATS    = room.Delay("The servers have lost touch with each other")
	errNoHost    = room.Delay("No machine is running rooms just now")
	errDifferent = room.Delay("The servers disagree about the maps or rules")
)

// Join implements session.Rooms. It seats an occupant wherever the room runs, and
// has it started on the least loaded node if it runs nowhere.
func (n *Node) Join(q room.Request, occupant room.Occupant) (room.Seat, error) {
	id := q.To.Room
	if n.holds(id) {
		return n.host(q, occupant)
	}
	n.mu.Lock()
	h, known := n.placed[id]
	delete(n.placed, id)
	n.mu.Unlock()
	// Going by memory first keeps portals working while NATS is away.
	if known {
		if seat, err := n.joinAt(h, q, occupant); settled(err) {
			return seat, err
		}
	}
	found, err, _ := n.once.Do("find "+id.String(), func() (any, error) { return n.find(id) })
	if err != nil {
		return nil, err
	}
	return n.joinAt(found.(holder), q, occupant)
}

// settled reports whether a join reached its room, whatever the room then said.
func settled(err error) bool {
	return err == nil || errors.Is(err, room.ErrFull) || errors.Is(err, room.ErrSuperseded) || errors.Is(err, world.ErrNoRoom)
}

// find returns the node that runs a room, or else the one that should.
func (n *Node) find(id world.RoomID) (holder, error) {
	ctx, cancel := context.WithTimeout(n.ctx, callTimeout)
	defer cancel()
	h, _, err := n.lookUp(ctx, id)
	if err != nil {
		return h, errNoNATS
	} else if h.ID != "" {
		return h, nil
	}
	// Those who answer are alive, and say what their load is now.
	candidates := []member{n.self()}
	for _, a := range n.ask(question{}) {
		candidates = append(candidates, a.member)
	}
	if candidates = slices.DeleteFunc(candidates, func(m member) bool { return m.Addr == "" }); len(candidates) == 0 {
		return h, errNoHost
	}
	if candidates = slices.DeleteFunc(candidates, func(m member) bool { return m.World != n.world() }); len(candidates) == 0 {
		return h, errDifferent
	}
	best := slices.MinFunc(candidates, func(a, b member) int { return cmp.Compare(a.Load, b.Load) })
	return holder{best.ID, best.Addr}, nil
}

func (n *Node) joinAt(h holder, q room.Request, occupant room.Occupant) (seat room.Seat, err error) {
	if h.ID == n.id {
		seat, err = n.host(q, occupant)
	} else if seat, err = n.relay(h.Addr, q, occupant); settled(err) && q.To.Room.Owner == 0 { // a private room is soon gone
		n.mu.Lock()
		n.placed[q.To.Room] = h
		n.mu.Unlock()
	}
	if _, explained := errors.AsType[room.Delay](err); !explained && !settled(err) {
		n.Log.Debug("cannot join a room", "room", q.To.Room.String(), "node", h.ID, "addr", h.Addr, "reason", err)
		err = errMoving
	}
	return seat, err
}

// host seats an occupant in a room on this node, if no other has it.
func (n *Node) host(q room.Request, occupant room.Occupant) (room.Seat, error) {
	if err := n.acquire(q.To.Room); err != nil {
		return nil, err
	}
	seat, err := n.Local.Join(q, occupant)
	if !n.holds(q.To.Room) {
		n.Local.Stop(q.To.Room) // the lease was lost in between
	}
	return seat, err
}
