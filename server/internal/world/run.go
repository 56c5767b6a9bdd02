package world

import (
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Run is a character's way down the Depths.
type Run struct {
	// Place is on its floor, whose Owner is the run's id.
	Place
	// Self is who plays it: only what has been earned on the way.
	Self Character
	// Boons holds the ids of those picked, and Offer of those to pick from next.
	Boons, Offer []string
	// Elapsed is the time spent on floors.
	Elapsed rules.Millis
	// Company names all who have played it, in order.
	Company []string
	// Counts is set for an account's first try at a daily run.
	Counts bool
	// Over is set once it has ended. Killer is then who ended it, if anyone did.
	Over   bool
	Killer string
}

// Depths is what a character has done there.
type Depths struct {
	// Best is the deepest that it has been on a run that is over.
	Best int
	// LastRun is the id of the last that it began, which it cannot begin again.
	LastRun int64
	// Daily is its last try that counted.
	Daily Try
}

// Try is how far a daily run has got.
type Try struct {
	// Day is as in 20261225.
	Day   uint64
	Run   int64
	Depth int
	// Time is how long it took to reach that depth.
	Time rules.Millis
	// Company names its players if there were several.
	Company string
}

// Next returns where c enters the game next.
func (c *Character) Next() Place {
	if c.Run != nil && !c.Run.Over {
		return c.Run.Place
	}
	return c.Place
}

// Playing returns the character whose level and gear count just now.
func (c *Character) Playing() *Character {
	if c.Run != nil && !c.Run.Over {
		return &c.Run.Self
	}
	return c
}

// NewRun returns a run on its first floor.
func NewRun(first RoomID, counts bool, tuning *rules.Rules) *Run {
	run := &Run{Place: Place{Room: first}, Counts: counts}
	for _, item := range tuning.Run.Items {
		run.Self.adjust(item, 1)
	}
	return run
}

// Run returns p's, to be looked at only, or nil.
func (p *Player) Run() *Run { return p.run }

// Boons returns the ids of p's.
func (p *Player) Boons() []string {
	if p.run == nil {
		return nil
	}
	return p.run.Boons
}

// takeUpRun puts aside the character of one who is entering a floor, for that of its run.
func (r *Room) takeUpRun(p *Player) {
	home := p.character
	p.home, p.run, p.character = &home, new(*home.Run), home.Run.Self
	c := &p.character
	c.ID, c.Name, c.Class, c.Revision, c.Mail = home.ID, home.Name, home.Class, home.Revision, home.Mail
	home.Depths.LastRun = r.ID.Owner
	if p.run.Room != r.ID { // its friends have gone on while it was away
		r.leaveFloor(p, r.ID)
	}
}

// homeWith returns the character that waits for p, with its run as self has it.
func (p *Player) homeWith(self Character) Character {
	home, run := *p.home, *p.run
	home.Revision, home.Mail, home.Run = self.Revision, self.Mail, &run
	run.Self, run.Cell, run.Placed = self, p.Cell, !p.Leaving // or leaving would be a short cut to the top of the floor
	run.Self.HP, run.Self.Mail = max(p.HP, 1), Mail{}         // 0 would be unhurt
	return home
}

// joinRunners has all on the floor know who has been on their run, and keep the same time.
func (r *Room) joinRunners(p *Player) {
	company, elapsed := p.run.Company, p.run.Elapsed
	for _, other := range r.players {
		for _, name := range append(slices.Clip(other.run.Company), other.Name) {
			company = with(company, name, true)
		}
		elapsed = max(elapsed, other.run.Elapsed)
	}
	for _, other := range r.players {
		other.run.Company, other.run.Elapsed = company, elapsed
		other.enterTry()
		r.earn(other)
	}
}

// enterTry brings p's place on the day's board up to date, but for its depth.
func (p *Player) enterTry() {
	try := &p.home.Depths.Daily
	if !p.run.Counts {
		return
	}
	if try.Run != p.run.Room.Owner {
		*try = Try{Day: p.run.Room.Floor.Seed, Run: p.run.Room.Owner, Depth: 1}
	}
	if len(p.run.Company) > 1 {
		try.Company = strings.Join(p.run.Company, ", ")
	}
}

// Summons calls a player into the Depths.
type Summons struct {
	// Room is a FirstFloor.
	Room RoomID
	// By names the friend who has started that run, or is "" if the player has asked.
	By string
	// Ask is set if that friend is only practising, which is no reason to spend a try that counts.
	Ask bool
}

// Summon sends p down, unless it is busy.
func (r *Room) Summon(p *Player, s Summons, now rules.Millis) {
	r.now = now
	command := runCommand(s.Room)
	switch {
	case p.run != nil && (s.Room.Owner == r.ID.Owner || p.Leaving || s.By != ""):
	case s.By != "" && (s.Ask || r.busy(p)):
		r.proclaim(p, s.By+" has gone below. "+command+" follows.")
	case s.By != "":
		r.reply(p, s.By+" leads the way down.")
		r.startRun(p, s.Room)
	case p.run != nil:
		r.reply(p, "You are on a run already. /giveup ends it.")
	case r.mayLeave(p, command):
		r.startRun(p, s.Room)
	}
}

func runCommand(floor RoomID) string {
	if floor.Floor.Daily {
		return "/daily"
	}
	return "/depths"
}

// busy reports whether p would lose something by being taken away, or has left the keyboard.
func (r *Room) busy(p *Player) bool {
	return p.State == rules.Dead || r.embroiled(p) || p.talking() || p.building || r.ID.Owner != 0 || r.hasRounds() || r.now >= p.actedAt+r.Rules.Company.Idle
}

// takeStair starts a run for one who has stepped onto a stair. A leap may land there by chance, and spend the day's try.
func (r *Room) takeStair(p *Player, from grid.Cell, first RoomID) {
	if from.Distance(p.Cell) > 1 {
		r.narrate(p, "To go down, step off the stair and on again, or type "+runCommand(first)+".")
		return
	}
	r.startRun(p, first)
}

// startRun has p leave for a first floor. It will come back where it is in the world's first room, and otherwise to its camp.
func (r *Room) startRun(p *Player, first RoomID) {
	p.character.Place = r.refuge(p)
	if r.Map.Name == r.Maps.First().Name {
		p.character.Place = Place{Room: r.ID, Cell: p.Cell, Placed: true}
	}
	r.send(p, Place{Room: first})
}

// climbOut ends the run of one who stands.
func (r *Room) climbOut(p *Player) {
	p.run.Over = true
	for _, friend := range r.friends(p) {
		r.narrate(friend, p.Name+" has climbed out.")
	}
	r.send(p, p.home.Place)
}
