package session

import (
	"context"
	"crypto/sha256"
	"sync/atomic"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// joinFloor enters a floor of the Depths, and first starts a run if the character is on none.
func (j *journey) joinFloor() {
	c, v, to := j.travel.config, j.visit, j.destination.Room
	if to.Owner == 0 {
		var err error
		if to, err = v.conn.StartRun(to.Floor.Daily); err != nil {
			v.conn.Inform(err.Error())
			j.destination = j.record.Place
			j.join()
			return
		}
		j.destination.Room = to
	}
	s, request, record := &stay{Sink: v.conn, journey: j, visit: v}, j.request(), j.record
	for _, theirs := range v.conn.Company().Rooms { // friends who have gone on meanwhile
		if record.Run != nil && theirs.Owner == to.Owner && theirs.Floor.Depth > to.Floor.Depth {
			to, request.To = theirs, world.Place{}
		}
	}
	j.await(func() error {
		if record.Run == nil {
			counts, err := c.Store.FirstTry(context.Background(), record, to.Floor)
			if err != nil {
				return errNoSaves
			}
			request.Character.Run, request.Carry = world.NewRun(to, counts, c.Rooms.Atlas().Rules), world.Carry{}
		}
		return s.try(request, choice{to, room.IfSpace})
	}, func(err error) { j.joined(s, err) })
}

// floorMap holds the map of the last floor that a client has been sent into, which no atlas has.
type floorMap struct{ last atomic.Pointer[[]byte] }

func (f *floorMap) keep(s room.Snapshot) {
	if s.FloorMap != nil {
		f.last.Store(new(s.FloorMap))
	}
}

func (f *floorMap) packed(hash wire.MapHash, atlas *room.Atlas) []byte {
	if floor := f.last.Load(); floor != nil && sha256.Sum256(*floor) == hash {
		return *floor
	}
	return atlas.Packed(hash)
}
