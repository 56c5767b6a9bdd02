package world

import (
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Object is anything that clients are told of. Only the world changes it.
type Object struct {
	// What each frame compares comes first, to share a cache line.
	ID grid.ID
	rules.Pose
	HP, Level int
	// Windup is the blow that it is about to land, if any.
	Windup *Windup
	// Warps counts its teleports, so that a viewer can tell one from a walk.
	Warps uint32
	// OnBoard is false once it has been taken out of the world.
	OnBoard bool

	Template rules.Template
	Name     string
	MaxHP    int
	// Step is the time that it takes to cross a cell.
	Step rules.Millis

	// owner is the id of the only character who can see and take it, or 0.
	owner int64
	// restAt is when its state falls back to Idle.
	restAt  rules.Millis
	trail   trail
	player  *Player
	monster *monster
	npc     *maps.NPC
	loot    *loot
}

// VisibleTo reports whether o can be seen through eye, which need not be a player.
func (o *Object) VisibleTo(eye *Object) bool {
	return o.owner == 0 || eye.player != nil && o.owner == eye.player.character.ID
}

// strideGrace keeps a walker Moving between steps that come a little unevenly.
const strideGrace = 100

// add puts o in the world. A creature's cell must be free.
func (r *Room) add(o *Object) {
	if o.ID == 0 {
		o.ID = r.NextID()
	}
	placed := !o.Template.Creature() || r.board.Place(o.ID, o.Cell)
	if !placed {
		panic(fmt.Sprintf("%s was put on %v, which is not free", o.Name, o.Cell))
	}
	r.objects[o.ID], o.OnBoard = o, true
	r.index.add(o)
	r.markChanged(o)
}

func (r *Room) remove(o *Object) {
	r.board.Remove(o.ID, o.Cell)
	delete(r.objects, o.ID)
	o.OnBoard = false
	r.index.remove(o)
	r.markChanged(o)
}

// move is the only way for an object to change cells.
func (r *Room) move(o *Object, to grid.Cell) bool {
	if o.Template.Creature() && !r.board.ApplyMove(o.Cell, to) {
		return false
	}
	if o.Cell.Distance(to) > 1 {
		r.markChanged(o) // for those who see only where it was
	}
	o.trail.push(o.Cell, r.now)
	r.index.move(o, to)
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
}

// markChanged notes that those who see o must be told of it.
func (r *Room) markChanged(o *Object) {
	if n, c := len(r.Changes), (Change{o, o.Cell}); n == 0 || r.Changes[n-1] != c {
		r.Changes = append(r.Changes, c)
	}
}

// Object returns the object with an id, or nil.
func (r *Room) Object(id grid.ID) *Object { return r.objects[id] }

func (r *Room) creatureAt(c grid.Cell) *Object { return r.objects[r.board.Occupant(c)] }
