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
)

// Server bounds what players and strangers can take. A field that is 0 has its default.
type Server struct {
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
func (l Server) WithDefaults() Server {
	return Server{
		Players:               cmp.Or(l.Players, 500),              // what one small machine carries with ease
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, 40), // a classroom behind one router
		AccountsPerAddress:    cmp.Or(l.AccountsPerAddress, 40),
		Loopback:              l.Loopback,
		Handshakes:            cmp.Or(l.Handshakes, 512),                  // a full server coming back after a restart
		HandshakeTimeout:      cmp.Or(l.HandshakeTimeout, 30*time.Second), // time to type a key's passphrase
		Streams:               cmp.Or(l.Streams, Streams),
		MessageBytes:          cmp.Or(l.MessageBytes, MessageBytes),
		ChatPerMinute:         cmp.Or(l.ChatPerMinute, 60), // more than anyone types
		ChatBurst:             cmp.Or(l.ChatBurst, 10),
		Idle:                  cmp.Or(l.Idle, 30*time.Minute),
	}
}
