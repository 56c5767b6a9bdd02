package world

import "math/rand/v2"

// dice is a room's chance, in separate streams, so that one use cannot change
// another: a larger window wakes more wanderers, and must not change a drop.
type dice struct{ layout, loot, combat, wander *rand.Rand }

func newDice(seed uint64) dice {
	stream := func(n uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, n)) }
	return dice{layout: stream(1), loot: stream(2), combat: stream(3), wander: stream(4)}
}
