// Package rules holds what server and client must agree on: the tuning, and the
// one function that says what a command does to a player.
package rules

import (
	"fmt"

	"github.com/cango/cango/grid"
)

// Millis is a time or a span in milliseconds, on a room's clock or on a
// player's command clock.
type Millis int64

// Clock returns a span as minutes and seconds.
func (m Millis) Clock() string { return fmt.Sprintf("%d:%02d", m/60_000, m/1000%60) }

// State is what a creature is doing. Its values are those of CreatureState.
type State uint8

// The states.
const (
	Idle State = iota
	Moving
	Striking
	Dead
	Jumping
)

// String returns the state's name in the bot protocol.
func (s State) String() string {
	if s > Jumping {
		s = Idle
	}
	return [...]string{"idle", "moving", "skill", "dead", "jump"}[s]
}

// Pose is where an object is, which way it faces and what it is doing.
type Pose struct {
	Cell   grid.Cell
	Facing grid.Dir
	State  State
}

// Effect is something to show that changes nothing. Its values are those of the
// protocol's Effect.
type Effect uint8

// The effects.
const (
	StrikeEffect Effect = iota + 1
	ShootEffect
	WhirlEffect
	FrostEffect
	BlastEffect
	TeleportEffect
	HowlEffect
	GlowEffect
)
