package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// ErrNoRoom is returned for a map with no free cell.
var ErrNoRoom = errors.New("there is no free cell on this map")

// Player is a character in a room.
type Player struct {
	Object
	Body rules.Body
	Kit  rules.Kit
	// KilledBy names the killer while the player is dead.
	KilledBy string
	// Leaving is set when it has stepped into a portal or is due to respawn.
	// The owner then takes it out, and sends its Snapshot on.
	Leaving bool
	// Earned rises whenever its Sheet changes.
	Earned uint32

	// The owner sets these: how far the client sees, and its round trip.
	ViewX, ViewY int
	RoundTrip    rules.Millis

	character      Character
	class          *rules.Class
	threats        []threat
	protectedUntil rules.Millis
	fightUntil     rules.Millis
	respawnAt      rules.Millis
	// quarry is the cell that its goal was last marked on.
	quarry   grid.Cell
	potionAt rules.Millis
}

// wakeMargin is how far beyond a viewport monsters stay awake, so that none is seen asleep.
const wakeMargin = 4

// Enter puts a traveller on the board, with its command clock at 0.
func (w *World) Enter(t Traveller, now rules.Millis) (*Player, error) {
	w.now = now
	class := w.Rules.Classes[t.Class]
	if class == nil {
		return nil, errors.New("this server has no class " + t.Class)
	}
	p := &Player{character: t.Character, class: class, Kit: w.Rules.Kit(class), protectedUntil: now + w.Rules.Player.Protection}
	p.Object = Object{Template: rules.ClassTemplate(t.Class), Name: t.Name, Step: p.Kit.Step, player: p}
	if w.objects[t.Object] == nil {
		p.ID = t.Object
	}
	p.Cell, p.Facing = w.arrival(t), cmp.Or(t.Facing, grid.Down)
	p.Body = rules.Body{
		Facing: p.Facing, BusyUntil: t.BusyWait,
		AttackReady: t.AttackWait, SkillReady: t.SkillWait, TeleportReady: t.TeleportWait,
	}
	w.measure(p)
	if p.HP = p.MaxHP; t.HP > 0 {
		p.HP = min(t.HP, p.MaxHP)
	}
	wanted := p.Cell
	if err := w.Return(p, now); err != nil {
		return nil, err
	}
	if t.Placed && !w.board.Walkable(wanted) {
		w.tell(p, "The ground has changed since you were last here, so you stand a little aside.")
	}
	for _, s := range t.Items {
		if w.Rules.Items[s.Item] == nil {
			w.tell(p, "This world no longer knows your "+s.Item+". It is kept for you, in case it returns.")
		}
	}
	return p, nil
}

// Return puts a player who was taken out back, as the same object, on its cell
// or the nearest free one. It may have come from an earlier version of the map.
func (w *World) Return(p *Player, now rules.Millis) error {
	w.now = now
	cell, ok := w.nearestOpen(p.Cell)
	if !ok {
		return ErrNoRoom
	}
	p.Cell, p.Body.Cell, p.trail, p.threats = cell, cell, trail{}, nil
	w.add(&p.Object)
	i, _ := slices.BinarySearchFunc(w.players, p.ID, func(q *Player, id grid.ID) int { return cmp.Compare(q.ID, id) })
	w.players = slices.Insert(w.players, i, p)
	return nil
}

// Leave takes a player off the board.
func (w *World) Leave(p *Player) {
	w.remove(&p.Object)
	w.players = slices.DeleteFunc(w.players, func(q *Player) bool { return q == p })
}

// Fighting reports whether p has lately dealt or taken a blow.
func (p *Player) Fighting(now rules.Millis) bool { return now < p.fightUntil || len(p.threats) > 0 }

// Command carries out a player's command, and says why not if it did nothing.
func (w *World) Command(p *Player, cmd rules.Command, now rules.Millis) rules.Refusal {
	w.now = now
	w.landThreats(p, cmd.Seen)
	body, refusal := p.Kit.Apply(p.Body, cmd, w.board)
	if refusal == rules.Done && cmd.Action.Handles() {
		return w.handle(p, cmd.Intent)
	}
	if body == p.Body {
		return refusal
	}
	p.Body, p.protectedUntil = body, 0
	if refusal == rules.Done && cmd.Action == rules.Teleport {
		p.Facing = body.Facing
		w.showPredicted(&p.Object, rules.TeleportEffect, p.Cell.Distance(body.Cell))
	}
	w.act(&p.Object, body.Facing, body.Doing, body.BusyUntil-cmd.Clock)
	if cmd.Action == rules.Attack || cmd.Action == rules.Step && refusal == rules.Blocked {
		w.greet(p)
	}
	if refusal != rules.Done {
		return refusal
	}
	w.did(p, deeds[cmd.Action])
	switch cmd.Action {
	case rules.Step, rules.Jump:
		w.arrive(p)
	case rules.Teleport:
		w.arrive(p)
		p.trail = trail{}
		p.Warps++
	case rules.Attack:
		w.attack(p, &p.class.Attack, cmd)
	case rules.Skill:
		w.attack(p, &p.class.Skill, cmd)
	}
	return rules.Done
}

// arrive brings p to the cell that its body has reached.
func (w *World) arrive(p *Player) {
	w.move(&p.Object, p.Body.Cell)
	p.dodge()
	w.pickUp(p)
	if portal, ok := w.portals[p.Cell]; ok {
		if p.Leaving = w.Maps.Map(portal.To) != nil; !p.Leaving {
			w.tell(p, "This portal leads to "+portal.To+", which is not part of this world.")
		}
	}
}

func (w *World) updatePlayer(p *Player) {
	w.index.around(p.Cell, p.ViewX+wakeMargin, p.ViewY+wakeMargin, func(b *block) { b.awakeUntil = w.now + Tick })
	w.rest(&p.Object)
	w.landThreats(p, 0)
	if w.now%1000 == 0 {
		w.remark(p)
	}
	switch {
	case p.State == rules.Dead:
		p.Leaving = w.now >= p.respawnAt
	case w.now%1000 == 0 && !p.Fighting(w.now):
		w.heal(&p.Object, (p.MaxHP*w.Rules.Player.RegenPercent+99)/100)
	}
}

func (w *World) killPlayer(p *Player, killer *Object) {
	p.Body.Doing, p.KilledBy, p.threats = rules.Dead, killer.Name, nil
	p.respawnAt = w.now + w.Rules.Player.Respawn
	if lost := p.character.Gold * w.Rules.Player.DeathGoldPercent / 100; lost > 0 && !w.plan.PvP {
		w.pay(p, -lost)
		w.tell(p, fmt.Sprintf("You lost %d gold.", lost))
	}
}
