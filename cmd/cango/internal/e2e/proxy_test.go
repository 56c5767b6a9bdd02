package e2e

import (
	"io"
	"net"
	"sync"
	"testing"

	"github.com/cango/cango/internal/accept"
)

// proxy is a link to a server that a test can cut, or stall.
type proxy struct {
	addr string

	mu     sync.Mutex
	target string // empty while the link is cut
	header string // sent first on each connection
	conns  []net.Conn

	stalled sync.RWMutex // locked while nothing is read from the server
}

func newProxy(t *testing.T, target string) *proxy {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	p := &proxy{addr: l.Addr().String(), target: target}
	accepting := background(func() error { return accept.Loop(t.Context(), l, p.carry) })
	t.Cleanup(func() {
		p.cut()
		check(t, accepting.wait(t, "the proxy to stop"))
	})
	return p
}

// cut drops every connection, and each new one until lead is called.
func (p *proxy) cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		conn.Close()
	}
	p.target, p.conns = "", nil
}

// lead sends new connections to target.
func (p *proxy) lead(target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.target = target
}

// stall stops reading from the server until resume is called, or the test ends.
func (p *proxy) stall(t *testing.T) (resume func()) {
	p.stalled.Lock()
	resume = sync.OnceFunc(p.stalled.Unlock)
	t.Cleanup(resume)
	return resume
}

// valve is a connection whose writes wait while a lock is held.
type valve struct {
	net.Conn
	shut *sync.RWMutex
}

func (v valve) Write(p []byte) (int, error) {
	v.shut.RLock()
	defer v.shut.RUnlock()
	return v.Conn.Write(p)
}

// preface has the proxy send a header first, as a load balancer does.
func (p *proxy) preface(header string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.header = header
}

func (p *proxy) carry(near net.Conn) {
	p.mu.Lock()
	target, header := p.target, p.header
	p.conns = append(p.conns, near)
	p.mu.Unlock()
	if target == "" {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	_, _ = io.WriteString(far, header) // a failure shows in the pumps
	pump := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // either way, the link is over
		to.Close()
	}
	var back sync.WaitGroup
	back.Go(func() { pump(valve{near, &p.stalled}, far) })
	pump(far, near)
	back.Wait()
}
