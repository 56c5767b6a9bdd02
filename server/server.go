// Package server hosts a cango world. It owns the rooms, and is the only judge
// of what happens in them.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/cluster"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

// Server is a running world. It is safe for concurrent use.
type Server struct {
	config  Config
	log     *slog.Logger
	started time.Time
	meter   *meter.Meter
	store   *store.Store
	rooms   *room.Directory
	hub     *session.Hub
	// node is nil unless the server is part of a cluster.
	node *cluster.Node
	keys func() (Keys, error)

	sockets quota.Census
	lobby   quota.Lobby

	// stopping is set from the first warning.
	stopping atomic.Bool
	// ctx ends when the players are sent away.
	ctx  context.Context
	stop context.CancelCauseFunc
	// mu orders the start of a connection's work against Close's wait for it.
	mu   sync.Mutex
	work sync.WaitGroup
	// closers undo what New did, in reverse order.
	closers []func() error
	close   func() error
}

// New returns a server that is ready for connections. It opens no port.
func New(c Config) (*Server, error) {
	c.Limits = c.Limits.WithDefaults()
	if c.DroppedLogLines == nil {
		c.DroppedLogLines = func() int { return 0 }
	}
	s := &Server{config: c, log: cmp.Or(c.Log, slog.New(slog.DiscardHandler)), started: time.Now(), meter: meter.New()}
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	s.keys, s.close = sync.OnceValues(s.loadKeys), sync.OnceValue(s.shutDown)
	if err := s.start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) start() error {
	c := s.config
	if c.Maps == nil {
		c.Maps = maps.Builtin()
	}
	atlas, err := room.NewAtlas(c.Maps, c.Rules)
	if err != nil {
		return err
	}
	if !slices.Contains([]string{"", "play", "silent", "off"}, c.Guests) {
		return fmt.Errorf("guests may be play, silent or off, and not %q", c.Guests)
	}
	words, err := names.NewWords(c.RefusedWords)
	if err != nil {
		return fmt.Errorf("cannot use the refused words: %w", err)
	}
	s.checkStory(atlas)
	if err := s.openStore(); err != nil {
		return err
	}
	s.rooms = room.NewDirectory(atlas, s.log, s.meter)
	s.closers = append(s.closers, func() error { s.rooms.Close(); return nil })
	hub := session.Config{
		Rooms: s.rooms, Store: s.store, Log: s.log, Meter: s.meter, MOTD: plain.Text(c.MOTD, wire.MaxMOTD),
		Private: c.Private || len(c.Allow) > 0 || c.Password != "", Allow: c.Allow, Password: c.Password,
		NoGuests: c.Guests == "off", SilentGuests: c.Guests == "silent", Words: words,
		Limits: limits.Server(c.Limits), Building: social.Building{Builders: c.Builders},
	}
	hub.Building.Site, hub.Building.NoSite = s.newSite()
	if c.NATS == "" {
		s.hub = session.NewHub(hub)
	} else if err := s.joinCluster(hub); err != nil {
		return err
	}
	s.addGauges()
	s.work.Go(s.expire)
	if c.Admin {
		return s.openAdmin()
	}
	return nil
}

func (s *Server) openStore() (err error) {
	c := s.config
	switch {
	case c.Database == "" && c.NATS != "":
		return errors.New("a cluster needs PostgreSQL as well as NATS")
	case c.Database == "":
		s.warnOfLostSaves()
		s.store, err = store.OpenSQLite(s.ctx, c.DataDir, s.log)
	default:
		s.store, err = store.OpenPostgres(s.ctx, c.Database, s.log)
	}
	if err == nil {
		s.closers = append(s.closers, s.store.Close, s.rescue)
	}
	return err
}

func (s *Server) joinCluster(hub session.Config) error {
	key, err := s.loadKey(clusterKeyName)
	if err != nil {
		return err
	}
	number, err := s.store.CountStart(s.ctx)
	if err != nil {
		return err
	}
	c := s.config
	s.node, err = cluster.Connect(cluster.Config{
		URL: c.NATS, Key: key, Number: number, Advertise: c.Advertise, DoorsOnly: c.DoorsOnly, Local: s.rooms, Log: s.log,
	})
	if err != nil {
		return err
	}
	s.closers = append(s.closers, func() error { s.node.Close(); return nil })
	hub.Rooms, hub.Peers = s.node, s.node
	s.hub = session.NewHub(hub)
	return s.node.Start(s.hub)
}

func (s *Server) checkStory(atlas *room.Atlas) {
	for _, reason := range atlas.Story.Broken {
		s.log.Warn("a line of quests stops early", "reason", reason)
	}
}

// SetMaps replaces the world while people play in it. Only what differs changes,
// and a *maps.Map that is the same as before costs nothing.
func (s *Server) SetMaps(world *maps.World) error {
	atlas, err := s.rooms.Atlas().With(world)
	if err != nil {
		return err
	}
	s.checkStory(atlas)
	if first := world.First().Name; first != s.rooms.Atlas().Maps.First().Name {
		s.log.Warn("new characters now begin in another room", "room", first)
	}
	if s.node != nil && atlas.Digest() != s.rooms.Atlas().Digest() {
		// Relayed players wait, and come back once both of their nodes have the new maps.
		s.node.CutLinks()
		defer s.node.CutLinks()
	}
	s.rooms.SetAtlas(atlas)
	return nil
}

// Identity is who is behind a connection, as proved by whoever accepted it.
type Identity struct {
	// Key is the fingerprint of the player's key, as OpenSSH prints it. Empty is a guest.
	Key string
	// Addr is where the player is. Nil is the connection's own remote address.
	Addr net.Addr
}

// ServeConn speaks the protocol, without TLS, on a connection whose other end
// the caller vouches for. It blocks until the player has left, closes conn, and
// returns why the session ended, which is nil if the player said goodbye.
func (s *Server) ServeConn(conn net.Conn, id Identity) error {
	if id.Addr == nil {
		id.Addr = conn.RemoteAddr()
	}
	return s.serve(conn, session.Peer{Key: id.Key, Addr: id.Addr})
}

// WantsAnotherKey reports whether a door should ask for any other keys of one who comes as name, since
// a private server would not let this one play as that. The identity must have its Addr.
func (s *Server) WantsAnotherKey(id Identity, name string) bool {
	return s.hub.WantsAnotherKey(s.ctx, session.Peer{Key: id.Key, Addr: id.Addr}, name)
}

func (s *Server) serve(conn net.Conn, peer session.Peer) error {
	if !s.begin() {
		return errors.Join(session.ErrStopping, conn.Close())
	}
	defer s.work.Done()
	return s.hub.Serve(s.ctx, conn, peer)
}

// begin counts a piece of work that Close must wait for, unless it is too late.
func (s *Server) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	s.work.Add(1)
	return true
}

// Close tells every player that the server is stopping, and saves them.
func (s *Server) Close() error { return s.close() }

func (s *Server) shutDown() (err error) {
	if s.hub != nil {
		s.sendAway()
	}
	s.mu.Lock()
	s.stop(session.ErrStopping)
	s.mu.Unlock()
	s.work.Wait()
	for _, undo := range slices.Backward(s.closers) {
		err = errors.Join(err, undo())
	}
	return err
}

// leaveTimeout is how long a stopping server waits for rooms on other nodes to let its players go.
const leaveTimeout = 3 * time.Second

// sendAway takes everyone out of the game and saves them, while they can still be told how that went.
func (s *Server) sendAway() {
	s.stopping.Store(true)
	if warning := s.config.StopWarning; warning > 0 && s.hub.Travel.Players() > 0 {
		s.hub.Community.Deliver(social.Announcement(fmt.Sprintf("The server stops in %v.", warning)))
		time.Sleep(warning)
	}
	left := s.hub.Travel.Stop()
	if s.node != nil {
		s.node.HandOver()
	}
	select {
	case <-left:
	case <-time.After(leaveTimeout):
	}
	_ = s.store.Drain() // closing the store tries again, and reports a failure
}
