package social

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// This file has how friends get to each other.

func (p *Player) joinFriend(name string) error {
	party, me := p.ownParty(), p.Presence()
	if name == "" && len(party.Members) == 2 {
		name = party.Members[slices.IndexFunc(party.Members, func(m store.Member) bool { return m.ID != me.ID })].Name
	}
	if name == "" {
		return errUsage
	}
	friend, online := p.community.Seek(name)
	switch title := p.community.Atlas().Title(friend.Room); {
	case !online:
		return p.explainAbsence(name)
	case me.Room.IsFloor():
		return UserError("There are no short cuts in the Depths. b calls your friends, and /giveup ends your run.")
	case friend.Room.IsFloor() && party.Has(friend.ID):
		return p.followRun(friend)
	case party.Has(friend.ID) && friend.ID != me.ID:
		return p.meet(friend)
	case friend.Room == me.Room:
		return UserError("You are in the same room already.")
	case friend.Room.Owner != 0:
		return UserError(friend.Name + " is in " + title + ", which only their party can share. /invite " + friend.Name + " first.")
	case friend.Room.Map == me.Room.Map:
		p.Inform("Joining " + friend.Name + ".")
	default:
		p.Inform(friend.Name + " is in " + title + ". Walk there, and you will be in the same copy; or /invite them, and /join takes you.")
	}
	p.conn.Follow(friend.Name, friend.Room)
	return nil
}

func (p Presence) place() world.Place { return world.Place{Room: p.Room, Cell: p.Cell, Placed: true} }

func (p *Player) meet(friend Presence) error {
	p.mu.Lock()
	me, character := p.presence, p.character
	p.mu.Unlock()
	atlas := p.community.Atlas()
	switch to, found := world.Meeting(atlas.Maps, atlas.Rules, &character, me.place(), friend.place()); {
	case !found:
		return UserError(friend.Name + " is in " + atlas.Title(friend.Room) + ", beyond a door that you must open for yourself.")
	case to.Room == me.Room && to.Cell == me.Cell:
		return UserError("You are as near to " + friend.Name + " as any camp that you can get to.")
	default:
		p.conn.Order(room.Order{Meet: &to})
	}
	return nil
}

// call marks a spot for the party. A client names the cell, since the one that is known here may be half a second old.
func (p *Player) call(spot string) error {
	cell := p.Presence().Cell
	if spot != "" {
		var named grid.Cell
		if _, err := fmt.Sscanf(spot, "%d,%d", &named.X, &named.Y); err != nil || !named.Within(cell, nearby, nearby) {
			return errUsage
		}
		cell = named
	}
	if p.ownParty().ID == 0 {
		return errNoParty
	}
	if p.muted() {
		return nil
	}
	if err := p.take(calls, ""); err != nil {
		return err
	}
	p.reporting.Lock()
	defer p.reporting.Unlock()
	p.report(&cell)
	p.Inform("You call your party.")
	return nil
}
