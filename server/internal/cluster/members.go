package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// replicas of each bucket outlive the loss of one NATS server.
const replicas = 3

// notClustered is JetStream's code for "replicas > 1 not supported in non-clustered mode".
const notClustered = 10074

// member is a node's record.
type member struct {
	ID string
	// Addr is empty for a node that takes no rooms.
	Addr  string
	World string
	// Load is the players through its doors and in its rooms, and its rooms.
	Load int

	heard time.Time
}

func (n *Node) self() member {
	m := member{ID: n.id, World: n.world(), Load: n.hub.Travel.Players() + n.Local.Occupants()}
	n.mu.Lock()
	defer n.mu.Unlock()
	if m.Load += len(n.held); !n.DoorsOnly && !n.leaving {
		m.Addr = n.addr
	}
	return m
}

// openBuckets makes the buckets if they are not there. A key's own TTL would be
// lost on renewal, so the buckets carry it.
func (n *Node) openBuckets() error {
	ctx, cancel := context.WithTimeout(n.ctx, 2*callTimeout)
	defer cancel()
	open := func(name string) (jetstream.KeyValue, error) {
		config := jetstream.KeyValueConfig{Bucket: n.prefix + "_" + name, TTL: leaseLife}
		if n.nats.ConnectedClusterName() != "" {
			config.Replicas = replicas
		}
		bucket, err := n.js.KeyValue(ctx, config.Bucket)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			bucket, err = n.js.CreateKeyValue(ctx, config)
		}
		if refused, ok := errors.AsType[*jetstream.APIError](err); ok && refused.ErrorCode == notClustered {
			config.Replicas = 1 // one server, which has only been given a cluster's name
			return n.js.CreateKeyValue(ctx, config)
		}
		return bucket, err
	}
	nodes, nodesErr := open("nodes")
	rooms, roomsErr := open("rooms")
	if err := cmp.Or(nodesErr, roomsErr); err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.nodes, n.rooms = nodes, rooms
	return nil
}

func (n *Node) buckets() (nodes, rooms jetstream.KeyValue) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.nodes, n.rooms
}

func (n *Node) announce() error {
	ctx, cancel := context.WithTimeout(n.ctx, callTimeout)
	defer cancel()
	nodes, _ := n.buckets()
	_, err := nodes.Put(ctx, n.id, encode(n.self()))
	return err
}

// beat keeps this node's record and its leases alive.
func (n *Node) beat() {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-n.ctx.Done():
			return
		case <-ticker.C:
		}
		trouble := ""
		cutOff := n.announce() != nil
		if cutOff {
			trouble = "NATS cannot be reached"
			if err := n.nats.LastError(); errors.Is(err, nats.ErrAuthorization) || errors.Is(err, nats.ErrAuthExpired) || errors.Is(err, nats.ErrAuthRevoked) {
				trouble += ": it rejects this node's user or password"
			}
			_ = n.openBuckets() // in case it came back empty; the next beat tells
		} else {
			n.renew()
		}
		for _, m := range n.others() {
			if m.World != n.world() {
				trouble = cmp.Or(trouble, "node "+m.ID+" has different maps or rules")
			}
		}
		n.report(trouble, cutOff)
	}
}

func (n *Node) report(trouble string, cutOff bool) {
	n.mu.Lock()
	was := n.trouble
	n.trouble, n.cutOff = trouble, cutOff
	n.mu.Unlock()
	switch {
	case trouble == was || n.ctx.Err() != nil:
	case trouble == "":
		n.Log.Info("the cluster is well again")
	default:
		n.Log.Warn("the cluster is in trouble", "reason", trouble)
	}
}

// CutOff returns why this node cannot hear the others, in the log's words, or "".
func (n *Node) CutOff() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.cutOff {
		return n.trouble
	}
	return ""
}

// watchMembers follows the nodes bucket, and calls known once it has read all of it.
func (n *Node) watchMembers(known func()) {
	for n.ctx.Err() == nil {
		ctx, cancel := context.WithCancel(n.ctx)
		// This node's own record comes round on every beat, so silence means that the watch is broken.
		silence := time.AfterFunc(2*heartbeat, cancel)
		nodes, _ := n.buckets()
		watcher, err := nodes.WatchAll(ctx)
		for err == nil {
			select {
			case entry, open := <-watcher.Updates():
				if !open {
					err = context.Canceled
				} else if entry == nil {
					known()
				} else {
					silence.Reset(2 * heartbeat)
					n.note(entry)
				}
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		<-ctx.Done()
		silence.Stop()
	}
}

func (n *Node) note(entry jetstream.KeyValueEntry) {
	m := member{heard: time.Now()}
	gone := entry.Operation() != jetstream.KeyValuePut || json.Unmarshal(entry.Value(), &m) != nil
	n.mu.Lock()
	defer n.mu.Unlock()
	if gone {
		delete(n.members, entry.Key())
	} else if entry.Key() != n.id {
		n.members[entry.Key()] = m
	}
}

// others returns the other nodes that have been heard from lately, by id.
func (n *Node) others() (all []member) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, m := range n.members {
		if time.Since(m.heard) > leaseLife {
			delete(n.members, id)
		} else {
			all = append(all, m)
		}
	}
	slices.SortFunc(all, func(a, b member) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// Status returns rows for an admin: this node, any trouble, and the other nodes.
func (n *Node) Status() [][]string {
	describe := func(m member) string {
		return fmt.Sprintf("%s (%s), load %d", m.ID, cmp.Or(m.Addr, "doors only"), m.Load)
	}
	rows := [][]string{{"node", describe(n.self())}}
	answers := n.ask(question{})
	for _, m := range n.others() {
		about := m.ID + " does not answer"
		if i := slices.IndexFunc(answers, func(a answer) bool { return a.ID == m.ID }); i >= 0 {
			about = describe(answers[i].member)
		}
		rows = append(rows, []string{"other node", about})
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return append(rows, []string{"cluster", cmp.Or(n.trouble, "ok")})
}

// encode is for this package's own plain structs, which cannot fail.
func encode[T any](value T) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
