package world

import (
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Object is anything that clients are told of. Only the world changes it.
type Object struct {
	// What each frame compares comes first, to share a cache line.
	ID grid.ID
	rules.Pose
	HP int
	// Windup is the blow that it is about to land, if any.
	Windup *Windup
	// Warps counts its teleports, so that a viewer can tell one from a walk.
	Warps uint32
	// Edition rises when anything changes that a viewer is told only as it comes into view.
	Edition uint32
	// OnBoard is false once it has been taken out of the world.
	OnBoard bool
	// Personal is set if players may differ in whether or how they see it, other than by its owner.
	Personal bool
	// Looming is set for a monster that may matter to those who are too far off to see it.
	Looming  bool
	Statuses rules.StatusSet

	Template     rules.Template
	Name         string
	Level, MaxHP int
	// Step is the time that it takes to cross a cell.
	Step rules.Millis
	// Size is the side of the square that it fills, whose top left is its Cell. 0 is 1.
	Size int
	// Terrain is what its cell counts as, unless that is Void.
	Terrain grid.Terrain

	// Damage is what its plain attack does, and Stats what its perks and its armour add.
	Damage int
	Stats  rules.Stats
	// Trait is an elite's, or an item's rarity.
	Trait string
	// Title is what a player has earned in the Depths.
	Title string

	perks []heldPerk
	// ailments is nil while it has no status.
	ailments *ailments
	// owner is the id of the only character who can see and take it, or 0.
	owner int64
	// restAt is when its state falls back to Idle.
	restAt rules.Millis
	// trail is nil until it moves.
	trail   *trail
	player  *Player
	monster *monster
	npc     *wiring.Entry
	thing   *thing
	loot    *loot
	hazard  *hazard
}

// strideGrace keeps a walker Moving between steps that come a little unevenly.
const strideGrace = 100

// add puts o in the world. A creature's cell must be free.
func (r *Room) add(o *Object) {
	if o.ID == 0 {
		o.ID = r.NextID()
	}
	r.objects[o.ID], o.OnBoard = o, true
	r.occupy(o)
	r.index.add(o)
	r.markChanged(o)
}

func (r *Room) occupy(o *Object) {
	if !o.Template.Solid() {
		return
	}
	for c := range rules.Footprint(o.Cell, o.Size) {
		placed := r.board.Place(o.ID, c)
		if !placed {
			panic(fmt.Sprintf("%s was put on %v, which is not free", o.Name, c))
		}
	}
	r.weigh(o.Cell)
}

func (r *Room) vacate(o *Object) {
	for c := range rules.Footprint(o.Cell, o.Size) {
		r.board.Remove(o.ID, c)
	}
	r.weigh(o.Cell)
}

func (r *Room) remove(o *Object) {
	r.vacate(o)
	delete(r.objects, o.ID)
	o.OnBoard = false
	r.index.remove(o)
	r.markChanged(o)
}

// move is the only way for an object to change cells.
func (r *Room) move(o *Object, to grid.Cell) bool {
	if o.Size > 1 && !r.roomFor(o, to) || o.Size <= 1 && o.Template.Solid() && !r.board.CanGo(to) {
		return false
	}
	r.vacate(o)
	if o.Cell.Distance(to) > 1 {
		r.markChanged(o) // for those who see only where it was
	}
	o.leave(r.now)
	r.index.move(o, to)
	r.occupy(o)
	r.markChanged(o)
	return true
}

// act sets what o is doing, and for how long.
func (r *Room) act(o *Object, facing grid.Dir, state rules.State, span rules.Millis) {
	if state == rules.Moving {
		span += strideGrace
	}
	o.restAt = r.now + span
	if o.Facing != facing || o.State != state {
		o.Facing, o.State = facing, state
		r.markChanged(o)
	}
}

// rest returns o to Idle once its action is over.
func (r *Room) rest(o *Object) {
	if o.State != rules.Dead && r.now >= o.restAt {
		r.act(o, o.Facing, rules.Idle, 0)
	}
}

// Change is an object that has changed, and a cell from which that could be seen.
type Change struct {
	Object *Object
	Cell   grid.Cell
	// Far is set if it was Looming.
	Far bool
}

// markChanged notes that those who see o must be told of it.
func (r *Room) markChanged(o *Object) {
	if n, c := len(r.Changes), (Change{o, o.Cell, o.Looming}); n == 0 || r.Changes[n-1] != c {
		r.Changes = append(r.Changes, c)
	}
}

// reissue has o described afresh to those who see it.
func (r *Room) reissue(o *Object) {
	o.Edition++
	r.markChanged(o)
}

// Object returns the object with an id, or nil.
func (r *Room) Object(id grid.ID) *Object { return r.objects[id] }

// nearest returns the cell of o that is nearest to another.
func (o *Object) nearest(to grid.Cell) grid.Cell { return rules.Nearest(o.Cell, o.Size, to) }

// Look returns what the rules give a monster or the ground to be drawn with, if anything.
func (o *Object) Look() (glyph, colour string, art []string) {
	switch {
	case o.hazard != nil:
		return o.hazard.kind.Glyph, o.hazard.kind.Colour, nil
	case o.monster != nil:
		kind := o.monster.den.kind
		return kind.Glyph, kind.Colour, kind.Art
	}
	return "", "", nil
}

// creatureAt returns whatever occupies c, which may also be a thing.
func (r *Room) creatureAt(c grid.Cell) *Object { return r.objects[r.board.Occupant(c)] }
