// Package server hosts a cango world. It owns the rooms, and is the only judge
// of what happens in them.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/hosting"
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
	hosted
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
	s := &Server{hosted: c.hosted, config: c, log: cmp.Or(c.Log, slog.New(slog.DiscardHandler)), started: time.Now(), meter: meter.New()}
	hooks := hosting.Of(s)
	hooks.WantsAnotherKey = s.wantsAnotherKey
	if hooks.DroppedLogLines == nil {
		hooks.DroppedLogLines = func() int { return 0 }
	}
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
		s.store, err = store.OpenPostgres(s.ctx, c.Database, s.log, s.mayUpgrade)
	}
	if err == nil {
		s.closers = append(s.closers, s.store.Close, s.rescue)
	}
	return err
}

// mayUpgrade keeps the saves from being upgraded under the nodes of an older release.
func (s *Server) mayUpgrade(saves *store.Store) error {
	if s.config.NATS == "" {
		return nil
	}
	key, err := s.storedKey(saves, clusterKeyName)
	if err != nil {
		return err
	}
	return cluster.WantNoNodes(s.config.NATS, key)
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
