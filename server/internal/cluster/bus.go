package cluster

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/world"
)

// answerTimeout is how long a question waits for a node that may have died unnoticed.
const answerTimeout = 700 * time.Millisecond

// orderBacklog is some seconds of the busiest world's. More are dropped.
const orderBacklog = 1 << 15

// question is put to every other node. With no query, it asks only who is there.
type question struct {
	Query *session.Query `json:",omitempty"`
}

type answer struct {
	member
	Reply session.Reply
}

func (n *Node) subscribe() error {
	// An admin may have banned someone while this node could not hear.
	n.nats.SetReconnectHandler(func(*nats.Conn) { go n.hub.Obey(session.Order{Review: true}) })
	_, ordersErr := n.nats.ChanSubscribe(n.prefix+".orders", n.orders)
	go n.obey()
	go n.tune()
	_, questionsErr := n.nats.Subscribe(n.prefix+".questions", func(m *nats.Msg) {
		var q question
		if json.Unmarshal(m.Data, &q) != nil {
			return
		}
		a := answer{member: n.self()}
		if q.Query != nil {
			a.Reply = n.hub.Answer(*q.Query)
		}
		_ = m.Respond(encode(a)) // the asker does not wait for ever
	})
	return errors.Join(ordersErr, questionsErr, n.nats.Flush())
}

// obey carries out the other nodes' orders as they were given, those for rooms among the rest.
func (n *Node) obey() {
	for {
		var o session.Order
		select {
		case <-n.ctx.Done():
			return
		case m := <-n.orders:
			if json.Unmarshal(m.Data, &o) != nil {
				continue
			}
		}
		if o.Waits() {
			go n.hub.Obey(o) // since chat must not wait
		} else {
			n.hub.Obey(o)
		}
	}
}

// roomSubject is where a room's chat goes. A map's name may hold what a subject may not.
func (n *Node) roomSubject(room world.RoomID) string {
	return n.prefix + ".rooms." + hex.EncodeToString([]byte(room.String()))
}

// Listen implements session.Peers. It leaves the work to tune, since NATS's client can wait long for a frozen server.
func (n *Node) Listen(room world.RoomID, on bool) {
	n.wishes.Lock()
	defer n.wishes.Unlock()
	n.wishes.rooms[room] = on
	select {
	case n.wishes.changed <- struct{}{}:
	default:
	}
}

// wishes is the calls of Listen that have yet to be acted on.
type wishes struct {
	sync.Mutex
	rooms   map[world.RoomID]bool
	changed chan struct{}
}

// tune keeps a subscription for each room that is listened to. NATS's client renews them after an outage.
func (n *Node) tune() {
	subscriptions := map[world.RoomID]*nats.Subscription{}
	for {
		select {
		case <-n.ctx.Done():
			return
		case <-n.wishes.changed:
		}
		n.wishes.Lock()
		rooms := n.wishes.rooms
		n.wishes.rooms = map[world.RoomID]bool{}
		n.wishes.Unlock()
		for room, on := range rooms {
			// Either call fails only once the connection is closed for good.
			switch old := subscriptions[room]; {
			case on && old == nil:
				subscriptions[room], _ = n.nats.ChanSubscribe(n.roomSubject(room), n.orders)
			case !on && old != nil:
				_ = old.Unsubscribe()
				delete(subscriptions, room)
			}
		}
	}
}

// Tell implements session.Peers. While NATS is away, orders wait in its client's buffer.
func (n *Node) Tell(o session.Order) {
	subject := n.prefix + ".orders"
	if o.Post != nil && o.Post.Room != (world.RoomID{}) {
		subject = n.roomSubject(o.Post.Room)
	}
	if err := n.nats.Publish(subject, encode(o)); err != nil {
		n.Log.Debug("an order did not reach the other nodes", "reason", err)
	}
}

// Ask implements session.Peers.
func (n *Node) Ask(q session.Query) (replies []session.Reply) {
	for _, a := range n.ask(question{&q}) {
		replies = append(replies, a.Reply)
	}
	return replies
}

// ask returns the answers of the other nodes: all those known, or all that come in time.
func (n *Node) ask(q question) (answers []answer) {
	awaited := map[string]bool{}
	for _, m := range n.others() {
		awaited[m.ID] = true
	}
	if len(awaited) == 0 || !n.nats.IsConnected() {
		return nil
	}
	inbox, err := n.nats.SubscribeSync(n.nats.NewInbox())
	if err != nil {
		return nil
	}
	defer func() { _ = inbox.Unsubscribe() }()
	err = n.nats.PublishRequest(n.prefix+".questions", inbox.Subject, encode(q))
	for deadline := time.Now().Add(answerTimeout); err == nil && len(awaited) > 0; {
		var m *nats.Msg
		var a answer
		if m, err = inbox.NextMsg(time.Until(deadline)); err == nil && json.Unmarshal(m.Data, &a) == nil {
			delete(awaited, a.ID)
			answers = append(answers, a)
		}
	}
	return answers
}
