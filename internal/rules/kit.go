package rules

import "github.com/cango/cango/grid"

// Kit is how fast and how far a player acts. The server sends it to the client.
// Jump and TeleportCells are 0 in a room that forbids them.
type Kit struct {
	Step, Jump, Swing Millis
	TeleportCells     int
	Abilities         [len(Abilities)]Ability
}

// Ability is an attack, a skill or the teleport, as far as a client must know it.
type Ability struct {
	Name, About string
	Cooldown    Millis
	// Reach is how many cells it covers. An attack with 1 is melee.
	Reach  int
	Effect Effect
	// Dash moves the player up to Reach cells ahead.
	Dash bool
	// Level is that at which it is gained, and Locked is set until then.
	Level  int
	Locked bool
}

// Ability returns the one for an action from Attack to Teleport.
func (k *Kit) Ability(a Action) *Ability { return &k.Abilities[a-Attack] }

// Apply returns the body after a command. The client runs it to predict and the
// server to decide; it is the caller's job to move the creature on the board.
func (k *Kit) Apply(b Body, cmd Command, board *grid.Board) (Body, Refusal) {
	statuses := b.Statuses(cmd.Clock)
	switch {
	case b.Doing == Dead:
		return b, Deceased
	case cmd.Action.UsesItem():
		return b, Done
	case cmd.Clock < b.BusyUntil || statuses.Has(Stun):
		return b, Busy
	case cmd.Action.IsSkill() && k.Forbids(cmd.Action):
		return b, Unavailable
	case cmd.Clock < b.Cooled(cmd.Action):
		return b, Cooldown
	}
	// Whatever else happens, the player turns, and that takes as long as a step.
	b.Facing, b.Doing, b.BusyUntil = cmd.Dir, Idle, cmd.Clock+statuses.Pace(k.Step)
	free := func(c grid.Cell) bool { return board.CanGo(c) && !statuses.Has(Root) }
	switch cmd.Action {
	case Step:
		to := b.Cell.Step(b.Facing, 1)
		if !free(to) {
			return b, Blocked
		}
		b.Cell, b.Doing = to, Moving
	case Jump:
		to := b.Cell.Step(b.Facing, 2)
		if k.Jump == 0 || !board.At(b.Cell.Step(b.Facing, 1)).Crossable() || !free(to) {
			return b, Blocked
		}
		b.Cell, b.Doing, b.BusyUntil = to, Jumping, cmd.Clock+statuses.Pace(k.Jump)
	case Teleport:
		to := k.landing(b, board)
		if to == b.Cell {
			return b, Blocked
		}
		b.Cell, b.Ready[Teleport-Attack] = to, cmd.Clock+k.Ability(Teleport).Cooldown
	case Attack, Skill, Skill2, Skill3:
		ability := k.Ability(cmd.Action)
		cooldown := ability.Cooldown
		if cmd.Action == Attack {
			cooldown = (statuses &^ (1 << Slow)).Pace(cooldown)
		}
		b.Doing, b.BusyUntil, b.Ready[cmd.Action-Attack] = Striking, cmd.Clock+k.Swing, cmd.Clock+cooldown
		for n := 0; ability.Dash && n < ability.Reach && free(b.Cell.Step(b.Facing, 1)); n++ {
			b.Cell = b.Cell.Step(b.Facing, 1)
		}
	}
	return b, Done
}

// Forbids reports whether an action cannot be taken at all.
func (k *Kit) Forbids(a Action) bool {
	return a == Jump && k.Jump == 0 || a == Teleport && k.TeleportCells == 0 || a.IsSkill() && k.Ability(a).Locked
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

// Aim returns the direction for an attack or a skill: ahead if a foe is there, or else
// toward the nearest foe in reach and in line. found is false if there is none.
func (k *Kit) Aim(a Action, b Body, terrain *grid.Board, foeAt func(grid.Cell) bool) (dir grid.Dir, found bool) {
	reach := k.Ability(a).Reach
	distance := func(d grid.Dir) int {
		for n := 1; n <= reach && terrain.At(b.Cell.Step(d, n)).Crossable(); n++ {
			if foeAt(b.Cell.Step(d, n)) {
				return n
			}
		}
		return reach + 1
	}
	if distance(b.Facing) <= reach {
		return b.Facing, true
	}
	dir, nearest := b.Facing, reach+1
	for _, d := range grid.Dirs() {
		if n := distance(d); n < nearest {
			dir, nearest = d, n
		}
	}
	return dir, nearest <= reach
}
