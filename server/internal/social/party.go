package social

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/store"
)

const (
	// An invitation stands for inviteLife, and a player keeps the newest maxInvites.
	inviteLife = 5 * time.Minute
	maxInvites = 8

	errNoParty = UserError("You have no party. /invite NAME starts one.")
)

type invitation struct {
	from  store.Member
	marks []string
	at    time.Time
}

func (p Presence) member() store.Member { return store.Member{ID: p.ID, Name: p.Name} }

func (p *Player) ownParty() store.Party {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.party
}

func (p *Player) invite(name string) error {
	if name == "" {
		return errUsage
	}
	me, party := p.Presence(), p.ownParty()
	invited, online := p.community.Seek(name)
	switch {
	case !online:
		return p.explainAbsence(name)
	case invited.ID == me.ID:
		return UserError("You are with yourself already.")
	case party.Has(invited.ID):
		return UserError(invited.Name + " is in your party already.")
	case len(party.Members) >= store.PartySize:
		return UserError(fmt.Sprintf("Your party is full: it holds %d.", store.PartySize))
	case p.muted():
		return nil
	}
	if err := p.take(repeatInvitations, invited.Name); err != nil {
		return err
	}
	if err := p.take(invitations, ""); err != nil {
		return err
	}
	p.community.World.Tell(Word{To: []string{invited.Name}, Invite: new(me.member()), By: me.Identity})
	p.Inform("You have invited " + invited.Name + ", who can type /accept.")
	return nil
}

func (p *Player) hearInvitation(from store.Member, marks []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shuns(marks) {
		return
	}
	p.invitations = slices.DeleteFunc(p.invitations, func(i invitation) bool { return i.from == from })
	p.invitations = append(p.invitations[max(len(p.invitations)-maxInvites+1, 0):], invitation{from, marks, time.Now()})
	p.Inform(from.Name + " invites you to a party. Type /accept to join, or /ignore " + from.Name + ".")
}

// takeInvitation returns the newest from a name, or from anyone if that is "".
func (p *Player) takeInvitation(name string) (from store.Member, found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, one := range slices.Backward(p.invitations) {
		key := names.Key(one.from.Name)
		if time.Since(one.at) < inviteLife && (name == "" || names.Key(name) == key) && !p.shuns(one.marks) {
			p.invitations = slices.Delete(p.invitations, i, i+1)
			return one.from, true
		}
	}
	return from, false
}

func (p *Player) accept(name string) error {
	host, invited := p.takeInvitation(name)
	if !invited {
		return UserError("There is no such invitation. /invite NAME sends one of your own.")
	}
	me, old := p.Presence(), p.ownParty()
	there, online := p.community.Seek(host.Name)
	switch {
	case !online || there.ID != host.ID:
		return UserError(host.Name + " has left the game.")
	case old.Has(host.ID):
		return UserError("You are in " + host.Name + "'s party already.")
	}
	if err := p.community.Store.JoinParty(p.ctx, host, me.member()); errors.Is(err, store.ErrPartyFull) {
		return UserError(host.Name + "'s party is full.")
	} else if err != nil {
		return err
	}
	party, err := p.community.Store.Party(p.ctx, me.ID)
	p.community.World.Tell(Word{To: slices.Concat(old.Names(), party.Names(), []string{me.Name, host.Name}), Changed: true})
	if there.Room != me.Room || !there.Cell.Within(me.Cell, nearby, nearby) {
		p.Inform("/join " + host.Name + " takes you to them.")
	}
	return err
}

// nearby is about how far a small window sees.
const nearby = 14

func (p *Player) leaveParty(string) error {
	party := p.ownParty()
	if party.ID == 0 {
		return errNoParty
	}
	return p.community.dismiss(p.ctx, party, p.Presence().ID)
}

func (c *Community) dismiss(ctx context.Context, party store.Party, member int64) error {
	err := c.Store.LeaveParty(ctx, member)
	c.World.Tell(Word{To: party.Names(), Changed: true}) // it may have worked all the same
	return err
}

func (p *Player) tellParty(text string) error {
	party := p.ownParty()
	switch {
	case text == "":
		return errUsage
	case party.ID == 0:
		return errNoParty
	}
	post := Post{Channel: proto.ChatChannel_CHAT_CHANNEL_PARTY, Party: party.ID, Text: text}
	for _, m := range party.Members {
		post.Members = append(post.Members, m.ID)
	}
	p.speak(post)
	return nil
}
