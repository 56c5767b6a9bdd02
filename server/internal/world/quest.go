package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// deeds names the actions that a quest can ask for.
var deeds = [rules.Sell + 1]string{rules.Skill: "skill", rules.Teleport: "teleport", rules.Jump: "jump"}

// questHere returns p's quest if it is to be done in this room.
func (r *Room) questHere(p *Player) *rules.Quest {
	if q := r.Story.next(&p.character); q != nil && q.Room == r.Map.Name {
		return q
	}
	return nil
}

func (r *Room) countDeed(p *Player, deed string) {
	if deed == "" {
		return
	}
	if q := r.questHere(p); q != nil && q.Do == deed {
		r.advanceQuest(p, q)
	}
}

func (r *Room) countKill(p *Player, kind string) {
	if q := r.questHere(p); q != nil && q.Kill == kind {
		r.advanceQuest(p, q)
	}
}

// advanceQuest counts one toward a quest, and pays for it when it is done.
func (r *Room) advanceQuest(p *Player, q *rules.Quest) {
	c := &p.character
	r.earn(p)
	if c.Tally++; c.Tally < q.Count {
		return
	}
	c.Quests, c.Tally = append(slices.Clip(c.Quests), q.ID), 0
	text := "Goal reached"
	if q.XP > 0 {
		text += fmt.Sprintf(", +%d XP", q.XP)
	}
	if q.Gold > 0 {
		text += fmt.Sprintf(", +%d gold", q.Gold)
	}
	r.announce(p, text)
	r.pay(p, q.Gold)
	r.gainXP(p, q.XP)
	for _, item := range q.Items {
		r.give(p, item)
	}
}

// Goal returns what p should do next, and the nearest cell of this room to head for, if any.
func (r *Room) Goal(p *Player) (text string, at grid.Cell, marked bool) {
	q := r.Story.next(&p.character)
	if q == nil {
		return r.Story.epilogue, at, false
	}
	if text = q.Goal; q.Count > 1 {
		text += fmt.Sprintf(" (%d/%d)", p.character.Tally, q.Count)
	}
	cells := r.goalCells(q)
	if len(cells) == 0 {
		return text, at, false
	}
	return text, slices.MinFunc(cells, func(a, b grid.Cell) int { return cmp.Compare(p.Cell.Distance(a), p.Cell.Distance(b)) }), true
}

func (r *Room) goalCells(q *rules.Quest) (cells []grid.Cell) {
	if q.Room != r.Map.Name {
		return wayTo(r.Maps, r.Map, q.Room)
	}
	for _, m := range r.monsters {
		if m.den.Kind == q.Kill && m.State != rules.Dead {
			cells = append(cells, m.den.Cell)
		}
	}
	if len(cells) == 0 {
		return questCells(r.Map, q)
	}
	return cells
}

// refreshGoal has p's sheet sent again when another monster has become the nearest that its quest asks for.
func (r *Room) refreshGoal(p *Player) {
	if q := r.questHere(p); q != nil && q.Kill != "" {
		if _, at, _ := r.Goal(p); at != p.goalCell {
			p.goalCell = at
			r.resendSheet(p)
		}
	}
}
