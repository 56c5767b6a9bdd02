package room

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protodelim"
	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// fair has one of everything, close together. Its portal leads back into it.
const fair = `+++
pvp = true
[legend]
"1" = { portal = "fair", at = "1" }
"H" = { npc = "Healer", says = ["Rest."], heals = true }
"M" = { npc = "Smith", sells = ["potion", "leather"] }
+++
##########
#HM.$..s.#
#.@!.~~..#
#..1..#wg#
##########`

// A move is one thing that happens to a client, a pause after the last.
type move struct {
	// what holds the client in its low two bits, and one of the kinds below above them.
	what, pause byte
	message     *proto.C_Play
}

const (
	// mended gives the message's command the epoch, number and clock that pass the gate.
	mended = iota << 2
	verbatim
	drops
	quits
	kinds = quits
)

func script(f *testing.F, moves ...move) (all []byte) {
	for _, m := range moves {
		var err error
		if all, err = wire.Append(append(all, m.what, m.pause), cmp.Or(m.message, new(proto.C_Play))); err != nil {
			f.Fatal(err)
		}
	}
	return all
}

// FuzzRoom has three clients send anything at any time, and come and go.
func FuzzRoom(f *testing.F) {
	do := func(who byte, in rules.Intent) move {
		return move{mended | who, 15, &proto.C_Play{FramesRead: 4, Command: wire.EncodeCommand(0, rules.Command{Intent: in})}}
	}
	act := func(who byte, a rules.Action, d grid.Dir) move { return do(who, rules.Intent{Action: a, Dir: d}) }
	trade := func(a rules.Action) move { return do(0, rules.Intent{Action: a, Item: "potion"}) }
	right, wait := act(0, rules.Step, grid.Right), move{pause: 255}
	f.Add(script(f, act(0, rules.Step, grid.Up), trade(rules.Buy), trade(rules.Sell), right, trade(rules.Use)))
	f.Add(script(f, right, act(0, rules.Step, grid.Down), right, move{what: drops}, wait, wait, wait, right, move{what: quits}))
	f.Add(script(f, act(0, rules.Teleport, grid.Right), act(0, rules.Skill, grid.Down), act(0, rules.Jump, grid.Left), wait, wait, wait, wait))
	f.Add(script(f, right, act(1, rules.Attack, grid.Right), act(2, rules.Skill, grid.Up), wait,
		do(0, rules.Intent{Action: rules.Attack, Dir: grid.Left, Target: 9})))
	f.Add(script(f, move{verbatim, 1, &proto.C_Play{View: &proto.Viewport{X: 1 << 31}, RoundTripMs: 1 << 31, Sync: 1, Overview: true}},
		move{verbatim, 1, right.message}, move{verbatim, 1, &proto.C_Play{Command: new(proto.Command)}}))

	roomMap, err := maps.Parse("fair.map", strings.NewReader(fair))
	if err != nil {
		f.Fatal(err)
	}
	all, err := maps.NewWorld(roomMap)
	if err != nil {
		f.Fatal(err)
	}
	atlas, err := NewAtlas(all, nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, moves []byte) {
		b := newBout(t, atlas)
		reading := protodelim.UnmarshalOptions{MaxSize: limits.MessageBytes}
		for in := bytes.NewBuffer(moves); in.Len() > 2; {
			head := in.Next(2)
			m := move{head[0], head[1], new(proto.C_Play)}
			if reading.UnmarshalFrom(in, m.message) != nil {
				break
			}
			b.play(m)
		}
		b.room.Close(b.now)
		if slices.ContainsFunc(b.clients, func(c *stranger) bool { return c.member != nil }) || b.room.agenda.filed > 0 {
			t.Fatal("somebody is left in a closed room")
		}
	})
}

// A bout is a room, its clock and its clients.
type bout struct {
	t       *testing.T
	room    *Room
	now     rules.Millis
	clients []*stranger
}

func newBout(t *testing.T, atlas *Atlas) *bout {
	var lastID grid.ID
	b := &bout{t: t, room: New(atlas, world.RoomID{Map: "fair"}, 1, func() grid.ID { lastID++; return lastID })}
	for i, class := range rules.Classes {
		c := &stranger{t: t}
		c.saved.Character = world.Character{ID: int64(i + 1), Name: class, Class: class, Gold: 100, HP: 30}
		b.clients = append(b.clients, c)
	}
	return b
}

func (b *bout) play(m move) {
	const pauseUnit = 10
	for until := b.now + pauseUnit*rules.Millis(m.pause); b.now < until; {
		b.now = min(b.advance(), until)
	}
	c := b.clients[int(m.what&3)%len(b.clients)]
	if c.member == nil || c.cutOff {
		b.join(c)
	}
	switch m.what & kinds {
	case drops:
		b.room.Leave(c.member, Dropped, b.now)
		c.cutOff = true
	case quits:
		b.room.Leave(c.member, Quit, b.now)
	case mended:
		if cmd, g := m.message.GetCommand(), &c.member.gate; cmd != nil {
			cmd.Epoch, cmd.Seq = c.member.client.Epoch, g.seq+1
			cmd.ClockMs += uint64(max(g.clock, g.allowed(b.now)))
		}
		fallthrough
	case verbatim:
		b.room.Receive(c.member, m.message, b.now)
	}
	b.advance()
}

// join enters c, in place of its older connection if there is one.
func (b *bout) join(c *stranger) {
	if c.member != nil {
		b.room.Leave(c.member, Replaced, b.now)
	}
	member, err := b.room.Join(Request{Snapshot: c.saved, To: c.saved.Character.Place}, c, b.now)
	if err != nil {
		b.t.Fatal(err)
	}
	c.member, c.cutOff = member, false
}

// advance runs the room, checks it, and returns when it wants to run next.
func (b *bout) advance() rules.Millis {
	next, taken := b.room.Advance(b.now), map[grid.Cell]bool{}
	if next <= b.now {
		b.t.Fatalf("at %d the room wants to run at %d, so it would spin", b.now, next)
	}
	terrain := b.room.world.Map.Grid
	for _, l := range b.room.world.Near(nil, grid.Cell{}, terrain.Width(), terrain.Height()) {
		o := l.Object
		if !o.Template.Creature() {
			continue
		}
		if taken[o.Cell] || !terrain.Walkable(o.Cell) || o.HP < 0 || o.HP > o.MaxHP {
			b.t.Fatalf("%s, with %d of %d HP, cannot be on %v", o.Name, o.HP, o.MaxHP, o.Cell)
		}
		taken[o.Cell] = true
	}
	bodies := map[int64]bool{}
	for _, m := range b.room.members {
		switch p := m.player; {
		case bodies[m.player.Character().ID]:
			b.t.Fatalf("%s has two bodies", p.Name)
		case p.Body.Cell != p.Cell:
			b.t.Fatalf("%s is on %v, and is told %v", p.Name, p.Cell, p.Body.Cell)
		case p.Body.BusyUntil > m.gate.allowed(b.now)+max(p.Kit.Step, p.Kit.Jump, p.Kit.Swing):
			b.t.Fatalf("%s has acted ahead of time", p.Name)
		case len(m.gate.queue) > maxQueued || m.viewer.unread > maxUnread:
			b.t.Fatalf("%s has %d commands and %d frames waiting", p.Name, len(m.gate.queue), m.viewer.unread)
		}
		bodies[m.player.Character().ID] = true
	}
	return next
}

// A stranger is a Occupant that checks what it is given.
type stranger struct {
	t      *testing.T
	saved  Snapshot
	member *Member
	// cutOff is true once its connection is over, though its body may linger.
	cutOff bool
}

func (c *stranger) Frame(encoded []byte) {
	frame := new(proto.S_Frame)
	if err := protodelim.UnmarshalFrom(bytes.NewReader(encoded), frame); err != nil || pb.Size(frame) > wire.MaxDown || c.cutOff {
		c.t.Fatalf("a frame is bad, or came too late: %v, %v", frame, err)
	}
}

func (c *stranger) Save(s Snapshot) {
	t, before := s.Character, c.saved.Character
	empty := slices.ContainsFunc(t.Items, func(s world.Stack) bool { return s.Count < 1 })
	if empty || t.Gold < 0 || t.XP < before.XP || t.Revision <= before.Revision {
		c.t.Fatalf("%+v was saved after %+v", t, before)
	}
	c.saved = s
}

func (c *stranger) Reject(err error) {
	if c.cutOff = true; !errors.Is(err, wire.ErrProtocol) {
		c.t.Fatal(err)
	}
}

func (c *stranger) Gone(Departure) { c.member = nil }
