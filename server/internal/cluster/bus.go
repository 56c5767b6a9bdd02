package cluster

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/cango/cango/server/internal/session"
)

// answerTimeout is how long a question waits for a node that may have died unnoticed.
const answerTimeout = 700 * time.Millisecond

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
	_, ordersErr := n.nats.Subscribe(n.prefix+".orders", func(m *nats.Msg) {
		var o session.Order
		if json.Unmarshal(m.Data, &o) != nil {
			return
		}
		if o.Waits() {
			go n.hub.Obey(o) // since chat must not wait
		} else {
			n.hub.Obey(o)
		}
	})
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

// Tell implements session.Peers. While NATS is away, orders wait in its client's buffer.
func (n *Node) Tell(o session.Order) {
	if err := n.nats.Publish(n.prefix+".orders", encode(o)); err != nil {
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
