package server

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"net"
	"path/filepath"
	"time"

	"github.com/cango/cango/internal/accept"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/wire"
)

// handshakeTimeout is long enough for the worst link that can be played on.
const handshakeTimeout = 10 * time.Second

// Key returns the key that the server proves to clients. It is made on first
// use, and kept in the data folder if there is one.
func (s *Server) Key() (ed25519.PrivateKey, error) { return s.key() }

func (s *Server) loadKey() (ed25519.PrivateKey, error) {
	if s.config.DataDir == "" {
		_, key, err := ed25519.GenerateKey(nil)
		return key, err
	}
	return keyfile.Load(filepath.Join(s.config.DataDir, "server_key"))
}

// Serve admits players who connect to l with TLS. It blocks until Close, closes
// l, and then returns nil.
func (s *Server) Serve(l net.Listener) error {
	key, err := s.Key()
	if err != nil {
		return err
	}
	config, err := wire.TLS(key, func(ed25519.PublicKey) error { return nil })
	if err != nil {
		return err
	}
	return accept.Loop(s.ctx, l, func(conn net.Conn) {
		secured := tls.Server(conn, config)
		ctx, cancel := context.WithTimeout(s.ctx, handshakeTimeout)
		err := secured.HandshakeContext(ctx)
		cancel()
		if err != nil {
			s.log.Info("handshake failed", "addr", conn.RemoteAddr().String(), "reason", err)
			return
		}
		// The session has logged whatever ended it.
		_ = s.ServeConn(secured, Identity{Key: keyfile.Fingerprint(wire.PeerKey(secured.ConnectionState()))})
	})
}
