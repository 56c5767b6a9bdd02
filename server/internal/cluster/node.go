// Package cluster makes several servers one world. NATS JetStream says which
// nodes there are and which of them runs each room, NATS carries chat and
// questions, and nodes relay play to each other directly.
package cluster

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/world"
)

const (
	// heartbeat is how often a node renews its record and its leases.
	heartbeat = 1500 * time.Millisecond
	// leaseLife is how long they last unrenewed, and so how long a dead node's rooms stay empty.
	leaseLife = 8 * time.Second
	// callTimeout bounds one request to JetStream.
	callTimeout = 1500 * time.Millisecond
	// startTimeout outlasts an election in a NATS cluster that is starting too.
	startTimeout = 30 * time.Second
)

var errNoJetStream = errors.New("it is off; start nats-server with --jetstream")

// Config is what a node needs.
type Config struct {
	URL string
	// Key is the cluster's own, which all its nodes share and no player has.
	Key ed25519.PrivateKey
	// Number is one that no other node has had.
	Number uint64
	// Advertise is where other nodes reach this one's TCP door. See Listening.
	Advertise string
	DoorsOnly bool
	Local     *room.Directory
	Log       *slog.Logger
}

// Node is one server's part in a cluster. It is safe for concurrent use.
type Node struct {
	Config
	id string
	// prefix keeps apart the worlds that share one NATS.
	prefix string
	nats   *nats.Conn
	js     jetstream.JetStream
	tls    *tls.Config
	hub    *session.Hub

	// orders takes those for all nodes, and those for the rooms that this one is listening to.
	orders chan *nats.Msg
	wishes wishes

	ctx     context.Context
	stop    context.CancelFunc
	beating sync.WaitGroup
	// once has concurrent callers share one search or dial.
	once       singleflight.Group
	complaints rate.Sometimes
	// relayed counts the players whom this node hosts for others.
	relayed sync.WaitGroup

	mu           sync.Mutex
	nodes, rooms jetstream.KeyValue
	members      map[string]member
	addr         string
	// held is this node's leases, and placed where it last found the others' rooms.
	held   map[world.RoomID]*tenure
	placed map[world.RoomID]holder
	// dialled is the links to other nodes, by address, and accepted those from them.
	dialled  map[string]*wire.Link
	accepted map[*wire.Link]struct{}
	leaving  bool
	// trouble is what is wrong with the cluster, and cutOff is set if that is this node's own.
	trouble string
	cutOff  bool
}

// Connect reaches NATS and learns who else is there. The node takes no part until Start.
func Connect(c Config) (n *Node, err error) {
	n = &Node{
		Config: c, id: rand.Text()[:8], prefix: prefixOf(c.Key), addr: c.Advertise,
		complaints: rate.Sometimes{Interval: leaseLife},
		members:    map[string]member{}, held: map[world.RoomID]*tenure{}, placed: map[world.RoomID]holder{},
		orders: make(chan *nats.Msg, orderBacklog), wishes: wishes{rooms: map[world.RoomID]bool{}, changed: make(chan struct{}, 1)},
		dialled: map[string]*wire.Link{}, accepted: map[*wire.Link]struct{}{},
	}
	if n.tls, err = relayTLS(c.Key); err != nil {
		return nil, err
	}
	n.nats, err = dialNATS(c.URL, nats.Name("cango "+n.id), nats.NoEcho(), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(heartbeat/3), nats.PingInterval(heartbeat), nats.MaxPingsOutstanding(3),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { c.Log.Debug("NATS", "reason", err) }))
	if err != nil {
		return nil, err
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	if n.js, err = jetstream.New(n.nats); err == nil {
		err = persist(func() error { return cmp.Or(n.checkJetStream(), n.openBuckets()) })
	}
	if err != nil {
		n.Close()
		return nil, fmt.Errorf("cannot use NATS JetStream: %w", err)
	}
	return n, nil
}

func prefixOf(key ed25519.PrivateKey) string {
	return fmt.Sprintf("cango_%.4x", sha256.Sum256(key.Public().(ed25519.PublicKey)))
}

func dialNATS(address string, options ...nats.Option) (*nats.Conn, error) {
	conn, err := nats.Connect(address, options...)
	if _, malformed := errors.AsType[*url.Error](err); malformed {
		return nil, errors.New("NATS must be given as nats://HOST:PORT") // the error would repeat any password
	} else if err != nil {
		return nil, fmt.Errorf("cannot reach NATS: %w", err)
	}
	return conn, nil
}

// checkJetStream tells a NATS that will never have JetStream from one that is still starting.
func (n *Node) checkJetStream() error {
	ctx, cancel := context.WithTimeout(n.ctx, callTimeout)
	defer cancel()
	_, err := n.js.AccountInfo(ctx)
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return errNoJetStream
	}
	return nil
}

// persist tries something until it works, or for as long as a start may take.
func persist(try func() error) error {
	for deadline := time.Now().Add(startTimeout); ; time.Sleep(heartbeat / 5) {
		if err := try(); err == nil || time.Now().After(deadline) || err == errNoJetStream {
			return err
		}
	}
}

// Start makes the node a member, with hub as its players. It refuses if the
// other nodes have different maps or rules.
func (n *Node) Start(hub *session.Hub) error {
	n.hub = hub
	if err := n.subscribe(); err != nil {
		return err
	}
	if err := persist(n.announce); err != nil {
		return fmt.Errorf("cannot join the cluster: %w", err)
	}
	// Each node has a range of object ids to itself, and all are exact in any JSON reader.
	n.Local.CountFrom(n.Number % (1 << 20) << 32)
	known := make(chan struct{})
	n.beating.Go(func() { n.watchMembers(sync.OnceFunc(func() { close(known) })) })
	n.beating.Go(n.beat)
	select {
	case <-known:
	case <-time.After(startTimeout):
		return errors.New("cannot join the cluster: NATS does not list its members")
	}
	for _, a := range n.ask(question{}) {
		if a.World != n.world() {
			return fmt.Errorf("this node's maps, rules or version differ from those of node %s (%s). Give every node the same; "+
				"to change the rules or upgrade, stop them all first", a.ID, cmp.Or(a.Addr, "doors only"))
		}
	}
	n.Log.Info("joined the cluster", "node", n.id, "others", len(n.others()))
	return nil
}

// Listening tells the node where its TCP door is, which is where other nodes
// reach it unless it advertises another address.
func (n *Node) Listening(door net.Addr) {
	host, port, _ := net.SplitHostPort(door.String())
	if net.ParseIP(host).IsUnspecified() {
		// The address that reaches NATS is likely the one that the others can reach.
		host, _, _ = net.SplitHostPort(n.nats.LocalAddr())
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.addr = cmp.Or(n.addr, net.JoinHostPort(host, port))
}

// Atlas implements session.Rooms.
func (n *Node) Atlas() *room.Atlas { return n.Local.Atlas() }

// world names what two nodes must agree on to play together.
func (n *Node) world() string { return fmt.Sprintf("%d-%s", relayVersion, n.Atlas().Digest()) }

// HandOver gives up this node's rooms, so that their players go on elsewhere with nothing lost.
func (n *Node) HandOver() {
	n.mu.Lock()
	n.leaving = true
	held := n.held
	n.held = map[world.RoomID]*tenure{}
	n.mu.Unlock()
	n.Local.Close()
	ctx, cancel := context.WithTimeout(n.ctx, callTimeout)
	defer cancel()
	for key, t := range held {
		n.giveUp(ctx, key, t)
	}
	sent := make(chan struct{})
	go func() { n.relayed.Wait(); close(sent) }()
	select {
	case <-sent:
	case <-time.After(callTimeout):
	}
}

// Close leaves the cluster.
func (n *Node) Close() {
	n.stop()
	n.beating.Wait()
	if nodes, _ := n.buckets(); nodes != nil {
		ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
		defer cancel()
		_ = nodes.Delete(ctx, n.id) // or else it expires
	}
	n.CutLinks()
	n.nats.Close()
}
