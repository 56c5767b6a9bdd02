package social

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// A member reports this often even if nothing changes, and one who is silent for longer is taken to be gone with their node.
const reportInterval, longestSilence = 4 * time.Second, 15 * time.Second

// Word is something other than chat, on its way to the players that To names.
type Word struct {
	To     []string
	Invite *store.Member `json:",omitempty"`
	// Summons is to a run that a member has started.
	Summons *world.Summons `json:",omitempty"`
	// Report is for the moderators, whom To does not name.
	Report *store.Report `json:",omitempty"`
	// By is who sends one of those three.
	By   Identity    `json:",omitzero"`
	Move *world.Move `json:",omitempty"`
	// Changed says that their party may have. The store knows how.
	Changed bool `json:",omitempty"`
	// From is a member as they are now, with no Room once they have left the game. Call is where they call their friends to.
	From *Presence  `json:",omitempty"`
	Call *grid.Cell `json:",omitempty"`
}

// fellowship is what a player knows of their party. The player's mu guards it.
type fellowship struct {
	party store.Party
	// fellows holds those of the others who are online, by id.
	fellows     map[int64]*fellow
	invitations []invitation
	reportedAt  time.Time
	// stale is set while the party must be looked up again, and gone once the player has left the game.
	stale, gone bool
}

type fellow struct {
	Presence
	heardAt time.Time
	calls   uint32
	// call is where they last called from callRoom.
	call     grid.Cell
	callRoom world.RoomID
}

// Company is what travel must know of a player's party, and of who may watch.
type Company struct {
	// Party is its id, or 0.
	Party int64
	// Rooms are those that the other members are in.
	Rooms    []world.RoomID
	Audience room.Audience
	Building bool
}

// Company returns p's. It never blocks.
func (p *Player) Company() Company {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := Company{Party: p.party.ID, Building: p.presence.Building, Audience: room.Audience{Private: p.presence.Private, Ignored: p.ignored}}
	for _, m := range p.party.Members {
		if f := p.fellows[m.ID]; f != nil {
			c.Rooms = append(c.Rooms, f.Room)
		}
	}
	return c
}

// Hear passes a word to those on this server whom it is for. If their party has Changed, it waits for the store.
func (c *Community) Hear(w Word) {
	if w.Report != nil {
		for _, p := range c.players() {
			p.hearReport(*w.Report, w.By)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(w.To))) {
		switch p := c.player(name); {
		case p == nil:
		case w.Invite != nil:
			p.hearInvitation(*w.Invite, w.By.marks(w.Invite.Name))
		case w.Summons != nil:
			p.hearSummons(w.Summons, w.By)
		case w.Move != nil:
			go p.conn.Order(room.Order{Move: w.Move}) // which may wait for the room
		case w.Changed:
			p.regroup()
		case w.From != nil:
			p.hearFrom(*w.From, w.Call)
		}
	}
}

// FindParty looks up the party of the character that p is about to Enter as.
func (p *Player) FindParty(character int64) error {
	party, err := p.community.Store.Party(p.ctx, character)
	if err != nil {
		return err
	}
	fellows := map[int64]*fellow{}
	for _, m := range party.Members {
		if m.ID == character {
			continue
		}
		if there, online := p.community.Seek(m.Name); online && there.ID == m.ID {
			fellows[m.ID] = &fellow{Presence: there, heardAt: time.Now()}
		} else if m.ID < 0 { // a guest whose server stopped before it could strike them off
			if err := p.community.Store.LeaveParty(p.ctx, m.ID); err != nil {
				return err
			}
			return p.FindParty(character)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.party, p.fellows, p.stale = party, fellows, false
	return nil
}

// regroup takes up p's party as it is now, and says what has changed.
func (p *Player) regroup() {
	p.regrouping.Lock()
	defer p.regrouping.Unlock()
	me, old := p.Presence(), p.ownParty()
	if err := p.FindParty(me.ID); err != nil {
		p.DoubtParty()
		return
	}
	p.conn.Regroup()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.showParty()
	others := func(party store.Party, unless store.Party) (names []string) {
		for _, m := range party.Members {
			if m.ID != me.ID && !unless.Has(m.ID) {
				names = append(names, m.Name)
			}
		}
		return names
	}
	switch come, gone := others(p.party, old), others(old, p.party); {
	case p.party.ID == 0 && old.ID != 0:
		p.Inform("You are no longer in a party with " + strings.Join(gone, ", ") + ".")
	case p.party.ID != old.ID:
		p.Inform("You are in a party with " + strings.Join(others(p.party, store.Party{}), ", ") + ". /p talks to it, and b calls it.")
	case come != nil:
		p.Inform(strings.Join(come, ", ") + " has joined the party.")
	case gone != nil:
		p.Inform(strings.Join(gone, ", ") + " has left the party.")
	}
}

// DoubtParty has p's party looked up again soon, as when word of a change may have been missed.
func (p *Player) DoubtParty() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stale = p.nameKey != ""
}

// Pulse does what time does to a party. It is to be called every second or so, and never blocks.
func (p *Player) Pulse() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stale {
		p.stale = false
		go p.regroup()
	}
	if p.party.ID != 0 && time.Since(p.reportedAt) > reportInterval {
		p.reportSoon()
	}
	for id, f := range p.fellows {
		if time.Since(f.heardAt) > longestSilence {
			delete(p.fellows, id)
			p.showParty()
		}
	}
}

// reportSoon has the party told how p stands, without waiting for that. The caller holds mu.
func (p *Player) reportSoon() {
	p.reportedAt = time.Now()
	if p.unreported.Add(1) == 1 {
		go func() {
			p.reporting.Lock()
			defer p.reporting.Unlock()
			p.unreported.Store(0)
			p.report(nil)
		}()
	}
}

func (p *Player) report(call *grid.Cell) {
	p.mu.Lock()
	me, party, gone := p.presence, p.party, p.gone
	p.mu.Unlock()
	switch {
	case gone && me.ID < 0:
		_ = p.community.dismiss(context.WithoutCancel(p.ctx), party, me.ID) // or else FindParty does
		return
	case gone && p.community.player(me.Name) != nil:
		return // a newer connection has the character
	case gone:
		me.Room = world.RoomID{}
	}
	p.community.World.Tell(Word{To: party.Names(), From: &me, Call: call})
}

func (p *Player) hearFrom(other Presence, call *grid.Cell) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f, title := p.fellows[other.ID], p.community.Atlas().Title(other.Room)
	switch online := other.Room != (world.RoomID{}); {
	case other.ID == p.presence.ID || !p.party.Has(other.ID), !online && f == nil:
		return
	case !online:
		delete(p.fellows, other.ID)
		p.Inform(other.Name + " has left the game, and is still in your party.")
		p.showParty()
		return
	case f == nil:
		f = new(fellow)
		p.fellows[other.ID] = f
		p.Inform(other.Name + " has arrived, in " + title + ".")
	case other.Room != f.Room && other.Room == p.presence.Room:
		p.Inform(other.Name + " arrives.")
	}
	changed := f.Presence != other
	f.Presence, f.heardAt = other, time.Now()
	if call != nil && !p.shuns(other.marks(other.Name)) {
		f.calls, f.call, f.callRoom, changed = f.calls+1, *call, other.Room, true
		if other.Room == p.presence.Room {
			p.Inform(other.Name + " calls: over here!")
		} else {
			p.Inform(other.Name + " calls from " + title + ". /join " + other.Name + " takes you there.")
		}
	}
	if changed {
		p.showParty()
	}
}

// showParty sends the client the other members. The caller holds mu.
func (p *Player) showParty() {
	shown := new(proto.S_Party)
	for _, m := range p.party.Members {
		if m.ID != p.presence.ID {
			shown.Members = append(shown.Members, p.describe(m))
		}
	}
	p.conn.Chat(&proto.S_Chat{Party: shown})
}

func (p *Player) describe(m store.Member) *proto.PartyMember {
	shown, f := &proto.PartyMember{Name: m.Name, Place: uint32(m.Place)}, p.fellows[m.ID]
	if f == nil {
		return shown
	}
	shown.Online, shown.Level, shown.Hp, shown.MaxHp, shown.Downed = true, int32(f.Level), int32(f.HP), int32(f.MaxHP), f.Downed
	shown.Room, shown.RoomTitle, shown.Calls = f.Room.Map, p.community.Atlas().Title(f.Room), f.calls
	if f.Room == p.presence.Room {
		shown.Cell = wire.EncodeCell(f.Cell)
	}
	if f.callRoom == p.presence.Room {
		shown.Call = wire.EncodeCell(f.call)
	}
	return shown
}
