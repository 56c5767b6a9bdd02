package client

import (
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// Object is something in view other than MyPlayer. Its pose is always where the
// server put it, and is never extrapolated.
type Object struct {
	// What every frame looks at comes first, to share cache lines.
	ID grid.ID
	rules.Pose
	Template rules.Template
	// Shown is where to draw it, on its way to its cell.
	Shown Spot
	way   []grid.Cell
	// Danger is the cells that it is about to hit, at LandsAt.
	Danger  []grid.Cell
	LandsAt rules.Millis

	Name      string
	Level     int
	HP, MaxHP int
	// On is set for a thing that is open, pulled, pressed or armed.
	On bool
	// Size is the side of the square that it fills, from 1. Its cell is the top left.
	Size int
	// Glyph and Colour are how a world draws its own monster, or 0 and "".
	Glyph  rune
	Colour string
	// Terrain is what its cell counts as, unless that is Void.
	Terrain  grid.Terrain
	Statuses rules.StatusSet
	// Trait is an elite's, with which its Name begins, or an item's rarity.
	Trait string
	// Title follows the name of a player who has been deep.
	Title string
	// Art is a large monster's picture, if it has one: Size rows of two characters to a cell.
	Art []string
	// Chief is set for a monster that is worth a bar of its own.
	Chief *proto.Chief
	// Breakable is set if a skill can stop the blow that it is winding up.
	Breakable bool
	// Fall is set for a player who is Dead, but can be raised.
	Fall *Fall

	step    rules.Millis
	glideAt rules.Millis

	// trail is the last cells that it left, the newest first. On screen it has
	// yet to leave the first len(way) of them. It is nil until it moves, as most things never do.
	trail []footprint
}

func newObject(m *proto.ObjectInfo) *Object {
	o := &Object{
		ID: grid.ID(m.GetObjectId()), Pose: wire.DecodePose(m.GetPosition()), Template: rules.Template(m.GetTemplateId()),
		Name: text(m.GetName()), Level: int(m.GetLevel()), HP: int(m.GetHp()), MaxHP: int(m.GetMaxHp()),
		step: rules.Pace(m.GetSpeed()).Step(),
		On:   m.GetOn(), Size: int(min(max(m.GetSize(), 1), rules.MaxSize)), Colour: m.GetColour(), Terrain: grid.Terrain(m.GetTerrain()),
	}
	for _, r := range plain.Text(m.GetGlyph(), 1) {
		o.Glyph = r
	}
	o.Statuses, o.Trait, o.Title, o.Chief = rules.StatusSet(m.GetStatuses()), text(m.GetTrait()), text(m.GetTitle()), m.GetChief()
	if o.Chief != nil {
		o.Chief.Hint = text(o.Chief.GetHint())
	}
	unfit := func(row string) bool {
		return len(row) != 2*o.Size || strings.ContainsFunc(row, func(r rune) bool { return r < ' ' || r > '~' })
	}
	if len(m.GetArt()) == o.Size && !slices.ContainsFunc(m.GetArt(), unfit) {
		o.Art = m.GetArt()
	}
	o.Shown = SpotOf(o.Cell)
	return o
}

// Nearest returns the cell of o that is nearest to another.
func (o *Object) Nearest(to grid.Cell) grid.Cell { return rules.Nearest(o.Cell, o.Size, to) }
