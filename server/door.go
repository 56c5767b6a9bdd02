package server

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"

	"github.com/cango/cango/internal/accept"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/watchdog"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server/internal/cluster"
	"github.com/cango/cango/server/internal/session"
)

const (
	// spareSockets past an address's limit get as far as being told why they are
	// refused. Any more are closed without a word.
	spareSockets = 8
	// lastWords is how long a connection has, once the server stops, to be told why.
	lastWords = 3 * time.Second
)

// Serve admits players who connect to l with TLS. It blocks until Close, closes
// l, and then returns nil.
func (s *Server) Serve(l net.Listener) error {
	keys, err := s.Keys()
	if s.ctx.Err() != nil {
		_ = l.Close() // Close came first, and may have taken the keys' store with it
		return nil
	} else if err != nil {
		return err
	}
	config, err := wire.TLS(keys.TCP, func(ed25519.PublicKey) error { return nil })
	if err != nil {
		return err
	}
	if s.node != nil {
		config.GetConfigForClient = s.node.ConfigFor
		s.node.Listening(l.Addr())
	}
	return s.ServeDoor(l, func(conn net.Conn, handshakeDone func()) {
		caller := &listened{Conn: conn}
		secured := tls.Server(caller, config)
		if err := secured.HandshakeContext(s.ctx); err != nil {
			if caller.spoke { // a load balancer's health check says nothing, however it hangs up
				s.log.Info("TLS handshake failed", "addr", conn.RemoteAddr().String(), "reason", err)
			}
			return
		}
		if handshakeDone(); cluster.IsRelay(secured.ConnectionState()) {
			s.node.Serve(secured)
			return
		}
		// The session has logged whatever ended it.
		_ = s.serve(secured, session.Peer{Key: keyfile.Fingerprint(wire.PeerKey(secured.ConnectionState())), Addr: secured.RemoteAddr(), Native: true})
	})
}

// listened is a connection that knows whether anything has come in.
type listened struct {
	net.Conn
	spoke bool
}

func (l *listened) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	l.spoke = l.spoke || n > 0
	return n, err
}

// ServeDoor is Serve for a door with a handshake of its own, such as SSH. It
// holds l's connections to the server's limits, and passes each to serve, which
// calls its second argument once the handshake is done and then, in the end, ServeConn.
func (s *Server) ServeDoor(l net.Listener, serve func(conn net.Conn, shaken func())) error {
	return accept.Loop(s.ctx, l, func(socket net.Conn) {
		defer s.contain()
		defer context.AfterFunc(s.ctx, func() { time.AfterFunc(lastWords, func() { _ = socket.Close() }) })()
		limits := s.config.Limits
		// A proxy's connections can be told apart only by their headers, so they are counted after those.
		proxied := slices.ContainsFunc(s.config.Proxies, func(p netip.Prefix) bool { return p.Contains(quota.IP(socket.RemoteAddr())) })
		conn := accept.Direct(socket)
		if proxied {
			conn = proxyproto.NewConn(conn, proxyproto.WithPolicy(proxyproto.USE), proxyproto.SetReadHeaderTimeout(limits.HandshakeTimeout))
		}
		if addr := conn.RemoteAddr(); s.hub.Limited(addr) {
			leave, ok := s.sockets.Enter(addr, limits.ConnectionsPerAddress+spareSockets)
			if !ok {
				s.meter.Refuse("connections")
				return
			}
			defer leave()
		}
		handshakeDone := s.awaitHandshake(socket)
		defer handshakeDone()
		serve(s.meter.Count(conn), handshakeDone)
	})
}

// awaitHandshake closes a socket unless the function that it returns is called in time.
func (s *Server) awaitHandshake(socket net.Conn) (handshakeDone func()) {
	leave, evicted := s.lobby.Enter(socket, s.config.Limits.Handshakes)
	if evicted {
		s.meter.Refuse("handshakes")
	}
	timer := watchdog.After(s.config.Limits.HandshakeTimeout, func() {
		s.meter.Refuse("handshake_timeout")
		_ = socket.Close()
	})
	unwatch := context.AfterFunc(s.ctx, func() { _ = socket.Close() })
	return func() {
		timer.Stop()
		unwatch()
		leave()
	}
}

// contain keeps a panic to the connection in which it happened.
func (s *Server) contain() {
	if fault := recover(); fault != nil {
		s.meter.Panicked("connection", s.log)(fault)
	}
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

func (s *Server) wantsAnotherKey(name, key string, addr net.Addr) bool {
	return s.hub.WantsAnotherKey(s.ctx, session.Peer{Key: key, Addr: addr}, name)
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
