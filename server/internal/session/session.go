package session

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/watchdog"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/social"
)

const (
	// helloTimeout is how long a new connection has to say hello.
	helloTimeout = 10 * time.Second
	// silenceTimeout is ten missed pings.
	silenceTimeout = 20 * time.Second
	// goodbyeTimeout is how long a client has to read the goodbye and hang up.
	goodbyeTimeout = time.Second
	// leaveTimeout is how long a goodbye waits for the body to go, so that one who
	// leaves in peace is gone from all screens by the time their client exits.
	leaveTimeout = 200 * time.Millisecond

	// What may wait to be written on each stream, in bytes.
	controlBacklog = 64 << 10
	chatBacklog    = 64 << 10
	playBacklog    = 2 * wire.MaxDown
)

// Farewell ends a session with words for the player.
type Farewell struct {
	Reason string
	// Retry tells the client that connecting again may work.
	Retry bool
	// AtOnce takes the player off the board without lingering.
	AtOnce bool
}

func (f Farewell) Error() string { return f.Reason }

// ErrStopping is the cause with which a stopping server ends its sessions.
var ErrStopping = Farewell{Reason: "The server is stopping. Please come back in a moment.", Retry: true, AtOnce: true}

var (
	errFault    = Farewell{Reason: "The server ran into a fault.", Retry: true}
	errQuit     = errors.New("said goodbye")
	errSilent   = errors.New("went silent")
	errBackedUp = errors.New("stopped reading")
)

// Peer is who is at the other end of a connection.
type Peer struct {
	// Key is the fingerprint of the key that was proved, or "" for a guest.
	Key  string
	Addr net.Addr
	// Native is set for one who came by the TCP door, and so not with an SSH key.
	Native bool
}

// session is one connection.
type session struct {
	hub  *Hub
	peer Peer
	log  *slog.Logger
	link *wire.Link
	// wish is the name that the client would like for a new character.
	wish string
	// old is set for a client that does not know of things, and partyless for one that does not know of parties.
	old, partyless        bool
	hasEditor, hasOptions bool
	// unsaved holds options that could not be stored yet. It belongs to the control stream's reader.
	unsaved *proto.Options
	// ctx ends with the session, and its cause says why.
	ctx context.Context
	end context.CancelCauseFunc
	// tasks counts the streams' readers, and visiting the wait for the character to leave the game.
	tasks, visiting sync.WaitGroup

	control, play, chat *wire.Outbox
	// watchdog ends the session unless the client is heard from.
	watchdog *watchdog.Timer
	// active is set whenever the player does something.
	active atomic.Bool
	// admitted is set once a hello has been let in, and invited if a guest gave the password.
	admitted, invited atomic.Bool
	player            *social.Player
	// visit is nil until the client asks to enter.
	visit atomic.Pointer[Visit]
	// watcher is nil unless it has asked to watch instead.
	watcher atomic.Pointer[watcher]
	// suggested is a name that was free at the welcome.
	suggested string
	// character is the id of the one that it has entered with.
	character atomic.Int64
}

// Serve speaks the protocol on conn until the client leaves or ctx ends, and
// closes conn. It returns once the player is out of the game and saved. A
// Farewell as ctx's cause is passed on to the player.
func (h *Hub) Serve(ctx context.Context, conn net.Conn, peer Peer) error {
	link, err := wire.Server(conn, h.Limits.MessageBytes)
	if err != nil {
		return errors.Join(err, conn.Close())
	}
	s := &session{hub: h, peer: peer, link: link, log: h.Log.With("addr", peer.Addr.String())}
	s.ctx, s.end = context.WithCancelCause(ctx)
	s.control = wire.NewOutbox(controlBacklog, s.end)
	s.play = h.writers.NewOutbox(playBacklog, s.end)
	s.chat = wire.NewOutbox(chatBacklog, s.end)
	s.player = h.Community.NewPlayer(s.ctx, s.log, s, peer.Key, peer.Addr)
	s.watchdog = watchdog.After(helloTimeout, func() { s.end(errSilent) })
	defer s.watchdog.Stop()
	defer h.track(s)()

	var linkErr error
	hungUp := make(chan struct{})
	// The ending has no goroutine until it is needed, since each is a few KiB for every player.
	ended := make(chan error, 1)
	context.AfterFunc(s.ctx, func() {
		cause := context.Cause(s.ctx)
		defer func() {
			link.Close()
			ended <- cause
		}()
		defer s.contain()
		if link.Closed() {
			// A violation beneath the streams looks like a cut link to their readers.
			if <-hungUp; errors.Is(linkErr, wire.ErrProtocol) {
				cause = linkErr
			}
		}
		cause = s.takeLeave(cause, hungUp)
	})
	defer s.watchIdleness().Stop()
	func() {
		defer close(hungUp)
		defer s.contain()
		linkErr = s.acceptStreams()
		s.end(linkErr)
	}()
	cause := <-ended
	s.tasks.Wait()
	s.visiting.Wait()
	return cause
}

// takeLeave does what is left before the link is closed, and returns the cause unless that is a goodbye.
func (s *session) takeLeave(cause error, hungUp <-chan struct{}) error {
	if s.sayGoodbye(cause) {
		select {
		case <-hungUp:
		case <-time.After(goodbyeTimeout):
		}
	}
	if cause == errQuit {
		// The reader that heard the goodbye starts no further visit.
		defer time.AfterFunc(leaveTimeout, s.link.Close).Stop()
		s.visiting.Wait()
		return nil
	}
	return cause
}

// watchIdleness ends the session if the player stays idle, until its timer is stopped.
func (s *session) watchIdleness() (timer *time.Timer) {
	// Looking this often within the limit spares each message a look at the clock.
	const looks = 10
	limit, idle := s.hub.Limits.Idle, 0
	every := max(limit/looks, time.Millisecond)
	timer = time.AfterFunc(time.Hour, func() {
		idle++
		switch {
		case s.ctx.Err() != nil:
			return
		case s.active.Swap(false), s.player.Presence().Building:
			idle = 0
		case idle == looks-1:
			s.player.Inform("You will soon be disconnected for being idle. Take a step to stay.")
		case idle >= looks:
			s.end(s.turnAway("idle", Farewell{Reason: fmt.Sprintf("You were disconnected after being idle for %v.", limit)}))
		}
		timer.Reset(every)
	})
	timer.Reset(every)
	return timer
}

// spawn runs a part of the session, and ends the session if that part fails or panics.
func (s *session) spawn(task func() error) {
	s.tasks.Go(func() {
		defer s.contain()
		if err := task(); err != nil {
			s.end(err)
		}
	})
}

// contain, when deferred, turns a panic into the end of this session alone.
func (s *session) contain() {
	if fault := recover(); fault != nil {
		s.hub.Meter.Panicked("connection", s.log)(fault)
		s.end(errFault)
	}
}

// acceptStreams starts a reader for each stream, until the link ends.
func (s *session) acceptStreams() error {
	readers := map[proto.StreamKind]func(*wire.Stream) error{
		proto.StreamKind_STREAM_KIND_CONTROL: s.readControl,
		proto.StreamKind_STREAM_KIND_PLAY:    s.readPlay,
		proto.StreamKind_STREAM_KIND_CHAT:    s.readChat,
		proto.StreamKind_STREAM_KIND_MAP:     s.readMapRequests,
		proto.StreamKind_STREAM_KIND_EDIT:    s.readEdits,
	}
	spare := s.hub.Limits.Streams - limits.Streams
	for opened := 1; ; opened++ {
		stream, kind, err := s.link.Accept()
		if kind == proto.StreamKind_STREAM_KIND_EDIT && readers[kind] != nil {
			opened-- // it is beside the limit, which a host may have set to the four that play needs
		}
		switch read := readers[kind]; {
		case errors.Is(err, wire.ErrProtocol) && stream != nil:
			s.end(err)
		case err != nil:
			return err
		case opened > s.hub.Limits.Streams+limits.Streams:
			return wire.Violation("too many streams were opened") // with no time for a goodbye
		case opened > s.hub.Limits.Streams:
			s.end(wire.Violation(fmt.Sprintf("an unexpected stream was opened: the limit is %d", s.hub.Limits.Streams)))
		case read == nil && spare > 0:
			spare--
			_ = stream.Close() // a kind that a later client may know
		case read == nil:
			s.end(wire.Violation("an unexpected stream was opened"))
		default:
			delete(readers, kind)
			s.spawn(func() error { return read(stream) })
		}
	}
}

// sayGoodbye tells the client why the session ends, if there is anything to tell.
func (s *session) sayGoodbye(cause error) bool {
	farewell, told := errors.AsType[Farewell](cause)
	switch {
	case cause == ErrStopping:
		farewell.Reason = s.hub.lastWords(s.character.Load())
	case errors.Is(cause, wire.ErrProtocol):
		s.hub.Meter.Refuse("protocol")
		s.log.Warn("connection ended", "reason", cause)
		farewell, told = Farewell{Reason: cause.Error()}, true
	case cause == errSilent || cause == errBackedUp:
		s.log.Info("connection ended", "reason", cause)
	}
	goodbye := &proto.S_Goodbye{Reason: farewell.Reason, Retry: farewell.Retry}
	return told && s.control.Send(&proto.S_Control{Message: &proto.S_Control_Goodbye{Goodbye: goodbye}})
}
