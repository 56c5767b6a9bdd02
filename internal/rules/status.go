package rules

import "slices"

// Status is something that a creature is for a while. Its values are those of the protocol.
type Status uint8

// The statuses. Those up to Haste change how a player moves, and so are in its Body.
const (
	Slow Status = iota
	Root
	Stun
	Haste
	// Marked takes half as much damage again, and Might deals it.
	Marked
	Might
	// Shielded and Guarded come only of a shield, and of a phase.
	Shielded
	Guarded
)

// Statuses names those that a blow can bring.
var Statuses = []string{"slow", "root", "stun", "haste", "marked", "might"}

// StatusOf returns the status with a name.
func StatusOf(name string) (s Status, known bool) {
	i := slices.Index(Statuses, name)
	return Status(i), i >= 0
}

// String returns the status's name.
func (s Status) String() string { return append(slices.Clip(Statuses), "shielded", "guarded")[s] }

// StatusSet has a bit for each status.
type StatusSet uint8

// Has reports whether s is in the set.
func (set StatusSet) Has(s Status) bool { return set>>s&1 == 1 }

// Pace returns how long something takes under Slow and Haste.
func (set StatusSet) Pace(span Millis) Millis {
	if set.Has(Slow) {
		span = span * 8 / 5
	}
	if set.Has(Haste) {
		span = span * 7 / 10
	}
	return span
}
