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
	Skill2
	Skill3
	Teleport
	Jump
	Use
	Buy
	Sell
)

// Abilities names the actions that have a cooldown, from Attack to Teleport.
var Abilities = [...]string{"attack", "skill", "skill2", "skill3", "teleport"}

// IsSkill reports whether a is one of the three.
func (a Action) IsSkill() bool { return a >= Skill && a <= Skill3 }

// Ability returns a's name among Abilities, or "".
func (a Action) Ability() string {
	if a < Attack || a > Teleport {
		return ""
	}
	return Abilities[a-Attack]
}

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
