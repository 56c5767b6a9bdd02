package session

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

const (
	// maxTaped bytes of frames are kept of one floor: some twenty minutes of fighting.
	maxTaped = 2 << 20
	// A recorded run is seen as in a window of about 120 by 36.
	recordedX, recordedY = 23, 15
)

// tape is the server's own watcher of one floor of a daily try. It is that room's Occupant.
// It only copies frames, and all else waits until the floor is over, so it holds up no room.
type tape struct {
	floor world.RoomID
	began time.Time
	over  chan struct{}

	mu       sync.Mutex
	floorMap []byte
	frames   []byte
	// times holds when each frame came.
	times []rules.Millis
}

// record starts a tape if the character has come to a floor of a run that counts. It never blocks.
func (e *entrant) record(in world.RoomID, c world.Character) {
	if !in.IsFloor() || c.Run == nil || !c.Run.Counts || c.Next().Room != in || e.player.Presence().Private {
		return
	}
	if last := e.taped.Load(); last != nil && last.floor == in {
		return
	}
	t := &tape{floor: in, began: time.Now(), over: make(chan struct{})}
	e.taped.Store(t)
	q := room.Request{To: world.Place{Room: in}, Watch: &room.Watch{Recorder: true}}
	id, name := c.ID, c.Name // or every call would copy c to the heap
	q.Character.ID, q.Client.ViewX, q.Client.ViewY = id, recordedX, recordedY
	e.visiting.Go(func() {
		seat, err := e.hub.Rooms.Join(q, t)
		if err == nil {
			select {
			case <-t.over:
			case <-e.ended.Done():
				seat.Leave(room.Quit)
			}
		}
		e.taped.CompareAndSwap(t, nil) // so that it goes on if the room starts again
		if err := e.keep(t, id); err != nil {
			e.log.Warn("a floor of a daily run was not recorded", "name", name, "reason", err)
		}
	})
}

// keep stores a tape, unless the saves themselves are in trouble.
func (e *entrant) keep(t *tape, character int64) error {
	t.mu.Lock()
	floorMap, encoded, times := t.floorMap, t.frames, t.times
	t.mu.Unlock()
	if len(times) == 0 {
		return nil
	}
	if e.hub.Store.Health().AtRisk {
		return errors.New("the saves are failing")
	}
	var part bytes.Buffer
	w, frames := replay.NewWriter(&part), bytes.NewReader(encoded)
	w.View(0, recordedX, recordedY)
	for _, at := range times {
		f := new(proto.S_Frame)
		if err := protodelim.UnmarshalFrom(frames, f); err != nil {
			return err
		}
		w.Frame(at, f, floorMap)
	}
	if err := errors.Join(w.Flush(t.clock()), w.Close()); err != nil {
		return err
	}
	return e.hub.Store.AddRecording(context.Background(), character, t.floor.Floor.Seed, t.began, part.Bytes(), int64(e.hub.Limits.ReplayMiB)<<20)
}

func (t *tape) clock() rules.Millis { return rules.Millis(time.Since(t.began).Milliseconds()) }

func (t *tape) Frame(encoded []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.frames) < maxTaped {
		t.frames, t.times = append(t.frames, encoded...), append(t.times, t.clock())
	}
}

func (t *tape) Save(s room.Snapshot) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.floorMap = s.FloorMap
}

func (*tape) Reject(error) {}

func (t *tape) Gone(room.Departure) { close(t.over) }
