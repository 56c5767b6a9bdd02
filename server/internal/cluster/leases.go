package cluster

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/cango/cango/server/internal/world"
)

// holder is the value of a room's lease: the node that runs it.
type holder struct{ ID, Addr string }

// tenure is a lease that this node holds.
type tenure struct {
	since time.Time
	// mu is held round each request that uses the revision.
	mu       sync.Mutex
	revision uint64
}

var errElsewhere = errors.New("another node has the room")

// leaseKey allows for any map name, which a key would not.
func leaseKey(room world.RoomID) string {
	return base64.RawURLEncoding.EncodeToString([]byte(room.String()))
}

// lookUp returns who holds a room's lease, or the zero holder.
func (n *Node) lookUp(ctx context.Context, room world.RoomID) (h holder, revision uint64, err error) {
	_, rooms := n.buckets()
	entry, err := rooms.Get(ctx, leaseKey(room))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return h, 0, nil
	} else if err != nil {
		return h, 0, err
	}
	err = json.Unmarshal(entry.Value(), &h)
	return h, entry.Revision(), err
}

// take writes this node's name on a lease that is free, or that has its name already.
func (n *Node) take(ctx context.Context, room world.RoomID) (revision uint64, err error) {
	_, rooms := n.buckets()
	mine := encode(holder{n.id, n.self().Addr})
	if revision, err = rooms.Create(ctx, leaseKey(room), mine); !errors.Is(err, jetstream.ErrKeyExists) {
		return revision, err
	}
	// A write whose answer was lost may have gone through. The read may be stale,
	// but then the update is refused.
	h, revision, err := n.lookUp(ctx, room)
	switch {
	case err != nil:
		return 0, err
	case h.ID == n.id:
		return rooms.Update(ctx, leaseKey(room), mine, revision)
	case h.ID == "":
		return 0, jetstream.ErrKeyExists
	}
	return 0, errElsewhere
}

// acquire makes sure that this node holds a room's lease.
func (n *Node) acquire(room world.RoomID) error {
	if n.holds(room) {
		return nil
	}
	_, err, _ := n.once.Do("lease "+room.String(), func() (any, error) {
		ctx, cancel := context.WithTimeout(n.ctx, callTimeout)
		defer cancel()
		if n.holds(room) {
			return nil, nil
		}
		if !n.hosting() {
			return nil, errElsewhere
		}
		revision, err := n.take(ctx, room)
		if err != nil {
			return nil, err
		}
		n.Log.Info("running a room", "room", room.String())
		n.mu.Lock()
		defer n.mu.Unlock()
		n.held[room] = &tenure{since: time.Now(), revision: revision}
		return nil, nil
	})
	return err
}

func (n *Node) holds(room world.RoomID) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.held[room] != nil
}

// hosting reports whether this node takes rooms.
func (n *Node) hosting() bool { return n.self().Addr != "" }

// renew extends the leases of the running rooms, and gives up the rest. While
// NATS is away, rooms play on: a lease only says where to go, and it is the
// fence in the database that keeps two copies of a character from both saving.
func (n *Node) renew() {
	n.mu.Lock()
	held := maps.Clone(n.held)
	n.mu.Unlock()
	running := n.Local.Running()
	ctx, cancel := context.WithTimeout(n.ctx, callTimeout)
	defer cancel()
	var renewing sync.WaitGroup
	for room, t := range held {
		renewing.Go(func() {
			if !slices.Contains(running, room) && time.Since(t.since) > leaseLife {
				n.vacate(room)
				n.giveUp(ctx, room, t)
			} else if errors.Is(n.extend(ctx, room, t), errElsewhere) {
				n.Log.Warn("another node has taken over a room", "room", room.String())
				n.vacate(room)
			}
		})
	}
	renewing.Wait()
}

func (n *Node) extend(ctx context.Context, room world.RoomID, t *tenure) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.revision == 0 {
		return nil // given up meanwhile
	}
	_, rooms := n.buckets()
	revision, err := rooms.Update(ctx, leaseKey(room), encode(holder{n.id, n.self().Addr}), t.revision)
	if err != nil {
		revision, err = n.take(ctx, room) // it may have expired, and still be free
	}
	if err == nil {
		t.revision = revision
	}
	return err
}

// vacate stops a room here. Its players look for it anew.
func (n *Node) vacate(room world.RoomID) {
	n.mu.Lock()
	delete(n.held, room)
	n.mu.Unlock()
	n.Local.Stop(room)
}

func (n *Node) giveUp(ctx context.Context, room world.RoomID, t *tenure) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, rooms := n.buckets(); t.revision != 0 { // 0 would delete it whoever holds it
		_ = rooms.Delete(ctx, leaseKey(room), jetstream.LastRevision(t.revision)) // or else it expires
	}
	t.revision = 0
}
