package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// doorTime is how long a door that was opened by hand stays so, after the last has left it.
const doorTime rules.Millis = 5000

// coverDoor has the board count a shut door as a wall.
func (r *Room) coverDoor(t *thing) {
	t.Object.Terrain = grid.Wall
	if t.on {
		t.Object.Terrain = grid.Doorway
	}
	r.board.Cover(t.home, t.Object.Terrain)
}

func (r *Room) swing(t *thing, open bool) {
	if !r.turn(t, open) {
		return
	}
	r.coverDoor(t)
	if t.Template == rules.Gate {
		r.noteMoved(t.home, "The "+t.Object.Name, open, "opens", "shuts")
	}
}

// updateDoor follows a door's signals. Only a gate opens by itself.
func (r *Room) updateDoor(t *thing) {
	if t.Template == rules.Gate && r.holds(nil, t.When) {
		r.swing(t, true)
	} else if t.on && !r.tryToShut(t) {
		r.keepAnEyeOn(t)
	}
}

func (r *Room) keepAnEyeOn(t *thing) {
	if !t.waiting {
		t.waiting, r.ajar = true, append(r.ajar, t)
	}
}

// tryToShut shuts a door if it is time and nothing stands in it. It reports whether there is no more to wait for.
func (r *Room) tryToShut(t *thing) (done bool) {
	occupied, allowed := r.board.Occupant(t.home) != 0, r.holds(nil, t.When)
	switch byHand := t.Template != rules.Gate; {
	case !t.on, !byHand && allowed, t.Key != "" && r.ID.IsFloor(): // one key does for a party
	case occupied:
		for _, part := range r.wholeDoor(t) {
			part.shutAt = r.now + doorTime
		}
		return false
	case byHand && allowed && r.now < t.shutAt:
		return false
	default:
		r.swing(t, false)
	}
	return true
}

// maxDoorCells open together. A longer row of doors is several.
const maxDoorCells = 16

// wholeDoor returns t, and the cells of its glyph that make one wide door with it.
func (r *Room) wholeDoor(t *thing) []*thing {
	parts := []*thing{t}
	for i := 0; i < len(parts) && len(parts) < maxDoorCells; i++ {
		for _, d := range grid.Dirs() {
			if next := r.things[parts[i].home.Step(d, 1)]; next != nil && next.Entry == t.Entry && !slices.Contains(parts, next) {
				parts = append(parts, next)
			}
		}
	}
	return parts
}

func (r *Room) useDoor(p *Player, t *thing) {
	missing, barred := r.unmet(p, t.Needs())
	switch {
	case t.on, barred && t.Hidden:
		return
	case barred:
		fresh := r.now >= p.repeatAt // and not a held key, for which a search each time would be too much
		r.narrate(p, r.explain("The "+t.Object.Name, missing))
		if fresh && r.shutIn(p, nil) {
			r.reply(p, "You seem to be shut in. /stuck gets you out.")
		}
		return
	case t.Hidden:
		r.narrate(p, "The wall gives way. A secret!")
	case t.Key != "":
		r.narrate(p, "The "+r.itemName(p, t.Key)+" opens the "+t.Object.Name+".")
	}
	for _, part := range r.wholeDoor(t) {
		part.shutAt = r.now + doorTime
		r.swing(part, true)
		r.keepAnEyeOn(part)
	}
}
