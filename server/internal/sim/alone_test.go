package sim

import (
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const corridor = "#@..........#\n"

func TestLonePlayerIsNeverCorrected(t *testing.T) {
	t.Parallel()
	empty := parseWorld(t, map[string]string{"field": withoutMonsters(field), "pit": withoutMonsters(pit)})
	eachSeed(t, func(seed uint64) {
		for _, class := range rules.Classes {
			s := newSimulation(t, seed, empty, "")
			p := s.add(class, s.badWeather())
			p.drift = s.between(-9, 9)
			stop, books := p.roam(), s.audit()[0]
			if s.await(3*crowdTime, func() bool { return p.Me != nil && p.Me.Corrections > 0 }) {
				s.failf("%s is alone and honest, but was corrected", p)
			}
			if books.commands.actions == 0 {
				s.failf("%s never acted", p)
			}
			stop()
			s.settle()
			books.frames.checkAgreed()
		}
	})
}

// enterAlone returns a simulation in which one player has entered and all is quiet.
func enterAlone(t *testing.T, roundTrip rules.Millis) (*simulation, *player) {
	s := newSimulation(t, *firstSeed, parseWorld(t, map[string]string{"corridor": corridor}), "")
	p := s.add("knight", weather{roundTrip: roundTrip})
	s.audit()
	s.run(1000)
	return s, p
}

func TestStepShowsAtOnceUnlessNoPredict(t *testing.T) {
	t.Parallel()
	const roundTrip = 200
	for noPredict, want := range map[bool]rules.Millis{false: 0, true: roundTrip} {
		s, p := enterAlone(t, roundTrip)
		p.NoPredict = noPredict
		start, goal := s.now, p.Me.Body.Cell.Step(grid.Right, 1)
		p.try(rules.Step, grid.Right)
		s.await(1000, func() bool {
			if p.Me.Body.Cell != goal && p.ready(rules.Step) {
				s.failf("NoPredict takes a second command before the first is answered")
			}
			return p.Me.Body.Cell == goal
		})
		if took := s.now - start; took != want {
			s.failf("with NoPredict %v a step showed after %d ms, want %d", noPredict, took, want)
		}
	}
}

// A stall must leave no lasting delay: the client's clock pauses, so that the
// gate does not go on holding its commands.
func TestStallLeavesNoLag(t *testing.T) {
	t.Parallel()
	const roundTrip = 100
	s, p := enterAlone(t, roundTrip)
	p.conn.link.up.stall(longestStall)
	stop := p.play(keyPause, func() { p.try(rules.Turn, s.anyDir()) })
	s.run(longestStall + 3*bank)
	stop()
	if !s.await(roundTrip+frameInterval, func() bool { return p.Me.Acked == p.Me.Sent }) {
		s.failf("long after a stall, commands still wait at the gate")
	}
}

func TestResumeKeepsCellAndCooldown(t *testing.T) {
	t.Parallel()
	// Before the server notices, while the body lingers, and after it has gone.
	for _, c := range []struct{ serverLearns, away rules.Millis }{{5000, 100}, {0, 1000}, {0, 55_000}} {
		s, p := enterAlone(t, 100)
		p.try(rules.Teleport, grid.Right)
		s.run(60) // the command has arrived, and its answer has not
		id, want := p.Me.ID, p.Me.Body
		p.conn.cut(c.serverLearns, c.away)
		s.run(c.away + 1000)
		if !p.Present || p.Me.ID != id || p.Me.Body != want {
			s.failf("after %d ms away %s is object %d with %+v, want %d with %+v", c.away, p, p.Me.ID, p.Me.Body, id, want)
		}
	}
}

// A cheat that stands between two portals enters a new epoch with every step.
func TestPortalsGainNoTime(t *testing.T) {
	t.Parallel()
	cell := func(to string) string {
		return "+++\n[legend]\n\"1\" = { portal = \"" + to + "\", at = \"1\" }\n+++\n#@1#\n"
	}
	cells := parseWorld(t, map[string]string{"a": cell("b"), "b": cell("a")})
	for _, first := range []rules.Action{rules.Step, rules.Attack, rules.Skill} {
		s := newSimulation(t, *firstSeed, cells, "")
		f, books := s.add("mage", weather{}).forge(), s.audit()[0]
		f.play(keyPause, func() {
			if f.me != f.Me {
				f.give(f.next(first, grid.Right))
			} else if !f.backedUp() {
				f.give(f.next(rules.Step, grid.Right))
			}
		})
		if s.run(crowdTime); books.commands.journeys < 2 {
			s.failf("%s never went to and fro", f)
		}
	}
}
