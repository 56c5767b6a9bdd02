package rules

import "github.com/cango/cango/grid"

// Action is what a command asks for.
type Action uint8

// The actions.
const (
	Step Action = iota + 1
	Turn
	Attack
	Skill
	Teleport
	Jump
	Use
	Buy
	Sell
)

// UsesItem reports whether a is done with an item. Those take no time, and are not predicted.
func (a Action) UsesItem() bool { return a >= Use }

// Intent is an action with what it needs.
type Intent struct {
	Action Action
	Dir    grid.Dir
	// Swap has a step trade places with a player who is in the way. That is not predicted.
	Swap bool
	// Target is a melee attack's hit claim.
	Target grid.ID
	// Item is the id of what to use, buy or sell. Using "" drinks the most fitting potion.
	Item string
}

// Command is an intent at a moment.
type Command struct {
	Intent
	Seq uint32
	// Clock is when it was given, on the player's command clock. Step times and
	// cooldowns are judged by it, so that a late packet changes nothing.
	Clock Millis
	// Seen is the room time of what the player had on screen.
	Seen Millis
}

// Refusal says why a command did nothing. Its values are those of the protocol.
type Refusal uint8

// The refusals.
const (
	Done Refusal = iota
	Blocked
	Cooldown
	Busy
	Deceased
	Unavailable
)

// String returns the refusal's name in the bot protocol, or "" for Done.
func (r Refusal) String() string {
	names := [...]string{"", "blocked", "cooldown", "busy", "dead", "unavailable"}
	if int(r) >= len(names) {
		return "refused"
	}
	return names[r]
}

// Body is the part of a player that commands change, and so the part that a
// client predicts. Its times are on the command clock.
type Body struct {
	Cell   grid.Cell
	Facing grid.Dir
	// Doing lasts until BusyUntil, except Dead.
	Doing     State
	BusyUntil Millis
	// ThawAt is the end of a freeze.
	ThawAt Millis

	AttackReady, SkillReady, TeleportReady Millis
}

// State returns what the body is doing at a moment.
func (b Body) State(clock Millis) State {
	if clock >= b.BusyUntil && b.Doing != Dead {
		return Idle
	}
	return b.Doing
}

// ReadyAt returns the first moment at which the action would not be too early.
func (b Body) ReadyAt(a Action) Millis {
	free := max(b.BusyUntil, b.ThawAt)
	switch a {
	case Attack:
		return max(free, b.AttackReady)
	case Skill:
		return max(free, b.SkillReady)
	case Teleport:
		return max(free, b.TeleportReady)
	}
	return free
}

// Kit is how fast and how far a class acts. The server sends it to the client.
// Jump and TeleportCells are 0 in a room that forbids them.
type Kit struct {
	Step, Jump, Swing                               Millis
	AttackCooldown, SkillCooldown, TeleportCooldown Millis
	TeleportCells                                   int
	// Reach is how many cells an attack covers. 1 is melee.
	Reach int

	SkillName                 string
	SkillRadius               int
	AttackEffect, SkillEffect Effect
}

// Apply returns the body after a command. The client runs it to predict and the
// server to decide; it is the caller's job to move the creature on the board.
func (k *Kit) Apply(b Body, cmd Command, board *grid.Board) (Body, Refusal) {
	switch {
	case b.Doing == Dead:
		return b, Deceased
	case cmd.Action.UsesItem():
		return b, Done
	case cmd.Clock < b.ReadyAt(Step):
		return b, Busy
	case cmd.Clock < b.ReadyAt(cmd.Action):
		return b, Cooldown
	}
	// Whatever else happens, the player turns, and that takes as long as a step.
	b.Facing, b.Doing, b.BusyUntil = cmd.Dir, Idle, cmd.Clock+k.Step
	switch cmd.Action {
	case Step:
		to := b.Cell.Step(b.Facing, 1)
		if !board.CanGo(to) {
			return b, Blocked
		}
		b.Cell, b.Doing = to, Moving
	case Jump:
		to := b.Cell.Step(b.Facing, 2)
		if k.Jump == 0 || !board.At(b.Cell.Step(b.Facing, 1)).Crossable() || !board.CanGo(to) {
			return b, Blocked
		}
		b.Cell, b.Doing, b.BusyUntil = to, Jumping, cmd.Clock+k.Jump
	case Teleport:
		to := k.landing(b, board)
		if to == b.Cell {
			return b, Blocked
		}
		b.Cell, b.TeleportReady = to, cmd.Clock+k.TeleportCooldown
	case Attack:
		b.Doing, b.BusyUntil, b.AttackReady = Striking, cmd.Clock+k.Swing, cmd.Clock+k.AttackCooldown
	case Skill:
		b.Doing, b.BusyUntil, b.SkillReady = Striking, cmd.Clock+k.Swing, cmd.Clock+k.SkillCooldown
	}
	return b, Done
}

// Forbids reports whether an action cannot be taken at all.
func (k *Kit) Forbids(a Action) bool {
	return a == Jump && k.Jump == 0 || a == Teleport && k.TeleportCells == 0
}

// landing returns the farthest free cell that a teleport reaches, or the body's own.
func (k *Kit) landing(b Body, board *grid.Board) grid.Cell {
	farthest := b.Cell
	for n := 1; n <= k.TeleportCells; n++ {
		c := b.Cell.Step(b.Facing, n)
		if !board.At(c).Crossable() {
			break
		}
		if board.CanGo(c) {
			farthest = c
		}
	}
	return farthest
}

// Aim returns the direction for an attack: ahead if a foe is there, or else
// toward the nearest foe in reach and in line. found is false if there is none.
func (k *Kit) Aim(b Body, terrain *grid.Board, foeAt func(grid.Cell) bool) (dir grid.Dir, found bool) {
	distance := func(d grid.Dir) int {
		for n := 1; n <= k.Reach && terrain.At(b.Cell.Step(d, n)).Crossable(); n++ {
			if foeAt(b.Cell.Step(d, n)) {
				return n
			}
		}
		return k.Reach + 1
	}
	if distance(b.Facing) <= k.Reach {
		return b.Facing, true
	}
	dir, nearest := b.Facing, k.Reach+1
	for _, d := range grid.Dirs() {
		if n := distance(d); n < nearest {
			dir, nearest = d, n
		}
	}
	return dir, nearest <= k.Reach
}
