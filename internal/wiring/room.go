package wiring

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/cango/cango/grid"
)

// Kind is what a glyph puts on its cell.
type Kind uint8

// The kinds. Those from Door on have a state in a running room.
const (
	Terrain Kind = iota
	Start
	Monster
	NPC
	Item
	Portal
	OneOf
	Door
	Lever
	Plate
	Crate
	Chest
	Trap
	Sign
	Camp
)

// String returns the key by which a legend names the kind.
func (k Kind) String() string {
	return [...]string{"terrain", "start", "monster", "npc", "item", "portal", "one_of", "door", "lever", "plate", "crate", "chest", "trap", "sign", "camp"}[k]
}

// Fixed reports whether things of the kind stand in the way for good. They can be leapt over, and walked into.
func (k Kind) Fixed() bool { return k == NPC || k == Lever || k == Chest || k == Sign }

// Entry is what a glyph stands for. Each kind uses only some of the fields.
type Entry struct {
	Kind  Kind
	Glyph rune
	// Terrain is Void under a thing that takes the ground around it.
	Terrain grid.Terrain
	// Name is a door's or an NPC's, or the id of a monster or an item.
	Name string
	// When opens a door or a portal, arms a trap, or makes a monster appear.
	When Condition
	// Signal is what a lever, a plate or a glyph's dead monsters set.
	Signal string
	// Effects are a chest's. An NPC and a sign use only Says, and a portal only Portal and At.
	Effects

	// Stair is the kind of a portal that leads into the Depths, or further down, and so to no room.
	Stair string

	Level  int
	Patrol []grid.Cell

	Heals bool
	Sells []string
	Talk  string

	Key string
	// Hidden makes a shut door look like a wall, and Company says that a door, a portal or a chest is meant for two.
	Hidden, Company bool
	// For is how long a lever stays on, or 0. A trap strikes Every so often, after a Delay.
	For, Every, Delay time.Duration
	// Stays, ByCrate and Laden are a plate's. A laden one starts with a crate on it.
	Stays, ByCrate, Laden bool
	Damage                int
	Options               []*Entry
}

// Needs returns all that must hold for a player to pass a door or a portal: its condition, and its key.
func (e *Entry) Needs() Condition {
	if e.Key == "" {
		return e.When
	}
	return append(slices.Clip(e.When), Term{Subject: Has, Name: e.Key})
}

// Thing is an entry on a cell.
type Thing struct {
	Cell grid.Cell
	*Entry
}

// Talk is one step of a conversation.
type Talk struct {
	Says    []string
	Choices []*Choice
}

// Choice is an answer that a player may give.
type Choice struct {
	Say  string
	When Condition
	Effects
	// Goto names the Talk that follows, if any.
	Goto string
	// Company says that it is meant for two.
	Company bool
}

// Trigger is an [[on]]: effects for each player as a condition comes true for them.
type Trigger struct {
	When Condition
	Effects
}

// Room is the wiring of one map. It is only read once made.
type Room struct {
	Dark, Private, NoJump, NoTeleport bool
	// Rounds has a PvP room hold matches. Elites, if set, is the percent of monsters that are, whatever the rules say.
	Rounds bool
	Elites *int
	// Things is all that stands on the map, in reading order.
	Things   []Thing
	Talks    map[string]*Talk
	Triggers []*Trigger
}

// ReadingOrder compares cells by row, and then by column.
func ReadingOrder(a, b grid.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

var plain Entry

// At returns the entry of the thing on a cell, or an empty one.
func (r *Room) At(c grid.Cell) *Entry {
	if i, found := slices.BinarySearchFunc(r.Things, c, func(t Thing, c grid.Cell) int { return ReadingOrder(t.Cell, c) }); found {
		return r.Things[i].Entry
	}
	return &plain
}

// Possible yields every thing that may be there, and whether it is sure to be. An option of a one_of is not.
func (r *Room) Possible() iter.Seq2[Thing, bool] {
	return func(yield func(Thing, bool) bool) {
		for _, t := range r.Things {
			if t.Kind != OneOf && !yield(t, true) {
				return
			}
			for _, option := range t.Options {
				if !yield(Thing{t.Cell, option}, false) {
					return
				}
			}
		}
	}
}

// Choices returns those of a talk, and of all the talks that follow from it by choices that open allows.
func (r *Room) Choices(talk string, open func(*Choice) bool) (found []*Choice) {
	seen := map[string]bool{}
	for queue := []string{talk}; len(queue) > 0; queue = queue[1:] {
		if t := r.Talks[queue[0]]; t != nil && !seen[queue[0]] {
			seen[queue[0]] = true
			for _, c := range t.Choices {
				if open == nil || open(c) {
					found, queue = append(found, c), append(queue, c.Goto)
				}
			}
		}
	}
	return found
}

// Brings reports whether a thing can make a term hold.
func (r *Room) Brings(e *Entry, t Term) bool {
	switch {
	case t.Subject == Signal && t.Name == e.Signal:
		return !t.Not || e.Kind == Lever
	case t.Subject == Has && !t.Not && (e.Kind == Item && e.Name == t.Name || slices.Contains(e.Sells, t.Name)):
		return true
	case e.Talk != "":
		return slices.ContainsFunc(r.Choices(e.Talk, nil), func(c *Choice) bool { return c.Brings(t) })
	}
	return e.Brings(t)
}

// AllEffects yields those of every entry, choice and trigger, in no fixed order. A portal's lead somewhere too.
func (r *Room) AllEffects() iter.Seq[*Effects] {
	return func(yield func(*Effects) bool) {
		var last *Entry
		for t := range r.Possible() {
			if t.Entry != last && !yield(&t.Effects) {
				return
			}
			last = t.Entry
		}
		for _, talk := range r.Talks {
			for _, c := range talk.Choices {
				if !yield(&c.Effects) {
					return
				}
			}
		}
		for _, t := range r.Triggers {
			if !yield(&t.Effects) {
				return
			}
		}
	}
}

// Destinations returns the rooms to which portals and effects lead, in order.
func (r *Room) Destinations() (rooms []string) {
	for e := range r.AllEffects() {
		if e.Portal != "" {
			rooms = append(rooms, e.Portal)
		}
	}
	slices.Sort(rooms)
	return slices.Compact(rooms)
}

// Sources returns the signals that anything in the room can turn on.
func (r *Room) Sources() map[string]bool {
	set := map[string]bool{}
	for t := range r.Possible() {
		if t.Signal != "" {
			set[t.Signal] = true
		}
	}
	for e := range r.AllEffects() {
		for _, t := range e.Sets {
			if t.Subject == Signal && !t.Not {
				set[t.Name] = true
			}
		}
	}
	return set
}
