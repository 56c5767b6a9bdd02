// Package server hosts a cango world. It owns the rooms, and is the only judge
// of what happens in them.
package server

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/store"
)

// defaultMaxPlayers is what one small machine carries with ease.
const defaultMaxPlayers = 500

// Config is how a server is set up. The zero value hosts the built-in world and keeps nothing.
type Config struct {
	// DataDir is the folder for the server's key and its saves. Only one server
	// can use it at a time.
	DataDir string
	// Maps is the world to host. Nil is the built-in one.
	Maps *maps.World
	// Rules is a rules file to lay over the built-in one.
	Rules []byte
	// MaxPlayers is how many may play at once. 0 is the default.
	MaxPlayers int
	// Log takes the server's log. Nil discards it.
	Log *slog.Logger
}

// Server is a running world. It is safe for concurrent use.
type Server struct {
	config Config
	log    *slog.Logger
	rooms  *room.Directory
	hub    *session.Hub
	store  *store.Store
	close  func() error
	key    func() (ed25519.PrivateKey, error)

	// ctx ends when Close begins.
	ctx  context.Context
	stop context.CancelCauseFunc
	// mu orders the start of a connection's work against Close's wait for it.
	mu   sync.Mutex
	work sync.WaitGroup
}

// New returns a server that is ready for connections. It opens no port.
func New(c Config) (*Server, error) {
	if c.Maps == nil {
		c.Maps = maps.Builtin()
	}
	tuning, err := rules.Load(c.Rules)
	if err != nil {
		return nil, fmt.Errorf("the rules file: %w", err)
	}
	s := &Server{config: c, log: cmp.Or(c.Log, slog.New(slog.DiscardHandler))}
	atlas, err := s.newAtlas(c.Maps, tuning)
	if err != nil {
		return nil, err
	}
	if s.store, err = store.OpenSQLite(context.Background(), c.DataDir, s.log); err != nil {
		return nil, err
	}
	s.close = sync.OnceValue(s.shutDown)
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	s.key = sync.OnceValues(s.loadKey)
	s.rooms = room.NewDirectory(atlas, s.log)
	s.hub = session.NewHub(session.Config{
		Rooms: s.rooms, Store: s.store, Log: s.log, MaxPlayers: cmp.Or(c.MaxPlayers, defaultMaxPlayers),
	})
	return s, nil
}

func (s *Server) newAtlas(world *maps.World, tuning *rules.Rules) (*room.Atlas, error) {
	atlas, err := room.NewAtlas(world, tuning)
	if err == nil && atlas.Story.Broken != "" {
		s.log.Warn("quests are off", "reason", atlas.Story.Broken)
	}
	return atlas, err
}

// SetMaps replaces the world while people play in it. Rooms whose *maps.Map is
// the same as before are not disturbed.
func (s *Server) SetMaps(world *maps.World) error {
	atlas, err := s.newAtlas(world, s.rooms.Atlas().Rules)
	if err == nil {
		s.rooms.SetAtlas(atlas)
	}
	return err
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
	if !s.begin() {
		return errors.Join(session.ErrStopping, conn.Close())
	}
	defer s.work.Done()
	if id.Addr == nil {
		id.Addr = conn.RemoteAddr()
	}
	return s.hub.Serve(s.ctx, conn, session.Peer(id))
}

// begin counts a piece of work that Close must wait for, unless Close has begun.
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

func (s *Server) shutDown() error {
	s.mu.Lock()
	s.stop(session.ErrStopping)
	s.mu.Unlock()
	s.rooms.Close()
	s.work.Wait()
	return s.store.Close()
}
