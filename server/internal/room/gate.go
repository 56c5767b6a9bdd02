package room

import (
	"fmt"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
)

const (
	// maxQueued is four times what an honest client has unacknowledged.
	maxQueued = 32
	// maxBank is how far a command clock may lag before the lag is forgotten,
	// and so the most time that a client can save up to spend in a burst.
	maxBank rules.Millis = 1000
	// fastPercent is how fast a command clock may run against the room's.
	fastPercent = 101
	// maxLead is further ahead than any honest clock gets.
	maxLead rules.Millis = 10_000
	// minSpacing paces commands that take no time, such as refused ones.
	minSpacing rules.Millis = 20
)

// gate decides when a player's commands run. Whether they are allowed is judged
// by their own clock; the gate only keeps that clock honest, and holds an early
// command rather than refusing it.
type gate struct {
	queue []rules.Command
	// seq and clock are those of the last command received.
	seq   uint32
	clock rules.Millis
	// The command clock may read base at room time baseAt, and runs on from there.
	base, baseAt rules.Millis
	// openAt spaces commands, so that a backlog drains at no more than double speed.
	openAt rules.Millis
}

// allowed returns the most that the command clock may read now.
func (g *gate) allowed(now rules.Millis) rules.Millis {
	return g.base + (now-g.baseAt)*fastPercent/100
}

// restart voids the queue for a new epoch, and returns where the client's clock starts.
func (g *gate) restart(now rules.Millis) rules.Millis {
	g.queue, g.seq, g.clock = nil, 0, g.allowed(now)
	return g.clock
}

func (g *gate) push(cmd rules.Command, now rules.Millis) error {
	switch {
	case cmd.Seq != g.seq+1:
		return wire.Violation(fmt.Sprintf("command %d came after command %d", cmd.Seq, g.seq))
	case cmd.Clock < g.clock:
		return wire.Violation("the command clock ran backwards")
	case cmd.Clock > g.allowed(now)+maxLead:
		return wire.Violation("the command clock ran far ahead")
	case len(g.queue) == maxQueued:
		return wire.Violation(fmt.Sprintf("more than %d commands are waiting", maxQueued))
	}
	g.seq, g.clock, g.queue = cmd.Seq, cmd.Clock, append(g.queue, cmd)
	return nil
}

// due returns the room time at which the next command may run.
func (g *gate) due() rules.Millis {
	if len(g.queue) == 0 {
		return never
	}
	ahead := g.queue[0].Clock - g.base
	return max(g.openAt, g.baseAt+(ahead*100+fastPercent-1)/fastPercent)
}

// pop takes the next command, which must be due.
func (g *gate) pop(now rules.Millis) rules.Command {
	cmd := g.queue[0]
	g.queue = append(g.queue[:0], g.queue[1:]...)
	if g.allowed(now) > cmd.Clock+maxBank {
		g.base, g.baseAt = cmd.Clock+maxBank, now
	}
	return cmd
}

// ran notes that a command began now and keeps the player busy for span.
func (g *gate) ran(now, span rules.Millis) { g.openAt = now + max(span/2, minSpacing) }
