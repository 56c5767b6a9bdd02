package server

import (
	"log/slog"
	"net/netip"
	"time"

	"github.com/cango/cango/internal/hosting"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/maps"
)

// Config is how a server is set up. The zero value hosts the built-in world and keeps nothing.
type Config struct {
	// DataDir is the folder for the server's keys and saves. Only one server can use it at a time.
	DataDir string
	// Maps is the world to host. Nil is the built-in one.
	Maps *maps.World
	// MapsPath is where Maps was read from, if anywhere. If it is a folder, builders may edit its rooms.
	MapsPath string
	// Builders lists the fingerprints of keys that may build, beside those that an admin has given the role.
	Builders []string
	// Rules is a rules file to lay over the built-in one and the world's. Absurd values in it are clamped.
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
	// Guests is what those without a key may do: "play", which is the default, "silent" or "off".
	Guests string
	// RefusedWords may not be in new names. docs/hosting.md says how they are matched.
	RefusedWords []string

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

	hosted
}

// hosted carries what only cango serve needs.
type hosted = hosting.Holder

// Limits bounds what players and strangers can take. A field that is 0 has its
// default. docs/hosting.md lists them, and says what happens past each.
type Limits limits.Server

// WithDefaults returns the limits with the default in place of each 0.
func (l Limits) WithDefaults() Limits { return Limits(limits.Server(l).WithDefaults()) }
