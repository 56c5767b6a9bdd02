package social

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// A connection may start so many runs at once, and one more in each interval. So may an address, or reconnecting would help.
const (
	playerRuns, playerRunInterval   = 5, 10 * time.Second
	addressRuns, addressRunInterval = 30, 2 * time.Second
)

const errTooManyRuns = UserError("The Depths are still settling from your last runs. Try again in a few seconds.")

// delve returns the command that starts a run.
func delve(daily bool) func(*Player, string) error {
	return func(p *Player, _ string) error {
		if _, following := p.friendsRun(daily); !following && !p.mayStart() {
			return errTooManyRuns
		}
		p.conn.Order(room.Order{Summons: &world.Summons{Room: world.FirstFloor(0, 0, daily)}})
		return nil
	}
}

func (p *Player) mayStart() bool {
	return p.starting.Tokens() >= 1 && (!p.community.Limited(p.addr) || p.community.runs.Has(p.addr))
}

// friendsRun returns the first floor that a member is on, if p has not been on that run.
func (p *Player) friendsRun(daily bool) (first world.RoomID, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.party.Members {
		if f := p.fellows[m.ID]; f != nil && f.Room.Floor.Depth == 1 && f.Room.Floor.Daily == daily && f.Room.Owner != p.character.Depths.LastRun {
			return f.Room, true
		}
	}
	return first, false
}

// followRun is /join, for a member who is in the Depths.
func (p *Player) followRun(friend Presence) error {
	if _, found := p.friendsRun(friend.Room.Floor.Daily); !found {
		return UserError(friend.Name + " is on " + p.community.Atlas().Title(friend.Room) + " of the Depths. A run can be joined only on its first floor, and only once.")
	}
	return delve(friend.Room.Floor.Daily)(p, "")
}

// StartRun returns the first floor of a member's run, or else of a new one, to which it calls the party. It never blocks.
func (p *Player) StartRun(daily bool) (world.RoomID, error) {
	if first, found := p.friendsRun(daily); found {
		return first, nil
	}
	if !p.mayStart() {
		p.community.Meter.Refuse("runs")
		return world.RoomID{}, errTooManyRuns
	}
	p.starting.Allow()
	p.community.runs.Take(p.addr)
	seed := uint64(rand.Uint32())
	if daily {
		seed = dayOf(time.Now())
	}
	first := world.FirstFloor(1+rand.Int64N(1<<53-1), seed, daily)
	if party := p.ownParty(); party.ID != 0 {
		me := p.Presence()
		others := slices.DeleteFunc(party.Names(), func(name string) bool { return name == me.Name })
		go func() {
			practice := daily && (p.key == "" || p.Untried() == 0)
			p.community.World.Tell(Word{To: others, Summons: &world.Summons{Room: first, By: me.Name, Ask: practice}, By: me.Identity})
		}()
	}
	return first, nil
}

func (p *Player) hearSummons(s *world.Summons, by Identity) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.shuns(by.marks(s.By)) {
		go p.conn.Order(room.Order{Summons: s}) // which may wait for the room
	}
}
