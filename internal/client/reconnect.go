package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// The pause between tries doubles from the first of these to the second.
	firstPause, longestPause = 100 * time.Millisecond, 2 * time.Second
	// giveUpAfter outlasts a server's restart, or its machine's.
	giveUpAfter = 5 * time.Minute
)

// News is one thing that came from the server, or that became of the link.
type News struct {
	frame     *proto.S_Frame
	roomMap   *wire.Map
	chat      *proto.S_Chat
	control   *proto.S_Control
	roundTrip time.Duration
	lost      error
	conn      *connection
	ended     error
}

// Routine reports whether n is of the kinds that come all the time: a frame, or a round trip.
func (n News) Routine() bool { return n.frame != nil || n.roundTrip != 0 }

// keepConnected serves one connection after another until there can be no more.
func (c *Client) keepConnected(ctx context.Context, conn *connection) {
	defer close(c.stopped)
	defer close(c.news)
	post := func(n News) {
		select {
		case c.news <- n:
		case <-ctx.Done():
		}
	}
	for {
		err := conn.serve(ctx, c.news)
		if c.options.Reconnect && !final(err) && !conn.left() {
			post(News{lost: err})
			if conn, err = c.redial(ctx); err == nil {
				post(News{conn: conn})
				continue
			}
		}
		if _, told := errors.AsType[Goodbye](err); !told && !final(err) {
			err = fmt.Errorf("lost the connection to the server: %w", err)
		}
		post(News{ended: err})
		return
	}
}

func (c *Client) redial(ctx context.Context) (*connection, error) {
	deadline := time.Now().Add(giveUpAfter)
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause/2 + rand.N(pause/2)): // so that a crowd does not return as one
		}
		conn, err := open(ctx, c.options)
		if err == nil || final(err) || time.Now().After(deadline) {
			return conn, err
		}
	}
}

// final reports whether connecting again would end the same way.
func final(err error) bool {
	if goodbye, told := errors.AsType[Goodbye](err); told {
		return !goodbye.retry
	}
	return errors.Is(err, wire.ErrProtocol) || errors.Is(err, errKeyChanged)
}

func (c *connection) left() bool {
	select {
	case <-c.leaving:
		return true
	default:
		return false
	}
}
