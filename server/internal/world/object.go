package world

import (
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

// VisibleTo reports whether p may know of o.
func (o *Object) VisibleTo(p *Player) bool { return o.owner == 0 || o.owner == p.character.ID }

// strideGrace keeps a walker Moving between steps that come a little unevenly.
const strideGrace = 100

// add puts o in the world. A creature's cell must be free.
func (w *World) add(o *Object) {
	if o.ID == 0 {
		o.ID = w.NextID()
	}
	if o.Template.Creature() {
		w.board.Place(o.ID, o.Cell)
	}
	w.objects[o.ID], o.OnBoard = o, true
	w.index.add(o)
	w.touch(o)
}

func (w *World) remove(o *Object) {
	w.board.Remove(o.ID, o.Cell)
	delete(w.objects, o.ID)
	o.OnBoard = false
	w.index.remove(o)
	w.touch(o)
}

// move is the only way for an object to change cells.
func (w *World) move(o *Object, to grid.Cell) bool {
	if o.Template.Creature() && !w.board.ApplyMove(o.Cell, to) {
		return false
	}
	if o.Cell.Distance(to) > 1 {
		w.touch(o) // for those who see only where it was
	}
	o.trail.push(o.Cell, w.now)
	w.index.move(o, to)
	w.touch(o)
	return true
}

// act sets what o is doing, and for how long.
func (w *World) act(o *Object, facing grid.Dir, state rules.State, span rules.Millis) {
	if state == rules.Moving {
		span += strideGrace
	}
	o.restAt = w.now + span
	if o.Facing != facing || o.State != state {
		o.Facing, o.State = facing, state
		w.touch(o)
	}
}

// rest returns o to Idle once its action is over.
func (w *World) rest(o *Object) {
	if o.State != rules.Dead && w.now >= o.restAt {
		w.act(o, o.Facing, rules.Idle, 0)
	}
}

// Change is an object that has changed, and a cell from which that could be seen.
type Change struct {
	Object *Object
	Cell   grid.Cell
}

// touch notes that those who see o must be told of it.
func (w *World) touch(o *Object) {
	if n, c := len(w.Changes), (Change{o, o.Cell}); n == 0 || w.Changes[n-1] != c {
		w.Changes = append(w.Changes, c)
	}
}

// Object returns the object with an id, or nil.
func (w *World) Object(id grid.ID) *Object { return w.objects[id] }

func (w *World) creatureAt(c grid.Cell) *Object { return w.objects[w.board.Occupant(c)] }
