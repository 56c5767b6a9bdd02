package sim

import (
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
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

	// session is the client's connection, and avatar the one that holds the character.
	session, avatar *session
	// saved is the character as the server's store has it.
	saved                    world.Character
	roundTrip, toldRoundTrip rules.Millis

	// onGiven sees each command's clock as the player gives it.
	onGiven func(clock rules.Millis)
	// onSend may change a message as it leaves, and onHeard sees it reach the server.
	onSend, onHeard func(*proto.C_Play)
	// onFrame sees a frame leave its room, and returns what to do once it is applied.
	onFrame func(encoded []byte) func()
}

// add makes a character, whose client connects when the clock next runs.
func (s *simulation) add(class string, w weather) *player {
	id := len(s.players) + 1
	p := &player{
		sim: s, weather: w, view: &proto.Viewport{X: 20, Y: 12},
		saved: world.Character{ID: int64(id), Name: fmt.Sprint(class, id), Class: class},
	}
	p.Replica = client.NewReplica(p.send)
	s.players = append(s.players, p)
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
func (p *player) truth() *world.Player { return p.avatar.member.Player() }

func (p *player) connect() {
	c := &session{player: p, link: newLink(p.sim, &p.weather)}
	p.session = c
	p.ping(c)
	c.link.up.carry(c.enter)
}

func (p *player) reconnect() {
	p.Present = false
	p.Tell(new(proto.C_Play)) // into the cut link, so that the next is owed no acknowledgements
	p.sim.after(redialPause, p.connect)
}

func (p *player) ping(c *session) {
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
	c, encoded := p.session, p.sim.encode(m)
	c.link.up.carry(func() { c.receive(encoded) })
}

// take applies a frame. Events holds those of the last frame, and of commands since.
func (p *player) take(encoded []byte, applied func()) {
	f := new(proto.S_Frame)
	p.sim.decode(encoded, f)
	var roomMap *wire.Map
	if enter := f.GetEnter(); enter != nil {
		var err error
		roomMap, err = wire.UnpackMap(p.sim.atlas.Packed(wire.MapHash(enter.GetMapHash())))
		p.sim.must(err)
	}
	p.Events = p.Events[:0]
	p.Apply(f, roomMap, p.now())
	applied()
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
			p.Glide(p.now())
			think()
		}
		p.sim.after(p.sim.between(1, pause), turn)
	}
	p.sim.after(0, turn)
	return func() { stopped = true }
}
