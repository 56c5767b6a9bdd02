package sim

import (
	"cmp"
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/world"
)

// These are as in client.Client.
const (
	pingInterval   = 2000
	roundTripSlack = 15
	redialPause    = 100
)

// player is a character, and a client that plays it. It drives its Replica as
// client.Client does. Its fields may be set until the clock next runs.
type player struct {
	*client.Replica
	sim     *simulation
	weather weather
	view    *proto.Viewport
	// drift is how fast its clock runs, in thousandths.
	drift rules.Millis
	// A cheat may be cut off for what it sends.
	cheat      bool
	rejections int

	// node is where it connects next, or nil for any.
	node *node
	// conn is the client's connection, and accepted the last one that was given the character, after formerly.
	conn, accepted, formerly *connection
	// token is that of its present login, or 0 if its next connection is a new login.
	token uint64
	// away keeps it from connecting again by itself.
	away     bool
	refusals int
	told     []string
	// seat is its place in a room, or nil, and last the last that it had.
	seat, last *seat
	// saved is the character as a room last gave it. The store starts with what it is when the clock first runs.
	saved                    world.Character
	roundTrip, toldRoundTrip rules.Millis

	// party is the id of its party, or 0.
	party int64
	// runs counts those that it has started.
	runs int64

	// onGiven sees each command's clock as the player gives it.
	onGiven func(clock rules.Millis)
	// onSend may change a message as it leaves, and onHeard sees it reach the server.
	onSend, onHeard func(*proto.C_Play)
	// onFrame sees a frame leave its room, and returns what to do once it is applied.
	onFrame func(encoded []byte) func()
	// onTaken sees a frame arrive, with the packed map that it enters, if any.
	onTaken func(f *proto.S_Frame, packed []byte)
	// onSeized sees it told that it was taken from a node that had not handed it back.
	onSeized func(from *node)
	// onGone sees it leave a room.
	onGone func(room.Departure)
}

// add makes a character, whose client connects when the clock next runs.
func (s *simulation) add(class string, w weather) *player {
	id := len(s.players) + 1
	p := &player{
		sim: s, node: s.nodes[0], weather: w, view: &proto.Viewport{X: 20, Y: 12},
		saved: world.Character{ID: int64(id), Name: fmt.Sprint(class, id), Class: class},
	}
	p.Replica = client.NewReplica(p.send)
	s.players = append(s.players, p)
	s.after(0, func() { p.register(int64(id)) })
	s.after(0, p.connect)
	s.after(0, p.endure)
	return p
}

func (p *player) String() string { return p.saved.Name }

// now returns the time on the client's clock, which agrees with nobody else's.
func (p *player) now() rules.Millis {
	return rules.Millis(p.saved.ID)*7919 + p.sim.now*(1000+p.drift)/1000
}

// truth returns the player as the server has it, or last had it.
func (p *player) truth() *world.Player { return p.seat.member.Player() }

// register puts the character in the store.
func (p *player) register(id int64) {
	s, saves, c := p.sim, p.sim.nodes[0].store, &p.saved
	random, err := saves.Create(s.t.Context(), c.Name, c.Name, c.Class)
	s.must(err)
	_, err = s.nodes[0].database.Exec(`UPDATE characters SET id = $1 WHERE id = $2`, id, random)
	s.must(err)
	c.ID = id
	if c.Placed && c.Room.Map == "" {
		c.Room.Map = s.atlas.Maps.First().Name
	}
	r, err := saves.Claim(s.t.Context(), id)
	s.must(err)
	r.Character = *c
	saves.Save(r)
	saves.Release(id)
	s.must(saves.Flush())
}

func (p *player) connect() {
	c := &connection{player: p, node: p.node, link: newLink(p.sim, &p.weather)}
	if c.node == nil {
		c.node = p.sim.anyNode()
	}
	login := session.Login{ID: p.saved.ID, Key: p.saved.Name, Name: p.saved.Name, Resuming: p.token != 0}
	login.Client = room.Client{ResumeToken: cmp.Or(p.token, p.sim.rand.Uint64()|1), ViewX: p.view.GetX(), ViewY: p.view.GetY()}
	p.conn = c
	p.ping(c)
	c.link.up.carry(func() { c.enter(login) })
}

// reconnect is the client's answer to a lost link, unless it has moved on to another.
func (p *player) reconnect(lost *connection) {
	if p.conn != lost {
		return
	}
	p.Present = false
	p.Tell(new(proto.C_Play)) // into the cut link, so that the next is owed no acknowledgements
	p.sim.after(redialPause, func() {
		if p.conn == lost && !p.away {
			p.connect()
		}
	})
}

func (p *player) ping(c *connection) {
	if c.link.cut {
		return
	}
	sent := p.sim.now
	c.link.up.carry(func() {
		c.link.down.carry(func() {
			p.roundTrip = p.sim.now - sent + p.Backdate
			p.inform(false)
		})
	})
	p.sim.after(pingInterval, func() { p.ping(c) })
}

func (p *player) inform(entered bool) {
	if change := p.roundTrip - p.toldRoundTrip; p.Present && (entered || max(change, -change) > roundTripSlack) {
		p.toldRoundTrip = p.roundTrip
		p.Tell(&proto.C_Play{View: p.view, RoundTripMs: uint32(p.roundTrip) + 1})
	}
}

func (p *player) send(m *proto.C_Play) {
	if p.onSend != nil {
		p.onSend(m)
	}
	c, encoded := p.conn, p.sim.encode(m)
	c.link.up.carry(func() { c.receive(encoded) })
}

// take applies a frame. Events holds those of the last frame, and of commands since.
func (p *player) take(encoded []byte, applied func()) {
	f := new(proto.S_Frame)
	p.sim.decode(encoded, f)
	var roomMap *wire.Map
	var packed []byte
	if enter := f.GetEnter(); enter != nil {
		p.token = enter.GetResumeToken()
		var err error
		packed = p.conn.visit.Packed(wire.MapHash(enter.GetMapHash()))
		roomMap, err = wire.UnpackMap(packed)
		p.sim.must(err)
	}
	if p.onTaken != nil {
		p.onTaken(f, packed)
	}
	p.Events = p.Events[:0]
	p.Apply(f, roomMap, p.now())
	if applied != nil {
		applied()
	}
	p.inform(f.GetEnter() != nil)
}

// ready reports whether the player is alive and can take the action now.
func (p *player) ready(a rules.Action) bool {
	wait, ok := p.Wait(a, p.now())
	return ok && wait == 0 && p.Me.Body.Doing != rules.Dead
}

// try gives a command if the player is ready for it, as the keyboard does.
func (p *player) try(a rules.Action, dir grid.Dir) bool {
	if !p.ready(a) {
		return false
	}
	if p.onGiven != nil {
		p.onGiven(p.Me.Clock(p.now()))
	}
	p.Do(rules.Intent{Action: a, Dir: dir}, p.now())
	return true
}

// play calls think again and again while the player is in a room, after pauses
// of up to the given length. It goes on until stop is called.
func (p *player) play(pause rules.Millis, think func()) (stop func()) {
	var turn func()
	stopped := false
	turn = func() {
		if stopped {
			return
		}
		if p.Present {
			p.Glide(p.now(), nil)
			think()
		}
		p.sim.after(p.sim.between(1, pause), turn)
	}
	p.sim.after(0, turn)
	return func() { stopped = true }
}
