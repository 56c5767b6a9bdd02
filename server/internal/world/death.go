package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// risingGrace is how long one who has been raised cannot be hurt, unless they act first.
const risingGrace = 1500

// lastLook is how long one who has died in the Depths sees the floor.
const lastLook = 2000

// Fall is a downed player's plight. Its state is Dead meanwhile, so it neither acts nor is hurt.
type Fall struct {
	// DiesAt is put off while it is being raised. That takes Raise, and ends at RaisedAt, or else that is 0.
	DiesAt, RaisedAt, Raise rules.Millis
}

// Fall returns that of a downed player, or nil.
func (o *Object) Fall() *Fall {
	if o.player == nil {
		return nil
	}
	return o.player.fall
}

// Downed reports whether p has fallen, and a friend can still raise it.
func (p *Player) Downed() bool { return p.fall != nil }

// Dead reports whether p is past that.
func (p *Player) Dead() bool { return p.State == rules.Dead && p.fall == nil }

// fell answers the blow that took p's last HP.
func (r *Room) fell(p *Player, killer *Object) {
	p.Body.Doing, p.KilledBy, p.threats, p.offer = rules.Dead, killer.Name, nil, nil
	p.Body.Spans = rules.Body{}.Spans
	r.resendSheet(p)
	friends := r.standingFriends(p)
	if len(friends) == 0 || r.Map.PvP {
		r.die(p)
		return
	}
	p.fall = &Fall{DiesAt: r.now + r.terms.downed, Raise: r.Rules.Company.Raise}
	r.reissue(&p.Object)
	r.tell(p, "You are down. A friend can raise you by standing beside you; /giveup stops waiting.")
	for _, friend := range friends {
		r.announce(friend, p.Name+" is down "+bearing(friend.Cell, p.Cell)+"!")
	}
}

func (r *Room) standingFriends(p *Player) []*Player {
	return slices.DeleteFunc(r.friends(p), func(friend *Player) bool { return friend.State == rules.Dead })
}

func (r *Room) updateFall(p *Player) {
	fall, friends := p.fall, r.standingFriends(p)
	i := slices.IndexFunc(friends, func(friend *Player) bool { return r.beside(friend.Cell, p.Cell) && !friend.Away && !friend.building })
	switch {
	case len(friends) == 0, i < 0 && r.now >= fall.DiesAt:
		r.die(p)
	case i < 0 && fall.RaisedAt != 0:
		fall.RaisedAt = 0
		r.reissue(&p.Object)
	case i < 0:
	case fall.RaisedAt == 0:
		fall.RaisedAt = r.now + fall.Raise
		r.reissue(&p.Object)
	case r.now >= fall.RaisedAt:
		r.raise(p, friends[i])
	default:
		fall.DiesAt += Tick
	}
}

func (r *Room) beside(a, b grid.Cell) bool { return a.Within(b, 1, 1) && r.board.InSight(a, b) }

func (r *Room) raise(p, by *Player) {
	r.rise(p)
	p.protectedUntil = r.now + risingGrace
	p.HP, p.fightUntil = max(rules.Scale(p.MaxHP, r.terms.raised), 1), r.now+r.Rules.Player.Fight
	r.show(&p.Object, rules.GlowEffect, 1)
	r.tell(p, by.Name+" hauls you to your feet.")
	r.tell(by, "You haul "+p.Name+" up.")
	r.earn(p)
}

func (r *Room) rise(p *Player) {
	p.fall, p.Body.Doing, p.KilledBy = nil, rules.Idle, ""
	r.act(&p.Object, p.Facing, rules.Idle, 0)
	r.reissue(&p.Object)
}

// GiveUp lets a downed player die, or one who stands end their run.
func (r *Room) GiveUp(p *Player, now rules.Millis) {
	r.now = now
	switch {
	case p.Downed():
		r.die(p)
	case p.run == nil:
		r.reply(p, "You are not down. There is hope yet.")
	case r.mayLeave(p, "/giveup"):
		r.climbOut(p)
	}
}

func (r *Room) die(p *Player) {
	for i := 0; i < len(r.players) && r.hasRounds(); i++ {
		r.resendSheet(r.players[i]) // for the score
	}
	p.fall, p.respawnAt = nil, r.now+r.Rules.Player.Respawn
	r.reissue(&p.Object)
	if p.run != nil {
		p.run.Over, p.run.Killer, p.respawnAt = true, p.KilledBy, min(p.respawnAt, r.now+lastLook)
		r.earn(p)
		return
	}
	cost := ""
	if lost := p.character.Gold * r.Rules.Player.DeathGoldPercent / 100; lost > 0 && !r.Map.PvP {
		r.pay(p, -lost)
		cost = fmt.Sprintf("You lost %d gold.", lost)
		r.tell(p, cost)
	}
	if p.Away {
		p.character.Obituary = strings.TrimSpace(fmt.Sprintf("You left in a fight in %s, and your body stayed behind: slain by %s. %s", r.Map.Title, p.KilledBy, cost))
	}
}
