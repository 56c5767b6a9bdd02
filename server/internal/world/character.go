package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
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
	// Gear holds the items that have perks.
	Gear []Gear
	// Weapon, Armour and Charm hold the ids of what is worn, which is also in Items or Gear.
	Weapon, Armour, Charm string
	// Talents holds the ids of the perks that have been picked.
	Talents []string
	// Quests lists the ids of those done, and Tallies counts toward others, by their ids.
	// One with no id is from release 1, and is for the next quest of its story.
	Quests  []string
	Tallies []Stack
	// Following is the line of quests that its goal follows.
	Following string
	// Flags holds the me.FLAGs that are set, and Done the chests opened and the effects that happen once. Both are sorted.
	Flags, Done []string
	// Camp is where it wakes, if that is Placed.
	Camp Place
	// Obituary says how it died after its player had left, until they have been told.
	Obituary string
	Mail     Mail `json:",omitzero"`
	// Run is the one that it is on, or has yet to be paid for. It is replaced, never changed.
	Run    *Run   `json:",omitempty"`
	Depths Depths `json:",omitzero"`

	// Place is where it enters the game next, once any run is over.
	Place
}

// Stack is some of one kind of item.
type Stack struct {
	Item  string
	Count int
}

func (c *Character) did(once string) bool {
	_, found := slices.BinarySearch(c.Done, once)
	return found
}

// is reports whether the subject of a term that is not a signal is so.
func (c *Character) is(t wiring.Term, tuning *rules.Rules) bool {
	switch t.Subject {
	case wiring.Flag:
		_, set := slices.BinarySearch(c.Flags, t.Name)
		return set
	case wiring.Has:
		return c.count(t.Name) > 0
	}
	return tuning.Level(c.XP) >= t.Level
}

// with returns a sorted set with or without a name.
func with(set []string, name string, in bool) []string {
	switch i, found := slices.BinarySearch(set, name); {
	case in && !found:
		return slices.Insert(slices.Clip(set), i, name)
	case found && !in:
		return slices.Concat(set[:i], set[i+1:])
	}
	return set
}

// Snapshot returns p's character as it should be saved now.
func (r *Room) Snapshot(p *Player) Character {
	p.character.Revision++
	c := p.character
	c.HP = p.HP
	if r.hasRounds() {
		c.HP = 0 // which is of another scale here
	}
	switch {
	case p.run != nil:
		return p.homeWith(c)
	case p.Leaving && p.Destination.Room.IsFloor(): // startRun has said where to come back to
	case p.Leaving:
		c.Place = p.Destination
	case p.State == rules.Dead:
		c.Place = r.respawnPlace(p)
	default:
		c.Place = Place{Room: r.ID, Cell: p.Cell, Placed: true, Beside: p.enteredBy}
	}
	return c
}

// Vitals is what a player's party is told of it.
type Vitals struct {
	Cell      grid.Cell
	HP, MaxHP int
	Downed    bool `json:",omitempty"`
}

// Vitals returns p's.
func (p *Player) Vitals() Vitals { return Vitals{p.Cell, p.HP, p.MaxHP, p.Downed()} }

// SkipTo has p's revisions go on from n, if that is higher.
func (p *Player) SkipTo(n int64) { p.character.Revision = max(p.character.Revision, n) }

// Revision returns that of p's last snapshot.
func (p *Player) Revision() int64 { return p.character.Revision }
