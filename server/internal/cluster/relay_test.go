package cluster

import (
	"errors"
	"net"
	"testing"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/room"
)

// listener is an occupant that passes on its frames and its departure.
type listener struct {
	room.Occupant
	heard chan string
}

func (l listener) Frame(encoded []byte) { l.heard <- string(encoded) }
func (l listener) Gone(room.Departure)  { l.heard <- "gone" }

func TestASlowJoinCostsOnlyItsOwnStream(t *testing.T) {
	near, far := net.Pipe()
	ours, nearErr := wire.Client(near)
	theirs, farErr := wire.Server(far, wire.MaxDown)
	atlas, atlasErr := room.NewAtlas(maps.Builtin(), nil)
	if err := errors.Join(nearErr, farErr, atlasErr); err != nil {
		t.Fatal(err)
	}
	defer ours.Close()
	n := &Node{Config: Config{Local: room.NewDirectory(atlas, nil, nil)}, dialled: map[string]*wire.Link{"other": ours}}
	answered := make(chan line, 1)
	go func() { // the other node answers the first join, and never the second
		if stream, _, err := theirs.Accept(); err == nil {
			l := newLine(stream)
			l.send(callJoined, nil)
			answered <- l
			_, _, _ = theirs.Accept()
		}
	}()
	ann := listener{heard: make(chan string, 2)}
	if _, err := n.relay("other", room.Request{}, ann); err != nil {
		t.Fatal(err)
	}
	if _, err := n.relay("other", room.Request{}, nil); err == nil {
		t.Fatal("a join that was never answered succeeded")
	}
	(<-answered).send(callFrame, []byte("a frame"))
	if got := <-ann.heard; got != "a frame" {
		t.Errorf("the player who was already there heard %q", got)
	}
}
