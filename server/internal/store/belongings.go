package store

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/world"
)

// belongings is the stored form of what has no column of its own.
type belongings struct {
	Items   []stack      `json:"items,omitempty"`
	Weapon  string       `json:"weapon,omitempty"`
	Armour  string       `json:"armour,omitempty"`
	Charm   string       `json:"charm,omitempty"`
	Gear    []world.Gear `json:"gear,omitempty"`
	Talents []string     `json:"talents,omitempty"`
	Quests  []string     `json:"quests,omitempty"`
	// Tally is release 1's, for whichever quest was next. Tallies are by quest.
	Tally     int      `json:"tally,omitempty"`
	Tallies   []stack  `json:"tallies,omitempty"`
	Following string   `json:"following,omitempty"`
	Flags     []string `json:"flags,omitempty"`
	Done      []string `json:"done,omitempty"`
	Camp      *camp    `json:"camp,omitempty"`
	Obituary  string   `json:"obituary,omitempty"`
	Copy      int      `json:"copy,omitempty"`
	Run       *run     `json:"run,omitempty"`
	Depths    depths   `json:"depths,omitzero"`
}

type camp struct {
	Room string `json:"room"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
}

func pack(c *world.Character) belongings {
	b := belongings{Weapon: c.Weapon, Armour: c.Armour, Quests: c.Quests, Following: c.Following, Flags: c.Flags, Done: c.Done, Copy: c.Room.Copy}
	b.Charm, b.Gear, b.Talents, b.Obituary = c.Charm, c.Gear, c.Talents, c.Obituary
	for _, s := range c.Items {
		b.Items = append(b.Items, stack(s))
	}
	for _, s := range c.Tallies {
		b.Tallies = append(b.Tallies, stack(s))
	}
	b.Run, b.Depths = packRun(c.Run), depths{c.Depths.Best, c.Depths.LastRun, try(c.Depths.Daily)}
	if c.Camp.Placed {
		b.Camp = &camp{c.Camp.Room.Map, c.Camp.Cell.X, c.Camp.Cell.Y}
	}
	return b
}

func (b belongings) unpack(c *world.Character) {
	c.Weapon, c.Armour, c.Quests, c.Following, c.Flags, c.Done, c.Room.Copy = b.Weapon, b.Armour, b.Quests, b.Following, b.Flags, b.Done, b.Copy
	c.Charm, c.Gear, c.Talents, c.Obituary = b.Charm, b.Gear, b.Talents, b.Obituary
	for _, s := range b.Items {
		c.Items = append(c.Items, world.Stack(s))
	}
	for _, s := range b.Tallies {
		c.Tallies = append(c.Tallies, world.Stack(s))
	}
	c.Run, c.Depths = b.Run.unpack(), world.Depths{Best: b.Depths.Best, LastRun: b.Depths.LastRun, Daily: world.Try(b.Depths.Daily)}
	if b.Tally > 0 {
		c.Tallies = append(c.Tallies, world.Stack{Count: b.Tally})
	}
	if b.Camp != nil {
		c.Camp = world.Place{Room: world.RoomID{Map: b.Camp.Room}, Cell: grid.Cell{X: b.Camp.X, Y: b.Camp.Y}, Placed: true}
	}
}

type stack struct {
	Item  string `json:"item"`
	Count int    `json:"count"`
}
