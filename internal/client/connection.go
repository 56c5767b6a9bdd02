package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// openTimeout covers dialling, TLS and the hello.
	openTimeout = 10 * time.Second
	// pingInterval is how often the round trip is measured.
	pingInterval = 2 * time.Second
	// missedPings in a row, with nothing else heard, mean that the link is dead.
	missedPings = 3
	// goodbyeTimeout is how long leaving waits for the server to hang up.
	goodbyeTimeout = time.Second
	// backlog is what may wait to be written on one stream, in bytes.
	backlog = 64 << 10
)

// Goodbye is the server's reason for ending a connection.
type Goodbye struct {
	Reason string
	retry  bool
}

func (g Goodbye) Error() string { return g.Reason }

// connection is one link to the server, from its hello to its end.
type connection struct {
	link                *wire.Link
	welcome             *proto.S_Welcome
	streams             [proto.StreamKind_STREAM_KIND_MAP + 1]*wire.Stream
	control, play, chat *wire.Outbox
	cacheDir            string
	// asking is held from a request on the map stream to the end of its answer.
	asking sync.Mutex

	start time.Time
	// unanswered counts the pings since anything was heard.
	unanswered atomic.Int32
	// leaving is closed once the owner has said goodbye, and takes no more news.
	leaving chan struct{}
	// hungUp is closed when the server's side of the control stream ends.
	hungUp chan struct{}
}

func open(ctx context.Context, o Options) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	conn, err := o.Dial(ctx)
	if err != nil {
		return nil, err
	}
	link, err := wire.Client(conn)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	c := &connection{link: link, cacheDir: o.CacheDir, start: time.Now(), leaving: make(chan struct{}), hungUp: make(chan struct{})}
	stop := context.AfterFunc(ctx, link.Close)
	defer stop()
	if err := c.greet(o.hello()); err != nil {
		link.Close()
		if _, told := errors.AsType[Goodbye](err); !told {
			err = fmt.Errorf("the server did not answer the hello: %w", err)
		}
		return nil, err
	}
	return c, nil
}

func (c *connection) greet(hello *proto.C_Hello) (err error) {
	for kind := proto.StreamKind_STREAM_KIND_CONTROL; int(kind) < len(c.streams); kind++ {
		if c.streams[kind], err = c.link.Open(kind); err != nil {
			return err
		}
	}
	outbox := func(kind proto.StreamKind) *wire.Outbox {
		o := wire.NewOutbox(backlog, func(error) { c.link.Close() })
		o.Attach(c.streams[kind])
		return o
	}
	c.control = outbox(proto.StreamKind_STREAM_KIND_CONTROL)
	c.play = outbox(proto.StreamKind_STREAM_KIND_PLAY)
	c.chat = outbox(proto.StreamKind_STREAM_KIND_CHAT)
	c.send(c.control, &proto.C_Control{Message: &proto.C_Control_Hello{Hello: hello}})
	m, err := c.nextControl()
	if c.welcome = m.GetWelcome(); err == nil && c.welcome == nil {
		err = wire.Violation("no welcome")
	}
	return err
}

// send gives up on a link that has stopped taking what is sent.
func (c *connection) send(o *wire.Outbox, m pb.Message) {
	if !o.Send(m) {
		c.link.Close()
	}
}

func (c *connection) nextControl() (*proto.S_Control, error) {
	m := new(proto.S_Control)
	if err := c.streams[proto.StreamKind_STREAM_KIND_CONTROL].Read(m); err != nil {
		return nil, err
	}
	if goodbye := m.GetGoodbye(); goodbye != nil {
		return nil, Goodbye{text(goodbye.GetReason()), goodbye.GetRetry()}
	}
	return m, nil
}

// serve passes on what the server sends until the link ends, and returns why it did.
func (c *connection) serve(ctx context.Context, news chan<- News) error {
	ctx, end := context.WithCancelCause(ctx)
	post := func(n News) {
		c.unanswered.Store(0)
		select {
		case news <- n:
		case <-c.leaving:
		case <-ctx.Done():
		}
	}
	var readers sync.WaitGroup
	// Over SSH this runs in the server, where a panic must cost one player only.
	guarded := func(read func(func(News)) error) (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = wire.Violation(fmt.Sprint("the client failed: ", fault))
			}
		}()
		return read(post)
	}
	for _, read := range []func(func(News)) error{c.readPlay, c.readChat} {
		readers.Go(func() {
			// When the link ends, the control stream has the last word.
			if err := guarded(read); !errors.Is(err, io.EOF) {
				end(err)
			}
		})
	}
	context.AfterFunc(ctx, c.link.Close)
	c.ping(ctx, end)
	last := guarded(c.readControl)
	close(c.hungUp)
	end(last)
	c.link.Close()
	readers.Wait()
	if _, told := errors.AsType[Goodbye](last); told {
		return last
	}
	return context.Cause(ctx)
}

// ping sends one now, and more until ctx ends.
func (c *connection) ping(ctx context.Context, end func(error)) {
	if c.unanswered.Add(1) > missedPings {
		end(errors.New("the server stopped answering"))
	}
	if ctx.Err() == nil {
		c.send(c.control, &proto.C_Control{Message: &proto.C_Control_Ping{Ping: &proto.C_Ping{Token: uint64(time.Since(c.start))}}})
		time.AfterFunc(pingInterval, func() { c.ping(ctx, end) })
	}
}

func (c *connection) readControl(post func(News)) error {
	for {
		m, err := c.nextControl()
		if err != nil {
			return err
		}
		if pong := m.GetPong(); pong != nil {
			post(News{roundTrip: max(time.Since(c.start)-time.Duration(pong.GetToken()), 1)})
		} else {
			post(News{control: m})
		}
	}
}

func (c *connection) readPlay(post func(News)) error {
	for {
		n := News{frame: new(proto.S_Frame)}
		err := c.streams[proto.StreamKind_STREAM_KIND_PLAY].Read(n.frame)
		if enter := n.frame.GetEnter(); err == nil && enter != nil {
			n.roomMap, err = c.fetchMap(enter.GetMapHash(), n.frame.GetMe().GetSheet().GetRun() == nil)
		}
		if err != nil {
			return err
		}
		post(n)
	}
}

func (c *connection) readChat(post func(News)) error {
	for {
		m := new(proto.S_Chat)
		if err := c.streams[proto.StreamKind_STREAM_KIND_CHAT].Read(m); err != nil {
			return err
		}
		post(News{chat: m})
	}
}

func (c *connection) sayGoodbye() {
	close(c.leaving)
	c.send(c.control, &proto.C_Control{Message: &proto.C_Control_Goodbye{Goodbye: &proto.C_Goodbye{}}})
	select {
	case <-c.hungUp:
	case <-time.After(goodbyeTimeout):
	}
}
