// Package limits holds the bounds that more than one package must agree on.
package limits

import (
	"cmp"
	"time"
)

const (
	// Streams is how many kinds of stream there are. No more may wait to be
	// accepted, since each could hold 256 KiB.
	Streams = 4
	// MessageBytes from a client fit the longest chat line in any script.
	MessageBytes = 2 << 10
	// HandshakeTimeout is what sshd gives a newcomer to read the question about the
	// host's key, and to type a passphrase.
	HandshakeTimeout = 2 * time.Minute
	// ceiling is more than any machine has of anything, and can still be added to and multiplied.
	ceiling = 100_000_000
)

// Or returns a limit as a host set it, or usual for 0. The largest integer is safe to give.
func Or(set, usual int) int { return min(cmp.Or(set, usual), ceiling) }

// Server bounds what players and strangers can take. A field that is 0 has its default.
type Server struct {
	// Players may be in the game at once.
	Players int
	// Watchers may watch at once, beside the players.
	Watchers int
	// ReplayMiB bounds the recordings of daily runs that are kept.
	ReplayMiB int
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
func (l Server) WithDefaults() Server {
	return Server{
		Players:               Or(l.Players, 500), // what one small machine carries with ease
		Watchers:              Or(l.Watchers, 500),
		ReplayMiB:             Or(l.ReplayMiB, 100),            // some weeks of a busy board
		ConnectionsPerAddress: Or(l.ConnectionsPerAddress, 40), // a classroom behind one router
		AccountsPerAddress:    Or(l.AccountsPerAddress, 40),
		Loopback:              l.Loopback,
		Handshakes:            Or(l.Handshakes, 512), // a full server coming back after a restart
		HandshakeTimeout:      cmp.Or(l.HandshakeTimeout, HandshakeTimeout),
		Streams:               Or(l.Streams, Streams),
		MessageBytes:          Or(l.MessageBytes, MessageBytes),
		ChatPerMinute:         Or(l.ChatPerMinute, 60), // more than anyone types
		ChatBurst:             Or(l.ChatBurst, 10),
		Idle:                  cmp.Or(l.Idle, 30*time.Minute),
	}
}
