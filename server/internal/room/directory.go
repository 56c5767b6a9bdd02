package room

import (
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/world"
)

// ErrClosed is returned by a Join that met a room as it stopped. Another try may work.
var ErrClosed = errors.New("the room has closed")

// Directory runs the rooms of one machine, each on a goroutine of its own from
// when it is first entered until it has long been empty.
type Directory struct {
	log    *slog.Logger
	meter  *meter.Meter
	atlas  atomic.Pointer[Atlas]
	lastID atomic.Uint64

	mu      sync.Mutex
	runners map[world.RoomID]*runner
	closed  bool
}

// NewDirectory returns a directory with no room running.
func NewDirectory(atlas *Atlas, log *slog.Logger, m *meter.Meter) *Directory {
	d := &Directory{log: log, meter: m, runners: map[world.RoomID]*runner{}}
	d.atlas.Store(atlas)
	return d
}

// Atlas returns the present maps and rules.
func (d *Directory) Atlas() *Atlas { return d.atlas.Load() }

// Join seats an occupant in the room that it asks for.
func (d *Directory) Join(q Request, occupant Occupant) (Seat, error) {
	d.mu.Lock()
	atlas := d.Atlas()
	if d.closed || !atlas.Has(q.To.Room) || q.Watch != nil && d.runners[q.To.Room] == nil {
		d.mu.Unlock()
		return nil, ErrClosed
	}
	r := d.runners[q.To.Room]
	if r == nil {
		r = newRunner(d, q.To.Room)
		d.runners[r.id] = r
		go r.run(atlas)
	}
	d.mu.Unlock()
	return r.join(q, occupant)
}

// Close stops every room. All their occupants are saved and Gone when it returns.
func (d *Directory) Close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	for _, r := range d.running() {
		r.stop()
	}
}

// Stop stops one room, if it is running. Its occupants are saved and Gone when it returns.
func (d *Directory) Stop(id world.RoomID) {
	d.mu.Lock()
	r := d.runners[id]
	d.mu.Unlock()
	if r != nil {
		r.stop()
	}
}

// CountFrom sets the object ids to come after last. It must come before any Join.
func (d *Directory) CountFrom(last uint64) { d.lastID.Store(last) }

// Occupants returns how many players the rooms here have.
func (d *Directory) Occupants() (n int) {
	for _, r := range d.running() {
		n += int(r.occupants.Load())
	}
	return n
}

// Running returns the rooms in memory, in no order.
func (d *Directory) Running() []world.RoomID {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Keys(d.runners))
}

// Backlog returns how many jobs wait for the busiest room.
func (d *Directory) Backlog() (most int) {
	for _, r := range d.running() {
		most = max(most, len(r.jobs))
	}
	return most
}

func (d *Directory) running() []*runner {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.runners))
}

func (d *Directory) forget(r *runner) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.runners, r.id)
}

func (d *Directory) nextID() grid.ID { return grid.ID(d.lastID.Add(1)) }
