// Package hosting is what a server and cango serve tell each other, without that becoming part of the public API.
package hosting

import "net"

// Hooks may each be nil.
type Hooks struct {
	// DroppedLogLines returns how many lines the log has had to drop, and RejectedMaps what
	// is wrong with map files that are not being served. Admins are shown both.
	DroppedLogLines func() int
	RejectedMaps    func() []string
	// MapsWritten is called when a builder has saved, and returns once it has passed the folder to SetMaps. Without it the server does that.
	MapsWritten func()
	// WantsAnotherKey is set by a server. It reports whether a door should ask for any other
	// keys of one who comes as name, since a private server would not let this one play as that.
	WantsAnotherKey func(name, key string, addr net.Addr) bool
}

// Holder is embedded in a server.Config and in a server.Server.
type Holder struct{ held Hooks }

func (h *Holder) hooks() *Hooks { return &h.held }

// Of returns the hooks of either.
func Of(h interface{ hooks() *Hooks }) *Hooks { return h.hooks() }
