package editor

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

const (
	// The size of a new map, which is just in sight in a window of 80x24.
	newWidth, newHeight = 27, 19
	// leastSide leaves room for a start, and a step off it, inside the walls.
	leastSide = 5
	// offeredSeeds are short enough to tell a friend, and maxSeed is all that can be typed.
	offeredSeeds, maxSeed = 10_000, 999_999_999
)

func (e *Editor) openStartOver() {
	e.dialog = &menu{title: "Start over", intro: "Ctrl+Z brings the old map back.", items: []item{
		{key: "d", label: "A dungeon", note: "a floor of the Depths, as a whole file", run: e.openDungeon},
		{key: "e", label: "An empty room", note: "keeps the settings and the legend", run: e.openEmpty},
	}}
}

func (e *Editor) openDungeon() {
	seed := numberField("Seed", "The same seed, depth and kind give what cango map generate does.", rand.IntN(offeredSeeds))
	depth := numberField("Depth", "It decides the theme and the monsters. Every fifth has a boss.", 1)
	kind := choiceField("Kind", "What the stair to this floor would have promised.", wiring.PlainStair, wiring.FloorKinds...)
	e.dialog = &form{title: "A dungeon", fields: []*field{seed, depth, kind}, submit: func() error {
		s, errSeed := seed.number(0, maxSeed)
		d, errDepth := depth.number(1, limits.Depth)
		if err := cmp.Or(errSeed, errDepth); err != nil {
			return err
		}
		return e.becomeFloor(uint64(s), d, kind.value())
	}}
}

// becomeFloor replaces the draft with a floor that is made from the world.toml and the vaults beside it.
func (e *Editor) becomeFloor(seed uint64, depth int, kind string) error {
	depths, err := maps.NewDepths(maps.Builtin().WithRules(e.world.text).WithVaults(e.present().vaults()), nil)
	if err != nil {
		return err
	}
	m, text, err := depths.Floor(seed, depth, kind)
	if err != nil {
		return err
	}
	floor, err := draft.Parse(text)
	if err == nil {
		e.draft.Become(floor)
		e.cursor = m.Start
	}
	return err
}

func (e *Editor) openEmpty() {
	oldW, oldH := e.draft.Size()
	width, height, size := e.sizeFields(leastSide, oldW, oldH)
	e.dialog = &form{title: "An empty room", fields: []*field{width, height}, submit: func() error {
		w, h, err := size()
		if err == nil {
			err = e.draft.Resize(w, h, grid.Cell{}, draft.Wall)
		}
		if err != nil {
			return err
		}
		var rows shape.Clip
		for row := range bytes.FieldsSeq(bareRoom(w, h)) {
			rows = append(rows, bytes.Runes(row))
		}
		e.draft.Paint(rows.At(grid.Cell{})...)
		return nil
	}}
}

// bareRoom returns the text of a floor with a wall all round.
func bareRoom(w, h int) []byte {
	wall, between := strings.Repeat("#", w)+"\n", "#"+strings.Repeat(".", w-2)+"#\n"
	return []byte(wall + strings.Repeat(between, h-2) + wall)
}
