package server

import (
	"cmp"
	"log/slog"
	"net/netip"
	"time"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
)

// Config is how a server is set up. The zero value hosts the built-in world and keeps nothing.
type Config struct {
	// DataDir is the folder for the server's keys and saves. Only one server can use it at a time.
	DataDir string
	// Maps is the world to host. Nil is the built-in one.
	Maps *maps.World
	// Rules is a rules file to lay over the built-in one.
	Rules []byte
	// Log takes the server's log. Nil discards it.
	Log *slog.Logger
	// MOTD is the message of the day.
	MOTD string

	// Private lets in only allowed keys. So does setting Allow or Password.
	Private bool
	// Allow lists the fingerprints of allowed keys, beside those that an admin has allowed.
	Allow []string
	// Password lets in whoever knows it, and allows their key from then on.
	Password string

	// Admin opens the socket in DataDir that cango admin talks to.
	Admin bool
	// Proxies lists the load balancers whose connections begin with a PROXY header.
	Proxies []netip.Prefix
	// StopWarning is how long Close warns players before it ends their game.
	StopWarning time.Duration

	// Database is the URL of a PostgreSQL database for the saves and the keys, in place of DataDir.
	Database string
	// NATS is the URL, or several with commas, of the NATS that joins servers with one Database into one world.
	NATS string
	// Advertise is where the other servers reach this one, if not at the address given to Serve.
	Advertise string
	// DoorsOnly admits players, and leaves the rooms to the other servers.
	DoorsOnly bool

	Limits Limits
}

// Limits bounds what players and strangers can take. A field that is 0 has its default.
type Limits struct {
	// Players may be in the game at once.
	Players int
	// ConnectionsPerAddress may be open at once, and AccountsPerAddress made in an
	// hour. An IPv6 address counts by its /64.
	ConnectionsPerAddress, AccountsPerAddress int
	// Loopback holds this machine's own addresses to those two limits too.
	Loopback bool
	// Handshakes may be unfinished at once, each for up to HandshakeTimeout.
	Handshakes       int
	HandshakeTimeout time.Duration
	// Streams may be opened on one connection.
	Streams int
	// MessageBytes is the size of the largest message that a client may send.
	MessageBytes int
	// ChatPerMinute lines may be said, of which ChatBurst at once.
	ChatPerMinute, ChatBurst int
	// Idle is how long a player may give no command and say nothing.
	Idle time.Duration
}

// WithDefaults returns the limits with the default in place of each 0.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Players:               cmp.Or(l.Players, 500),              // what one small machine carries with ease
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, 40), // a classroom behind one router
		AccountsPerAddress:    cmp.Or(l.AccountsPerAddress, 40),
		Loopback:              l.Loopback,
		Handshakes:            cmp.Or(l.Handshakes, 512),                  // a full server coming back after a restart
		HandshakeTimeout:      cmp.Or(l.HandshakeTimeout, 30*time.Second), // time to type a key's passphrase
		Streams:               cmp.Or(l.Streams, wire.Streams),
		MessageBytes:          cmp.Or(l.MessageBytes, wire.MaxUp),
		ChatPerMinute:         cmp.Or(l.ChatPerMinute, 60), // more than anyone types
		ChatBurst:             cmp.Or(l.ChatBurst, 10),
		Idle:                  cmp.Or(l.Idle, 30*time.Minute),
	}
}
