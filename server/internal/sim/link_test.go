package sim

import (
	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
)

// weather is how bad a player's links are. The zero value is a perfect link.
type weather struct {
	// Each way takes half the round trip, and up to jitter more.
	roundTrip, jitter rules.Millis
	// The mean times between stalls and between cuts, or 0 for none.
	stallEvery, cutEvery rules.Millis
}

const (
	// longestStall is well past what the gate banks, and short of a client's giving up.
	longestStall = 3000
	// longestNotice is how long an end may take to learn of a cut. It is longer
	// than a body lingers, so that every order of events comes up.
	longestNotice = 7000
	// weatherStep is how often the dice are thrown for a stall or a cut.
	weatherStep = 100
)

// link is one connection. Like TCP, it loses and reorders nothing until it is cut.
type link struct {
	up, down pipe
	cut      bool
}

// pipe is one direction of a link.
type pipe struct {
	sim     *simulation
	link    *link
	weather *weather
	// clearAt is the earliest that the next message can arrive.
	clearAt rules.Millis
}

func newLink(s *simulation, w *weather) *link {
	l := new(link)
	l.up = pipe{sim: s, link: l, weather: w}
	l.down = l.up
	return l
}

func (p *pipe) carry(arrive func()) {
	s := p.sim
	p.clearAt = max(p.clearAt, s.now+p.weather.roundTrip/2+s.between(0, p.weather.jitter))
	s.after(p.clearAt-s.now, func() {
		if !p.link.cut {
			arrive()
		}
	})
}

// stall holds back all that is sent during span.
func (p *pipe) stall(span rules.Millis) { p.clearAt = max(p.clearAt, p.sim.now+span) }

// decode reads one message as it came off a stream.
func (s *simulation) decode(encoded []byte, m pb.Message) {
	body, n := protowire.ConsumeBytes(encoded)
	s.must(protowire.ParseError(n))
	s.must(pb.Unmarshal(body, m))
}

func (s *simulation) encode(m pb.Message) []byte {
	encoded, err := wire.Append(nil, m)
	s.must(err)
	return encoded
}

// endure puts the player's present link through its weather, for ever.
func (p *player) endure() {
	s, c := p.sim, p.conn
	strikes := func(every rules.Millis) bool { return every > 0 && s.between(1, every) <= weatherStep }
	if strikes(p.weather.stallEvery) {
		span, ways := s.between(weatherStep, longestStall), []*pipe{&c.link.up, &c.link.down}
		for _, way := range [][]*pipe{ways[:1], ways[1:], ways}[s.rand.IntN(3)] {
			way.stall(span)
		}
	}
	if strikes(p.weather.cutEvery) {
		c.cut(s.between(0, longestNotice), s.between(0, longestNotice))
	}
	s.after(weatherStep, p.endure)
}
