// Package generate draws the floors of the Depths, as ordinary map text.
//
// A floor grows from the hall of its exits. Rooms and vaults are joined on, one by one, to make the way from
// the start; then come those at its sides, loops between them, and last what stands in them. It uses only
// integers and its own dice, so that an order gives the same bytes on every platform.
package generate

import (
	"slices"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// maxTries at a floor are made. About half come to nothing, most for want of space and long before the check.
	maxTries = 60
	// bareFrom this try on, a floor does without all the vaults that it can, in case one of them is to blame.
	bareFrom = 40
)

// Order says which floor to draw, and from what.
type Order struct {
	Seed   uint64
	Depth  int
	Kind   string
	Rules  *rules.Rules
	Vaults []*Vault
}

// floor is one try at an order.
type floor struct {
	Order
	*canvas
	dice  *dice
	try   int
	theme *rules.FloorTheme
	// rooms holds all that has been placed, the hall of the exits first, and way those that lead there, from that end.
	rooms, way []*room
	passages   []passage
	// wayLength is the steps from the start to the hall, before there are loops.
	wayLength int
	// names counts the vaults and features that have signals of their own.
	names int
}

// Floor returns the first floor that accept takes, or else a plain one that it has not been asked about.
func Floor(o Order, accept func(text []byte) bool) (text []byte, accepted bool) {
	for try := range maxTries {
		f := newFloor(o, try)
		f.canvas = newCanvas(f.dice.between(64, 80), f.dice.between(34, 42))
		if f.layOut() && f.furnish() {
			if text := f.text(); accept(text) {
				return text, true
			}
		}
	}
	return newFloor(o, 0).plain(), false
}

func newFloor(o Order, try int) *floor {
	dice := newDice(o.Seed, o.Depth, slices.Index(wiring.FloorKinds, o.Kind), try)
	return &floor{Order: o, dice: dice, try: try, theme: o.Rules.Floors.Theme(o.Depth)}
}

func (f *floor) hasBoss() bool { return f.Depth%rules.BossEvery == 0 }

// grown returns what an amount of the first floor has become.
func (f *floor) grown(amount, growth int) int {
	if amount < 0 {
		return -f.grown(-amount, growth)
	}
	return min(rules.Grow(amount, growth, f.Depth), limits.Amount)
}
