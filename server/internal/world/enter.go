package world

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// ErrNoRoom is returned for a map with no free cell.
var ErrNoRoom = errors.New("there is no free cell on this map")

// Enter puts a character on the board, with its command clock at 0.
func (r *Room) Enter(c Character, carry Carry, at Place, now rules.Millis) (*Player, error) {
	r.now = now
	class := r.Rules.Classes[c.Class]
	if class == nil {
		return nil, errors.New("this server has no class " + c.Class)
	}
	p := &Player{character: c, protectedUntil: now + r.Rules.Player.Protection, enteredBy: at.Beside}
	if r.ID.IsFloor() {
		r.takeUpRun(p)
		c = p.character
	}
	if len(r.players) == 0 && !at.Within {
		r.resetAll()
		r.recall(p)
	}
	p.actedAt, p.clockLead = now, -now
	p.Object = Object{Template: rules.ClassTemplate(c.Class), Name: c.Name, player: p}
	if r.objects[carry.Object] == nil {
		p.ID = carry.Object
	}
	p.Cell, p.Facing = r.arrival(at, carry.Facing), cmp.Or(carry.Facing, grid.Down)
	r.unpack(p, carry)
	r.equip(p)
	for i, t := range r.wiring.Triggers {
		p.held[i] = at.Within && t.Portal == r.ID.Map // or the one that sent it here would do so for ever
	}
	p.HP = p.MaxHP
	if c.HP > 0 && !r.hasRounds() {
		p.HP = min(c.HP, p.MaxHP)
	}
	wanted := p.Cell
	if err := r.seat(p); err != nil {
		return nil, err
	}
	defer r.settle()
	if at.Placed {
		r.rescue(p)
	}
	r.passCamps(p)
	if at.Placed && !p.Leaving && (!r.board.Walkable(wanted) || !r.Free.Has(wanted)) {
		r.tell(p, "The ground has changed since you were last here, so you stand a little aside.")
	}
	if p.run != nil {
		r.joinRunners(p)
	} else if c.Run != nil {
		r.settleRun(p)
	}
	if c.Obituary != "" {
		r.narrate(p, c.Obituary)
		p.character.Obituary = ""
	}
	for _, g := range c.all() {
		if r.Rules.Items[g.Item] == nil {
			r.tell(p, unknownItem(g.Item))
		}
	}
	return p, nil
}

// equip gives p all that follows from the rules, the map and the story.
func (r *Room) equip(p *Player) {
	p.class = r.Rules.Classes[p.character.Class]
	r.entitle(p)
	r.refit(p)
	r.drawBoons(p)
	r.takeUpQuests(p)
	if len(p.held) != len(r.wiring.Triggers) {
		p.held, p.firedAt = make([]bool, len(r.wiring.Triggers)), make([]rules.Millis, len(r.wiring.Triggers))
	}
}

func (r *Room) entitle(p *Player) {
	p.Title = r.Rules.Run.Title(cmp.Or(p.home, &p.character).Depths.Best)
	if p.building {
		p.Title = rules.BuildingTitle
	}
}

// Return puts a player who was taken out back, as the same object, on its cell
// or the nearest free one. It may have come from an earlier version of the map.
func (r *Room) Return(p *Player, now rules.Millis) error {
	r.now = now
	r.equip(p)
	err := r.seat(p)
	if err == nil {
		r.rescue(p)
		r.settle()
	}
	return err
}

func (r *Room) seat(p *Player) error {
	cell, ok := r.spaceNear(p.Cell)
	if !ok {
		return ErrNoRoom
	}
	p.Cell, p.Body.Cell, p.ownCell, p.trail, p.threats = cell, cell, cell, nil, nil
	r.add(&p.Object)
	i, _ := slices.BinarySearchFunc(r.players, p.ID, func(q *Player, id grid.ID) int { return cmp.Compare(q.ID, id) })
	r.players, p.offer = slices.Insert(r.players, i, p), nil
	r.requestReview(p)
	return nil
}

// Leave takes a player off the board.
func (r *Room) Leave(p *Player) {
	r.remove(&p.Object)
	r.players = slices.DeleteFunc(r.players, func(q *Player) bool { return q == p })
	r.settle()
}
