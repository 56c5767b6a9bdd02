// Package sshdoor lets people in over SSH, and hands each one's terminal to a
// function. Any key gets in, and so does none. It offers no commands, file
// transfer or forwarding.
//
// It is written on x/crypto/ssh directly, where nothing is served or kept
// unless it is asked for.
package sshdoor

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"github.com/cango/cango/internal/limits"

	"golang.org/x/crypto/ssh"
)

// Defaults for the limits in [Config].
const (
	// DefaultMaxChannels allows for a few windows that share one connection.
	DefaultMaxChannels = 4

	// DefaultMaxRequests is several times what OpenSSH sends, which is mostly one
	// request for each locale variable.
	DefaultMaxRequests = 128
)

// Size is a window's size in columns and rows.
type Size = struct{ Width, Height int }

// Visitor is somebody at a terminal. Apart from Key, Addr and RoundTrip, all of
// it is as the client claims.
type Visitor struct {
	User          string // short, and free of control characters
	Key           string // the SHA256 fingerprint of the key proved; empty for a guest
	Addr          net.Addr
	In            io.Reader
	Out           io.Writer
	Env           []string // NAME=value, with TERM
	Width, Height int
	Resized       <-chan Size          // holds the newest size only; never closed
	RoundTrip     func() time.Duration // 0 until it has been measured
	Watch         *string              // whom they have come to watch, or "" for anyone; nil for a player
}

// Config is what a [Door] needs. A limit of zero means the default.
type Config struct {
	Key ed25519.PrivateKey // the host key
	Log *slog.Logger       // may be nil

	// HandshakeTimeout bounds the handshake, and then the wait for a game to start.
	HandshakeTimeout time.Duration
	// MaxChannels is the most sessions that one connection may have open.
	MaxChannels int
	// MaxRequests is the most requests and channels that one connection may ask
	// for, keepalives and resizes apart. One more closes it.
	MaxRequests int

	// Gate may be nil, and then the first key will do.
	Gate Gate

	// Play runs a game. Its context ends when the visitor has gone. The visitor is
	// then shown the error or else the farewell, and ssh exits with 1 or 0.
	Play func(ctx context.Context, v Visitor) (farewell string, err error)
}

// A Door serves SSH connections, any number at a time.
type Door struct {
	config Config
	ssh    *ssh.ServerConfig
	timing timing
}

// New returns a Door, or says what is wrong with c.
func New(c Config) (*Door, error) {
	switch {
	case len(c.Key) != ed25519.PrivateKeySize:
		return nil, errors.New("the SSH door needs an Ed25519 host key")
	case c.Play == nil:
		return nil, errors.New("the SSH door needs a game to play")
	case c.HandshakeTimeout < 0 || c.MaxChannels < 0 || c.MaxRequests < 0:
		return nil, errors.New("the SSH door's limits cannot be negative")
	}
	signer, err := ssh.NewSignerFromKey(c.Key)
	if err != nil {
		return nil, fmt.Errorf("cannot use the SSH host key: %w", err)
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	c.HandshakeTimeout = cmp.Or(c.HandshakeTimeout, limits.HandshakeTimeout)
	c.MaxChannels = cmp.Or(c.MaxChannels, DefaultMaxChannels)
	c.MaxRequests = cmp.Or(c.MaxRequests, DefaultMaxRequests)

	// Clients try no authentication first, then their keys, then a dialogue. So
	// the first is refused, and guests come in by a dialogue with no questions.
	server := &ssh.ServerConfig{
		ServerVersion:               "SSH-2.0-cango",
		PublicKeyCallback:           takeKey,
		VerifiedPublicKeyCallback:   c.Gate.admitKey,
		MaxAuthTries:                maxAuthTries,
		KeyboardInteractiveCallback: admitGuest,
	}
	server.AddHostKey(signer)
	return &Door{config: c, ssh: server, timing: defaultTiming}, nil
}

// ServeConn serves conn until it ends, closes it, and returns once its games
// have. Closing conn ends it early. Admitted, if not nil, is called once when
// the handshake is over, whether or not it succeeded.
func (d *Door) ServeConn(conn net.Conn, admitted func()) {
	c := &connection{door: d, socket: conn, log: d.config.Log.With("addr", conn.RemoteAddr())}
	defer c.hangUp()
	defer c.hangUpOnPanic()

	channels, requests, err := c.handshake(admitted)
	if err != nil {
		c.log.Debug("SSH handshake failed", "err", plain(err.Error(), maxLogged))
		return
	}
	c.serve(channels, requests)
}
