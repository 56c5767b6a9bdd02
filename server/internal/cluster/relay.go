package cluster

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	pb "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// relayVersion rises whenever nodes of two releases could misunderstand each other.
const relayVersion = 3

// joinTimeout covers taking a lease and starting a room.
const joinTimeout = 2*callTimeout + time.Second

// A relay stream carries one player's stay in one room: the calls of room.Seat
// one way and those of room.Occupant the other. Each message is a call, then its argument.
type call byte

const (
	callJoin   call = iota + 1 // a joinRequest
	callJoined                 // the text of the error, if any
	callSend                   // a C_Play
	callLeave                  // a room.Parting
	callOrder                  // a room.Order
	callFrame                  // an encoded frame
	callSave                   // a room.Snapshot
	callReject                 // the reason
	callGone                   // a room.Departure
)

type joinRequest struct {
	World   string
	Request room.Request
}

// joinErrors are those that the asker can tell apart.
var joinErrors = []error{room.ErrFull, room.ErrSuperseded, world.ErrNoRoom, errDifferent}

// line is one end of a relay stream.
type line struct {
	stream *wire.Stream
	outbox *wire.Outbox
}

func newLine(stream *wire.Stream) line {
	l := line{stream, wire.NewOutbox(2*wire.MaxDown, func(error) {})} // the reader finds a dead link too
	l.outbox.Attach(stream)
	return l
}

// send closes the stream if the other end is too far behind, since the two would no longer agree.
func (l line) send(c call, argument []byte) {
	if !l.outbox.Send(wrapperspb.Bytes(append([]byte{byte(c)}, argument...))) {
		go func() { _ = l.stream.Close() }()
	}
}

func (l line) read() (c call, argument []byte, err error) {
	var m wrapperspb.BytesValue
	if err := l.stream.Read(&m); err != nil {
		return 0, nil, err
	}
	if len(m.GetValue()) == 0 {
		return 0, nil, wire.Violation("an empty relay message")
	}
	return call(m.GetValue()[0]), m.GetValue()[1:], nil
}

func parting(argument []byte) room.Parting {
	if len(argument) != 1 {
		return room.Closed
	}
	return room.Parting(argument[0])
}

// remoteSeat is a room.Seat on another node.
type remoteSeat struct{ line }

func (s remoteSeat) Send(m *proto.C_Play) {
	if encoded, err := pb.Marshal(m); err == nil { // it was decoded a moment ago
		s.send(callSend, encoded)
	}
}

func (s remoteSeat) Order(o room.Order) { s.send(callOrder, encode(o)) }

func (s remoteSeat) Leave(why room.Parting) { s.send(callLeave, []byte{byte(why)}) }

// relay seats an occupant in a room on the node at addr.
func (n *Node) relay(addr string, q room.Request, occupant room.Occupant) (room.Seat, error) {
	link, err := n.dial(addr)
	if err != nil {
		return nil, err
	}
	stream, err := link.Open(proto.StreamKind_STREAM_KIND_PLAY)
	if err != nil {
		return nil, err
	}
	// A slow room costs only this stream. A dead node is for the link's own pings to find.
	stream.SetReadDeadline(time.Now().Add(joinTimeout))
	l := newLine(stream)
	l.send(callJoin, encode(joinRequest{n.world(), q}))
	// The room may call the occupant before its node has answered, and those calls wait.
	var early []func() bool
	for {
		c, argument, err := l.read()
		if err == nil && c != callJoined {
			early = append(early, func() bool { return pass(c, argument, occupant) })
			continue
		}
		if err == nil && len(argument) > 0 {
			err = joinError(string(argument))
		}
		if err != nil {
			return nil, errors.Join(err, stream.Close())
		}
		stream.SetReadDeadline(time.Time{})
		go follow(l, early, occupant)
		return remoteSeat{l}, nil
	}
}

func joinError(text string) error {
	for _, known := range joinErrors {
		if known.Error() == text {
			return known
		}
	}
	return errors.New(text)
}

// follow passes a room's calls to its occupant, until the occupant is gone or the link is.
func follow(l line, early []func() bool, occupant room.Occupant) {
	defer l.stream.Close()
	for _, pass := range early {
		if !pass() {
			return
		}
	}
	for {
		c, argument, err := l.read()
		if err != nil {
			occupant.Gone(room.Departure{Why: room.Closed})
			return
		}
		if !pass(c, argument, occupant) {
			return
		}
	}
}

// pass makes one call on an occupant, and reports whether more may follow.
func pass(c call, argument []byte, occupant room.Occupant) bool {
	switch c {
	case callFrame:
		occupant.Frame(argument)
	case callSave:
		var s room.Snapshot
		if json.Unmarshal(argument, &s) == nil {
			occupant.Save(s)
		}
	case callReject:
		occupant.Reject(wire.Violation(strings.TrimPrefix(string(argument), wire.Violation("").Error())))
	case callGone:
		var d room.Departure
		if json.Unmarshal(argument, &d) != nil {
			d = room.Departure{Why: room.Closed}
		}
		occupant.Gone(d)
	}
	return c != callGone
}
