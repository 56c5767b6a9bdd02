package cluster

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"maps"
	"net"
	"slices"
	"time"

	"github.com/cango/cango/internal/wire"
)

const (
	// protocol is what a node asks for in the TLS handshake, to be told from a player.
	protocol = "cango-relay"
	// dialTimeout is short, since a frozen node accepts connections and then says nothing.
	dialTimeout = 2 * time.Second
	// A link is pinged this often, and cut if an answer takes longer than that.
	pingInterval, pingTimeout = time.Second, 4 * time.Second
)

func relayTLS(key ed25519.PrivateKey) (*tls.Config, error) {
	config, err := wire.TLS(key, func(other ed25519.PublicKey) error {
		if !other.Equal(key.Public()) {
			return errors.New("a relay was offered without the cluster's key")
		}
		return nil
	})
	if err == nil {
		config.NextProtos = []string{protocol}
	}
	return config, err
}

// ConfigFor is a tls.Config.GetConfigForClient that holds other nodes to the cluster's key.
func (n *Node) ConfigFor(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	if slices.Contains(hello.SupportedProtos, protocol) {
		return n.tls, nil
	}
	return nil, nil
}

// IsRelay reports whether a handshake was another node's, and so proved the cluster's key.
func IsRelay(state tls.ConnectionState) bool { return state.NegotiatedProtocol == protocol }

// dial returns the link to the node at addr, which all of this node's players share.
func (n *Node) dial(addr string) (*wire.Link, error) {
	link, err, _ := n.once.Do("dial "+addr, func() (any, error) {
		n.mu.Lock()
		old := n.dialled[addr]
		n.mu.Unlock()
		if old != nil && !old.Closed() {
			return old, nil
		}
		ctx, cancel := context.WithTimeout(n.ctx, dialTimeout)
		defer cancel()
		conn, err := (&tls.Dialer{Config: n.tls}).DialContext(ctx, "tcp", addr)
		if err != nil {
			n.complain(addr, err)
			return nil, err
		}
		link, err := wire.Client(conn)
		if err != nil {
			return nil, errors.Join(err, conn.Close())
		}
		go link.Watch(pingInterval, pingTimeout)
		n.mu.Lock()
		defer n.mu.Unlock()
		n.dialled[addr] = link
		return link, nil
	})
	if err != nil {
		return nil, err
	}
	return link.(*wire.Link), nil
}

// complain logs a node that cannot be reached, now and then: a wrong --advertise looks like this.
func (n *Node) complain(addr string, err error) {
	n.complaints.Do(func() { n.Log.Warn("cannot reach another node", "addr", addr, "reason", err) })
}

// Serve hosts the players whom another node relays over conn, until the link ends.
func (n *Node) Serve(conn net.Conn) {
	link, err := wire.Server(conn, wire.MaxDown)
	if err != nil {
		return
	}
	defer link.Close()
	n.mu.Lock()
	n.accepted[link] = struct{}{}
	n.mu.Unlock()
	defer func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.accepted, link)
	}()
	go link.Watch(pingInterval, pingTimeout)
	for {
		stream, _, err := link.Accept()
		if err != nil {
			return
		}
		go n.serveOccupant(stream)
	}
}

// CutLinks ends every relay. Its players find their rooms anew, as after a dropped link.
func (n *Node) CutLinks() {
	n.mu.Lock()
	links := slices.AppendSeq(slices.Collect(maps.Keys(n.accepted)), maps.Values(n.dialled))
	n.mu.Unlock()
	for _, link := range links {
		link.Close()
	}
}
