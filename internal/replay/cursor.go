package replay

import (
	"sort"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// Entry is one thing that was recorded. It has a Frame, a Chat, an Effect or a View, or else only marks the time.
type Entry struct {
	At rules.Millis
	// Size is that of its encoding.
	Size  int
	Frame *proto.S_Frame
	// Map goes with a Frame that enters a room.
	Map  *wire.Map
	Chat *proto.S_Chat
	// Effect is the player's own, and may be a Dash.
	Effect *proto.S_Skill
	Dash   bool
	View   *proto.Viewport
}

// Cursor is a place in a recording. A copy goes on by itself.
type Cursor struct {
	// Start is the time of the fresh start that it began at.
	Start rules.Millis

	recording *Recording
	// The next record is at offset in the records of section. Those are inflated when they are needed.
	section, offset int
	records         []byte
	// at is the time of the record before.
	at rules.Millis
	// starting is set in the section that it began in, whose fresh start alone is of use.
	starting bool
}

// From returns a cursor at the last fresh start that is not after a time. The entries
// of that come first, and their times may be earlier and in any order.
func (r *Recording) From(at rules.Millis) Cursor {
	i := 0
	if at > 0 {
		i = max(sort.Search(len(r.sections), func(i int) bool { return r.sections[i].at > at })-1, 0)
	}
	return Cursor{Start: r.sections[i].at, recording: r, section: i, starting: true}
}

// Parked returns a copy that takes no memory until it is used.
func (c Cursor) Parked() Cursor {
	c.records = nil
	return c
}

// Due returns the time of the next entry, if there is one.
func (c *Cursor) Due() (at rules.Millis, ok bool) {
	for c.section < len(c.recording.sections) {
		if c.records == nil {
			c.inflate()
		}
		if c.offset == len(c.records) {
			c.section, c.offset, c.records, c.starting = c.section+1, 0, nil, false
			continue
		}
		next, _, _ := cutRecord(c.records[c.offset:])
		if c.starting || next.kind&startFlag == 0 {
			return c.at + next.gap, true
		}
		c.take()
	}
	return 0, false
}

func (c *Cursor) inflate() {
	var f inflater
	s := c.recording.sections[c.section]
	for _, chunk := range s.chunks {
		f.add(chunk) // which Read has checked
	}
	c.records = f.records.Bytes()
	if c.offset == 0 {
		c.at = s.base
	}
}

func (c *Cursor) take() record {
	next, rest, _ := cutRecord(c.records[c.offset:])
	c.offset, c.at = len(c.records)-len(rest), c.at+next.gap
	return next
}

// Next returns the entry that Due has found, for the caller to keep. One of an unknown kind only marks the time.
func (c *Cursor) Next() (Entry, error) {
	next := c.take()
	e := Entry{At: c.at, Size: len(next.message)}
	var err error
	switch kind := next.kind &^ startFlag; kind {
	case frameRecord:
		e.Frame = new(proto.S_Frame)
		err = pb.Unmarshal(next.message, e.Frame)
	case chatRecord:
		e.Chat = new(proto.S_Chat)
		err = pb.Unmarshal(next.message, e.Chat)
	case effectRecord, dashRecord:
		e.Effect, e.Dash = new(proto.S_Skill), kind == dashRecord
		err = pb.Unmarshal(next.message, e.Effect)
	case viewRecord:
		e.View = new(proto.Viewport)
		err = pb.Unmarshal(next.message, e.View)
	}
	if hash := e.Frame.GetEnter().GetMapHash(); len(hash) == len(wire.MapHash{}) {
		e.Map = c.recording.maps[wire.MapHash(hash)]
	}
	if err != nil || e.Frame.GetEnter() != nil && e.Map == nil {
		return Entry{}, damaged(e.At)
	}
	return e, nil
}
