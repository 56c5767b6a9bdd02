package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Character is all of a player that lasts from one visit to the next.
type Character struct {
	// ID is positive for a saved character, and negative for a guest's.
	ID          int64
	Name, Class string
	// Revision rises with each snapshot, to tell the newer of two.
	Revision int64

	XP, Gold int
	// HP of 0 means unhurt.
	HP int
	// The slices are replaced, never changed, so that snapshots can share them.
	Items []Stack
	// Weapon and Armour name items that are also in Items.
	Weapon, Armour string
	// Quests lists the ids of those done, and Tally counts toward the next.
	Quests []string
	Tally  int

	Room string
	// Copy counts from 0 among the copies of a crowded room.
	Copy int
	// Cell counts only if Placed. Otherwise the character arrives beside the
	// glyph Beside, or at the room's start.
	Cell   grid.Cell
	Placed bool
	Beside string
}

// Stack is some of one kind of item.
type Stack struct {
	Item  string
	Count int
}

// Traveller is a character on the way into a room, with what only matters
// within one visit.
type Traveller struct {
	Character
	// Object is the id that it had in the last room, or 0.
	Object grid.ID
	Facing grid.Dir
	// What is left of its last action and of its cooldowns.
	BusyWait, AttackWait, SkillWait, TeleportWait rules.Millis
}

// Snapshot returns p as it would enter the game next. clock is its command clock.
func (r *Room) Snapshot(p *Player, clock rules.Millis) Traveller {
	p.character.Revision++
	t := Traveller{
		Character: p.character, Object: p.ID, Facing: p.Facing,
		BusyWait: max(p.Body.BusyUntil-clock, 0), AttackWait: max(p.Body.AttackReady-clock, 0),
		SkillWait: max(p.Body.SkillReady-clock, 0), TeleportWait: max(p.Body.TeleportReady-clock, 0),
	}
	t.HP, t.Room, t.Cell, t.Placed, t.Beside = p.HP, r.Map.Name, p.Cell, true, ""
	if portal, ok := r.portals[p.Cell]; ok && p.Leaving {
		t.Room, t.Placed, t.Beside = portal.To, false, portal.At
	}
	if p.State == rules.Dead {
		t.Placed = false
		if !r.Map.PvP {
			t.Room = r.Maps.First().Name
		}
	}
	if t.Room != r.Map.Name {
		t.Copy = 0
	}
	return t
}

// Revision returns that of p's last snapshot.
func (p *Player) Revision() int64 { return p.character.Revision }

// scatterTries finds a free cell on all but the most crowded maps.
const scatterTries = 200

// arrival returns the cell that t would like to enter on.
func (r *Room) arrival(t Traveller) grid.Cell {
	if t.Placed {
		return t.Cell
	}
	if c, ok := r.Map.Find(t.Beside); ok && t.Beside != "" {
		beside := func(n grid.Cell) bool { return n != c && r.open(n) }
		// Straight on, if possible, so that a held key does not lead back in.
		if ahead := c.Step(t.Facing, 1); beside(ahead) {
			return ahead
		}
		if n, ok := r.finder.Nearest(c, r.board.Walkable, beside); ok {
			return n
		}
		return c
	}
	for i := 0; r.Map.Scatter && i < scatterTries; i++ {
		if c := (grid.Cell{X: r.Rand.IntN(r.board.Width()), Y: r.Rand.IntN(r.board.Height())}); r.open(c) {
			return c
		}
	}
	return r.Map.Start
}
