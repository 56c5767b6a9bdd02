package bench

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/accept"
	"github.com/cango/cango/internal/wire"
)

// socket is a TCP connection that counts its payload, and can stop reading.
type socket struct {
	net.Conn
	down, up atomic.Int64
	// stalledUntil is in Unix nanoseconds, or 0 if the socket has never stalled.
	stalledUntil atomic.Int64
	closed       chan struct{}
	closeOnce    sync.Once
}

func dial(ctx context.Context, addr string) (*socket, error) {
	conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	return &socket{Conn: accept.Direct(conn), closed: make(chan struct{})}, nil
}

func (s *socket) Read(p []byte) (int, error) {
	if until := s.stalledUntil.Load(); until != 0 {
		select {
		case <-time.After(time.Until(time.Unix(0, until))):
		case <-s.closed:
		}
	}
	n, err := s.Conn.Read(p)
	s.down.Add(int64(n))
	return n, err
}

func (s *socket) Write(p []byte) (int, error) {
	n, err := s.Conn.Write(p)
	s.up.Add(int64(n))
	return n, err
}

func (s *socket) Close() error {
	s.closeOnce.Do(func() { close(s.closed) })
	return s.Conn.Close()
}

// stall stops reading for a while, as a frozen terminal or a train in a tunnel does.
func (s *socket) stall(span time.Duration) { s.stalledUntil.Store(time.Now().Add(span).UnixNano()) }

// stalledWithin reports whether the socket was stalled at any time in the last span.
func (s *socket) stalledWithin(span time.Duration) bool {
	return time.Since(time.Unix(0, s.stalledUntil.Load())) < span
}

// identity is a player's key, which opens the same account at both doors, and its character's name.
type identity struct {
	name string
	key  ed25519.PrivateKey
}

func newIdentity(kind string, n int) identity {
	_, key, _ := ed25519.GenerateKey(nil) // the system's random source does not fail
	return identity{name: fmt.Sprint(kind, n), key: key}
}

// secure starts TLS on a connection to the child, whose key is new and so cannot be known.
func (id identity) secure(ctx context.Context, s *socket) (net.Conn, error) {
	config, err := wire.TLS(id.key, func(ed25519.PublicKey) error { return nil })
	if err != nil {
		return nil, err
	}
	conn := tls.Client(s, config)
	return conn, conn.HandshakeContext(ctx)
}

// connect dials a TCP door, and returns the secured connection with the socket beneath it.
func (id identity) connect(ctx context.Context, addr string) (net.Conn, *socket, error) {
	s, err := dial(ctx, addr)
	if err != nil {
		return nil, nil, err
	}
	conn, err := id.secure(ctx, s)
	if err != nil {
		s.Close()
	}
	return conn, s, err
}
