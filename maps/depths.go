package maps

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
)

// floorFile is what every floor is called.
const floorFile = "depths.map"

// Depths makes the floors of a world's Depths. It is safe for concurrent use.
type Depths struct {
	rules *rules.Rules
}

// NewDepths returns the Depths of a world, under a host's rules file, which may be nil.
// Broken vaults are left out: the error is for faulty rules.
func NewDepths(w *World, hostRules []byte) (*Depths, error) {
	tuning, err := rules.Load(w.rules, hostRules)
	if err != nil {
		return nil, err
	}
	return &Depths{rules: tuning}, nil
}

// Floor returns a floor and its text, which are the same for the same arguments on every platform.
// The depth is from 1 to 1,000,000, and the kind "plain" or "", "shop", "elite", "rest" or "treasure".
func (d *Depths) Floor(seed uint64, depth int, kind string) (*Map, []byte, error) {
	kind = cmp.Or(kind, wiring.PlainStair)
	switch {
	case depth < 1 || depth > limits.Depth:
		return nil, nil, fmt.Errorf("there is no floor %d; give a depth from 1 to %d", depth, limits.Depth)
	case !slices.Contains(wiring.FloorKinds, kind):
		return nil, nil, fmt.Errorf("unknown kind of floor %s; %s", quote(kind), suggest.Hint(kind, wiring.FloorKinds))
	}
	theme, level := d.rules.Floors.Theme(depth), d.rules.Floors.Level(depth)
	text := fmt.Appendf(nil, `+++
title = "Floor %d: %s"
theme = %q
private = true

[legend]
"s" = { monster = %q, level = %d }
"w" = { monster = %q, level = %[5]d, sets = "won" }
">" = { stair = "plain", when = "won" }
"<" = { stair = %[7]q, when = "won" }
+++
##########################################
#......#######.......######..............#
#..@...#######...s...######.....w......>.#
#....#.#######...........................#
#.....................#.........w......<.#
#............#...s...######..............#
##########################################
`, depth, theme.Title, theme.Look, theme.Weak[0], level, theme.Strong[0], wiring.FloorKinds[1+seed%4])
	m, err := Parse(floorFile, bytes.NewReader(text))
	return m, text, err
}
