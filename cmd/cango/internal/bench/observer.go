package bench

import (
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// viewSlack is how much further out objects leave a view than they enter it.
	viewSlack = 2
	// maxSightings bounds an observer's memory at 5 MiB. It lasts over a minute with 300 players in view.
	maxSightings = 1 << 17
)

// observer decodes every frame into the real client's replica, and notes when it saw what.
type observer struct {
	replica   *client.Replica
	last      map[grid.ID]glimpse
	sightings []sighting
}

// glimpse is how an object stood when it was last noted.
type glimpse struct {
	object *client.Object
	cell   grid.Cell
	facing grid.Dir
}

// sighting is another player entering the view, moving or turning.
type sighting struct {
	who     grid.ID
	cell    grid.Cell
	at      time.Duration
	facing  grid.Dir
	entered bool
}

func newObserver() *observer {
	// The mover acknowledges the frames, so the replica has nothing to send.
	return &observer{replica: client.NewReplica(func(*proto.C_Play) {}), last: map[grid.ID]glimpse{}}
}

func (o *observer) see(frame *proto.S_Frame, roomMap *wire.Map, now time.Duration) {
	o.replica.Apply(frame, roomMap, millis(now))
	o.replica.Events = nil
	for _, object := range o.replica.Objects() {
		was, is := o.last[object.ID], glimpse{object, object.Cell, object.Facing}
		if is != was && len(o.sightings) < maxSightings {
			o.last[object.ID] = is
			o.sightings = append(o.sightings, sighting{object.ID, is.cell, now, is.facing, was.object != object})
		}
	}
}

// history is every player's acknowledged moves.
type history map[grid.ID][]move

// latencies returns, for each move sent between from and to that changed a cell
// in view, how long it took to see that move or a later one.
func (h history) latencies(sightings []sighting, from, to time.Duration) (times []time.Duration) {
	known := map[grid.ID]int{} // the last move seen of each player, since it entered the view
	for _, s := range sightings {
		if s.entered {
			delete(known, s.who)
		}
		moves := h[s.who]
		last, following := known[s.who]
		shown := len(moves) - 1
		for shown >= last && (moves[shown].sentAt > s.at || moves[shown].cell != s.cell || moves[shown].dir != s.facing) {
			shown--
		}
		for seq := last + 1; following && seq <= shown; seq++ {
			if m := moves[seq]; m.cell != moves[seq-1].cell && m.sentAt >= from && m.sentAt < to {
				times = append(times, s.at-m.sentAt)
			}
		}
		if shown >= last {
			known[s.who] = shown
		}
	}
	return times
}

// mismatches counts the differences between what the player me holds and where
// the server told each player that it stands.
func (h history) mismatches(me grid.ID, held []*client.Object) (wrong int) {
	stands := func(id grid.ID) move { return h[id][len(h[id])-1] }
	centre, holds := stands(me).cell, map[grid.ID]bool{me: true}
	for _, o := range held {
		holds[o.ID] = true
		if h[o.ID] == nil || stands(o.ID).cell != o.Cell || stands(o.ID).dir != o.Facing ||
			!centre.Within(o.Cell, viewX+viewSlack, viewY+viewSlack) {
			wrong++
		}
	}
	for id := range h {
		if !holds[id] && centre.Within(stands(id).cell, viewX, viewY) {
			wrong++
		}
	}
	return wrong
}
