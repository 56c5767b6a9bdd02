package session

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

const (
	// A watcher looks for its player again after a pause that doubles from the first of these to the second.
	firstLook, slowestLook = 15 * time.Millisecond, time.Second
	// unseenAfter is longer than a portal takes. From then on a watcher is told that its player is not to be found.
	unseenAfter = 900 * time.Millisecond
)

// watcher is a session that watches, and has no character.
type watcher struct {
	*session
	floorMap
	// names holds names.Key of each that it goes by.
	names []string
	// wishes holds the newest name that it has asked for.
	wishes chan string

	// mu is held through a join, as a Visit's seatMu is.
	mu   sync.Mutex
	seat room.Seat
	view *proto.Viewport
}

// asWatcher makes the session a watcher, unless it is one, and then does something as that.
func (s *session) asWatcher(do func(*watcher) error) error {
	if w := s.watcher.Load(); w != nil {
		return do(w)
	}
	if s.visit.Load() != nil {
		return wire.Violation("a player asked to watch")
	}
	h := s.hub
	context.AfterFunc(s.ctx, func() { h.watchers.Add(-1) })
	if int(h.watchers.Add(1)) > h.Limits.Watchers {
		return s.turnAway("watchers", Farewell{Reason: fmt.Sprintf("Every seat is taken: the limit is %d watchers. There may still be room to play.", h.Limits.Watchers)})
	}
	characters, err := h.Store.Characters(s.ctx, s.peer.Key)
	if err != nil {
		return s.unavailable(err)
	}
	if err := s.player.LoadAccount(); err != nil {
		return s.unavailable(err)
	}
	w, name := &watcher{session: s, names: []string{names.Key(s.suggested), names.Key(s.wish)}, wishes: make(chan string, 1)}, s.suggested
	for i, c := range characters {
		w.names = append(w.names, names.Key(c.Name))
		if i == 0 {
			name = c.Name
		}
	}
	s.player.Spectate(name)
	s.watcher.Store(w)
	s.spawn(w.run)
	s.log.Info("watcher came", "name", name, "key", s.peer.Key)
	return do(w)
}

func (w *watcher) turnTo(m *proto.C_Watch) error {
	w.mu.Lock()
	w.view = m.GetView()
	w.mu.Unlock()
	select {
	case <-w.wishes: // out of date
	default:
	}
	w.wishes <- plain.Text(m.GetName(), names.MaxLength)
	return nil
}

// send passes a client's message to the room that it watches. While frames are being read, it is not idle.
func (w *watcher) send(m *proto.C_Play) {
	w.active.Store(true)
	w.mu.Lock()
	seat := w.seat
	if m.GetView() != nil {
		w.view = m.GetView()
	}
	w.mu.Unlock()
	if seat != nil {
		seat.Send(&proto.C_Play{FramesRead: m.GetFramesRead(), View: m.GetView(), Overview: m.GetOverview()})
	}
}

// run follows one player after another, until the session ends.
func (w *watcher) run() error {
	defer w.player.Leave()
	for name := ""; w.ctx.Err() == nil; {
		if name != "" {
			name = w.follow(name)
			continue
		}
		select {
		case name = <-w.wishes:
		case <-w.ctx.Done():
		}
	}
	return nil
}

// follow goes with a player from room to room, and returns the next name that is wished for.
func (w *watcher) follow(name string) (next string) {
	told, seenAt := "", time.Now()
	for pause := time.Duration(0); ; pause = min(max(2*pause, firstLook), slowestLook) {
		select {
		case next = <-w.wishes:
			return next
		case <-w.ctx.Done():
			return ""
		case <-time.After(pause):
		}
		g, absence := w.look(name)
		done := true
		select {
		case <-g.gone:
			done = false
		case next = <-w.wishes:
		case <-w.ctx.Done():
		}
		g.close()
		w.player.Attend(world.RoomID{})
		if done {
			return next
		}
		if g.framed {
			pause, told, seenAt = 0, "", time.Now()
		}
		if g.reason == "" && time.Since(seenAt) >= unseenAfter {
			g.reason = absence
		}
		if g.reason != "" && g.reason != told {
			told = g.reason
			w.play.SendEncoded(haltFrame(told))
		}
	}
}

// look asks the player's room for frames. The gaze that it returns may be gone already, and absence is what to say if that lasts.
func (w *watcher) look(name string) (g *gaze, absence string) {
	g = &gaze{watcher: w, gone: make(chan struct{})}
	there, online := w.hub.Community.Seek(name)
	if !online {
		g.Gone(room.Departure{})
		return g, name + " is not playing just now."
	}
	q := room.Request{To: world.Place{Room: there.Room}, Watch: &room.Watch{Names: slices.Concat(w.names, w.player.Marks())}}
	if there.Room.Floor.Daily {
		q.Watch.Untried = w.player.Untried()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	q.Character.ID, q.Client.ViewX, q.Client.ViewY = there.ID, w.view.GetX(), w.view.GetY()
	seat, err := w.hub.Rooms.Join(q, g)
	if err != nil {
		g.Gone(room.Departure{})
	} else {
		w.seat, g.seat, g.room = seat, seat, there.Room
		g.attend()
	}
	return g, there.Name + " is waiting for a room, and so are you."
}

func (w *watcher) list() error {
	return w.reply(&proto.S_Control{Message: &proto.S_Control_List{List: w.player.Watchables()}})
}
