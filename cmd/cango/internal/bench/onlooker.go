package bench

import (
	"context"
	"math/rand/v2"
	"net"
	"time"

	"github.com/cango/cango/internal/client"
)

// A soak has so many onlookers, who turn to another player after each glance, and come anew after some.
const (
	onlookers, glances = 3, 4
	glance             = 2 * time.Second
)

// lookIn watches some players as one of the members, cheers them, and fetches a kept run. It returns why it could not.
func (c *club) lookIn(ctx context.Context, random *rand.Rand, addr string) error {
	anyone := func() identity { return c.members[random.IntN(len(c.members))].identity }
	who := anyone()
	w, err := client.Connect(ctx, client.Options{Dial: func(ctx context.Context) (net.Conn, error) {
		conn, _, err := who.connect(ctx, addr)
		return conn, err
	}})
	if err != nil {
		return err
	}
	defer w.Drop()
	w.SetView(viewX, viewY)
	for range glances {
		w.Watch(anyone().name)
		w.AskForList()
		looking, cancel := context.WithTimeout(ctx, glance)
		err := (&fighter{Client: w}).lookOn(looking)
		if cancel(); err != nil || ctx.Err() != nil {
			return err
		}
		if w.Me != nil {
			c.add(&c.done.Watched, 1)
			w.Say("Bravo")
		}
	}
	runs := w.List.GetRuns()
	if len(runs) == 0 {
		return nil
	}
	fetch := w.Fetch(runs[random.IntN(len(runs))])
	fetching, fetched := context.WithCancel(ctx)
	go func() {
		defer fetched()
		if _, err := fetch(); err == nil { // it may be locked, or gone
			c.add(&c.done.Replays, 1)
		}
	}()
	return (&fighter{Client: w}).lookOn(fetching)
}
