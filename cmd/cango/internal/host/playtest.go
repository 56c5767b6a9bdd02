package host

import (
	"context"
	"fmt"
	"net"
	"sync"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server"
)

// SoloKey stands for the one player of a server in the same process.
const SoloKey = "solo"

// maxPlaytests may run at once for builders who came by SSH. Each is a whole server in this process.
const maxPlaytests = 4

type dialer = func(context.Context) (net.Conn, error)

// DialEmbedded returns a way to reach a server in this process as its one player.
func DialEmbedded(s *server.Server) func(context.Context) (net.Conn, error) {
	return func(context.Context) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _ = s.ServeConn(far, server.Identity{Key: SoloKey}) }() // the client hears why it ends
		return near, nil
	}
}

// Playtest starts a server that has no data folder, and so saves nothing.
func Playtest(world *maps.World) (dial func(context.Context) (net.Conn, error), stop func() error, err error) {
	s, err := server.New(server.Config{Maps: world})
	if err != nil {
		return nil, nil, err
	}
	return DialEmbedded(s), s.Close, nil
}

// playtests has a value for each that is running.
type playtests chan struct{}

// start is Playtest, within the limits.
func (running playtests) start(world *maps.World) (dialer, func() error, error) {
	cells := 0
	for _, m := range world.Maps() {
		cells += m.Grid.Width() * m.Grid.Height()
	}
	if cells > limits.BuiltCells {
		return nil, nil, fmt.Errorf("over SSH, a playtest's world may have %d cells; use cango play", limits.BuiltCells)
	}
	select {
	case running <- struct{}{}:
	default:
		return nil, nil, fmt.Errorf("this server is running %d playtests, which is the limit", cap(running))
	}
	dial, stop, err := Playtest(world)
	if err != nil {
		<-running
		return nil, nil, err
	}
	return dial, sync.OnceValue(func() error {
		defer func() { <-running }()
		return stop()
	}), nil
}
