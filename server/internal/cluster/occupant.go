package cluster

import (
	"encoding/json"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

// remoteOccupant is a room.Occupant on another node.
type remoteOccupant struct{ line }

func (o remoteOccupant) Frame(encoded []byte)  { o.send(callFrame, encoded) }
func (o remoteOccupant) Save(s room.Snapshot)  { o.send(callSave, encode(s)) }
func (o remoteOccupant) Reject(err error)      { o.send(callReject, []byte(err.Error())) }
func (o remoteOccupant) Gone(d room.Departure) { o.send(callGone, encode(d)) }

// serveOccupant hosts one relayed player. The other node closes the stream once it has heard that they are gone.
func (n *Node) serveOccupant(stream *wire.Stream) {
	defer stream.Close()
	l := newLine(stream)
	var request joinRequest
	if c, argument, err := l.read(); err != nil || c != callJoin || json.Unmarshal(argument, &request) != nil || !n.beginRelay() {
		return
	}
	defer n.relayed.Done()
	var seat room.Seat
	var err error = errDifferent
	if request.World == n.world() {
		seat, err = n.host(request.Request, remoteOccupant{l})
	}
	if err != nil {
		l.send(callJoined, []byte(err.Error()))
		_, _, _ = l.read() // until it has been read
		return
	}
	l.send(callJoined, nil)
	for {
		c, argument, err := l.read()
		m, order := new(proto.C_Play), room.Order{}
		switch {
		case err != nil:
			seat.Leave(room.Dropped) // does nothing if they are gone already
			return
		case c == callLeave:
			seat.Leave(parting(argument))
		case c == callOrder && json.Unmarshal(argument, &order) == nil:
			seat.Order(order)
		case c == callSend && pb.Unmarshal(argument, m) == nil:
			seat.Send(m)
		}
	}
}

// beginRelay counts a player whom HandOver must wait for, unless it has begun.
func (n *Node) beginRelay() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.leaving {
		n.relayed.Add(1)
	}
	return !n.leaving
}
