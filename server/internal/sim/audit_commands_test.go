package sim

import (
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// What the gate promises. They are written again here, so that a change to the
// gate's own constants is noticed.
const (
	bank        = 1000
	fastPercent = 101
)

// commandAudit follows a player's body on the server. Each change must come
// from a command of its own, and no faster than the gate allows in real time.
type commandAudit struct {
	player *player
	// given is the commands that may yet be carried out.
	given []givenCommand

	conn   *connection
	member *room.Member
	body   rules.Body
	// nextAt is the earliest for the next action, at double speed.
	nextAt                        rules.Millis
	busy, attack, skill, teleport allowance

	actions, resumes, journeys int
}

type givenCommand struct {
	conn  *connection
	epoch uint32
	clock rules.Millis
}

// allowance is the most generous honest clock, in hundredths of a millisecond.
type allowance struct{ readyAt rules.Millis }

// spend starts a wait of the given length, and returns how early that was.
func (m *allowance) spend(now, wait rules.Millis) (early rules.Millis) {
	limit := now * fastPercent
	start := max(m.readyAt, limit-bank*100)
	m.readyAt = start + wait*100
	return (start - limit) / 100
}

func (a *commandAudit) give(clock rules.Millis) {
	a.given = append(a.given, givenCommand{a.player.conn, a.player.Me.Epoch, clock})
}

// watch sees at most one command each time, because the gate spaces them.
func (a *commandAudit) watch() {
	c, truth := a.player.seat, a.player.truth()
	switch {
	case c.member != a.member:
		a.arrive(c, truth)
	case truth.Body.BusyUntil != a.body.BusyUntil || truth.Cell != a.body.Cell:
		a.act(c, truth)
	}
	a.conn, a.member, a.body = c.conn, c.member, truth.Body
}

func (a *commandAudit) arrive(c *seat, truth *world.Player) {
	a.nextAt = 0
	if a.member == nil {
		return
	}
	switch was := a.member.Player(); {
	case c.conn == a.conn:
		a.journeys++
	case was.State == rules.Dead || was.Leaving:
		// It was in no room to resume in, and starts afresh.
		a.busy, a.attack, a.skill, a.teleport = allowance{}, allowance{}, allowance{}, allowance{}
	default:
		a.resumes++
		want := a.body
		want.Cell = truth.Cell // its own may have been taken
		if truth.ID != was.ID || truth.HP != was.HP || truth.Body != want {
			a.player.sim.failf("%s resumed as object %d with %+v, but left as %d with %+v", a.player, truth.ID, truth.Body, was.ID, a.body)
		}
	}
}

func (a *commandAudit) act(c *seat, truth *world.Player) {
	s, kit, body := a.player.sim, &truth.Kit, truth.Body
	spend := func(what string, m *allowance, wait rules.Millis) {
		if early := m.spend(s.now, wait); early > 0 {
			s.failf("%s beat its %s by %d ms more than the gate allows", a.player, what, early)
		}
	}
	span, reach := kit.Step, 1
	switch {
	case body.Cooled(rules.Attack) != a.body.Cooled(rules.Attack):
		span, reach = kit.Swing, 0
		spend("attack's cooldown", &a.attack, kit.Ability(rules.Attack).Cooldown)
	case body.Cooled(rules.Skill) != a.body.Cooled(rules.Skill):
		span, reach = kit.Swing, 0
		spend("skill's cooldown", &a.skill, kit.Ability(rules.Skill).Cooldown)
	case body.Cooled(rules.Teleport) != a.body.Cooled(rules.Teleport):
		reach = kit.TeleportCells
		spend("teleport's cooldown", &a.teleport, kit.Ability(rules.Teleport).Cooldown)
	case truth.Cell.Distance(a.body.Cell) == 2:
		span, reach = kit.Jump, 2
	}
	spend("speed", &a.busy, span)
	if truth.Cell.Distance(a.body.Cell) > reach {
		s.failf("%s went from %v to %v in one action", a.player, a.body.Cell, truth.Cell)
	}
	if s.now < a.nextAt {
		s.failf("%s drained a backlog at more than double speed", a.player)
	}
	i := slices.Index(a.given, givenCommand{c.conn, c.epoch, body.BusyUntil - span})
	if i < 0 {
		s.failf("%s did what it was not asked to in this epoch, or did it twice: %+v", a.player, body)
	}
	a.given, a.nextAt = a.given[i+1:], s.now+span/2
	a.actions++
}
