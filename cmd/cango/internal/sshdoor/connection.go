package sshdoor

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/watchdog"

	"golang.org/x/crypto/ssh"
)

// timing is how long a connection waits for things.
type timing struct{ keepalive, stall, linger time.Duration }

var defaultTiming = timing{
	// Often enough to follow the round trip, and too seldom to cost anything.
	keepalive: 5 * time.Second,
	// A write or a keepalive may take this long: enough to ride out a tunnel.
	stall: time.Minute,
	// After its last game a client has this long to read the farewell and hang up.
	linger: 3 * time.Second,
}

// A connection is one client.
type connection struct {
	door   *Door
	socket net.Conn
	log    *slog.Logger
	ssh    *ssh.ServerConn

	tasks     sync.WaitGroup
	sessions  atomic.Int64 // that are open
	requests  atomic.Int64 // so far
	roundTrip atomic.Int64 // a time.Duration
	dropped   sync.Once

	mu     sync.Mutex
	games  int
	vacant *watchdog.Timer // hangs up; runs while there are no games
}

func (c *connection) handshake(over func()) (channels <-chan ssh.NewChannel, requests <-chan *ssh.Request, err error) {
	if over != nil {
		defer over()
	}
	deadline := watchdog.After(c.door.config.HandshakeTimeout, c.hangUp)
	defer deadline.Stop()
	c.ssh, channels, requests, err = ssh.NewServerConn(c.socket, c.door.ssh)
	return channels, requests, err
}

// serve answers the client until it has gone and all its sessions have ended.
func (c *connection) serve(channels <-chan ssh.NewChannel, requests <-chan *ssh.Request) {
	c.vacant = watchdog.After(c.door.config.HandshakeTimeout, c.hangUp)
	defer c.vacant.Stop()
	defer c.tasks.Wait()
	defer c.hangUp()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	go c.keepAlive(nil)
	for open := true; open; { // the two are closed together
		var request *ssh.Request
		var channel ssh.NewChannel
		select {
		case request, open = <-requests:
		case channel, open = <-channels:
		}
		if request != nil {
			c.refuse(request)
		} else if channel != nil {
			c.open(ctx, channel)
		}
	}
}

// open accepts or rejects a channel. Here and in other replies, an error means
// that the client has gone, which serve is about to learn.
func (c *connection) open(ctx context.Context, offer ssh.NewChannel) {
	switch {
	case !c.allowRequest():
	case offer.ChannelType() != "session":
		_ = offer.Reject(ssh.Prohibited, "this is a game: it forwards nothing")
	case c.sessions.Load() >= int64(c.door.config.MaxChannels):
		_ = offer.Reject(ssh.ResourceShortage, "too many sessions on one connection")
	default:
		channel, requests, err := offer.Accept()
		if err != nil {
			return
		}
		c.sessions.Add(1)
		c.spawn(func() {
			defer c.sessions.Add(-1)
			newSession(c, channel).serve(ctx, requests)
		})
	}
}

// refuse says no to request, which is also the right answer to a keepalive.
func (c *connection) refuse(request *ssh.Request) {
	if isKeepalive(request) || c.allowRequest() {
		_ = request.Reply(false, nil)
	}
}

// allowRequest counts a request, and drops a client that has made too many.
func (c *connection) allowRequest() bool {
	if c.requests.Add(1) > int64(c.door.config.MaxRequests) {
		c.drop("too many requests")
		return false
	}
	return true
}

// countGames notes that a game has begun or, if change is negative, ended.
func (c *connection) countGames(change int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.games += change; c.games > 0 {
		c.vacant.Stop()
	} else {
		c.vacant.Reset(c.door.timing.linger)
	}
}

// spawn runs task in a goroutine that serve waits for.
func (c *connection) spawn(task func()) {
	c.tasks.Go(func() {
		defer c.hangUpOnPanic()
		task()
	})
}

// hangUp closes the connection, which frees everything that is blocked on it.
func (c *connection) hangUp() { _ = c.socket.Close() }

// drop hangs up on a client that is at fault.
func (c *connection) drop(reason string) {
	c.dropped.Do(func() { c.log.Info("dropped an SSH connection", "reason", reason) })
	c.hangUp()
}

// hangUpOnPanic, when deferred, keeps a panic from ending more than this connection.
func (c *connection) hangUpOnPanic() {
	if v := recover(); v != nil {
		c.logPanic(fmt.Sprint(v))
		c.hangUp()
	}
}

func (c *connection) logPanic(value string) {
	c.log.Error("panic in an SSH connection", "panic", value, "stack", string(debug.Stack()))
}
