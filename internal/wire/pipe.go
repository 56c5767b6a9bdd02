package wire

import (
	"bytes"
	"io"
	"net"
	"sync"

	"github.com/cango/cango/internal/limits"
)

// Pipe is [net.Pipe] for a client in the server's own process. Both ends must be made into
// links as they are, unwrapped. Those carry the same streams and messages as any other, but
// in memory: yamux would add four goroutines, and wake two of them for each message.
func Pipe() (near, far net.Conn) {
	a, b := net.Pipe()
	p := &pipe{closed: make(chan struct{})}
	toNear, toFar := make(chan conduit, limits.Streams), make(chan conduit, limits.Streams)
	return &pipeEnd{a, p, toNear, toFar}, &pipeEnd{b, p, toFar, toNear}
}

// pipe is what the two ends share.
type pipe struct {
	closed chan struct{}
	mu     sync.Mutex
	// ducts is nil again once the pipe is closed.
	ducts []*duct
}

type pipeEnd struct {
	net.Conn
	*pipe
	accepted, opened chan conduit
}

func (e *pipeEnd) open() (conduit, error) {
	there, back := e.newDuct(), e.newDuct()
	select {
	case e.opened <- ducts{there, back}:
		return ducts{back, there}, nil
	case <-e.closed:
		return nil, io.ErrClosedPipe
	}
}

func (e *pipeEnd) accept() (conduit, error) {
	select {
	case c := <-e.accepted:
		return c, nil
	case <-e.closed:
		return nil, io.EOF
	}
}

func (e *pipeEnd) Close() error {
	e.cut()
	return e.Conn.Close()
}

func (p *pipe) ended() <-chan struct{} { return p.closed }

func (p *pipe) cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !isClosed(p.closed) {
		close(p.closed)
	}
	for _, d := range p.ducts {
		d.close()
	}
	p.ducts = nil
}

func (p *pipe) newDuct() *duct {
	p.mu.Lock()
	defer p.mu.Unlock()
	d := &duct{closed: isClosed(p.closed)}
	d.changed.L, p.ducts = &d.mu, append(p.ducts, d)
	return d
}

// ducts is one end of a stream in memory.
type ducts struct{ in, out *duct }

func (d ducts) Read(p []byte) (int, error) { return d.in.read(p) }

func (d ducts) Write(p []byte) (int, error) {
	if !d.out.write(p, true) {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func (d ducts) Close() error {
	d.out.close()
	return nil
}

// duct is one direction of a stream. Like yamux's, it holds a window of bytes, which can still be read once it is closed.
type duct struct {
	mu      sync.Mutex
	changed sync.Cond
	unread  bytes.Buffer
	closed  bool
}

func (d *duct) read(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for d.unread.Len() == 0 && !d.closed {
		d.changed.Wait()
	}
	d.changed.Broadcast()
	n, err := d.unread.Read(p)
	if d.unread.Len() == 0 && d.unread.Cap() > keptInput {
		d.unread = bytes.Buffer{}
	}
	return n, err
}

// write takes all of p or none of it. Without wait it takes none while the window is full.
func (d *duct) write(p []byte, wait bool) (taken bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for wait && d.unread.Len() >= firstWindow && !d.closed {
		d.changed.Wait()
	}
	if taken = d.unread.Len() < firstWindow && !d.closed; taken {
		d.unread.Write(p)
		d.changed.Broadcast()
	}
	return taken
}

func (d *duct) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	d.changed.Broadcast()
}
