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
func (w *World) questHere(p *Player) *rules.Quest {
	if q := w.Story.next(&p.character); q != nil && q.Room == w.plan.Name {
		return q
	}
	return nil
}

func (w *World) did(p *Player, deed string) {
	if deed == "" {
		return
	}
	if q := w.questHere(p); q != nil && q.Do == deed {
		w.advance(p, q)
	}
}

func (w *World) slew(p *Player, kind string) {
	if q := w.questHere(p); q != nil && q.Kill == kind {
		w.advance(p, q)
	}
}

// advance counts one toward a quest, and pays for it when it is done.
func (w *World) advance(p *Player, q *rules.Quest) {
	c := &p.character
	w.earn(p)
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
	w.proclaim(p, text)
	w.pay(p, q.Gold)
	w.gainXP(p, q.XP)
	for _, item := range q.Items {
		w.give(p, item)
	}
}

// Goal returns what p should do next, and the nearest cell of this room to head for, if any.
func (w *World) Goal(p *Player) (text string, at grid.Cell, marked bool) {
	q := w.Story.next(&p.character)
	if q == nil {
		return w.Story.epilogue, at, false
	}
	if text = q.Goal; q.Count > 1 {
		text += fmt.Sprintf(" (%d/%d)", p.character.Tally, q.Count)
	}
	cells := w.goalCells(q)
	if len(cells) == 0 {
		return text, at, false
	}
	return text, slices.MinFunc(cells, func(a, b grid.Cell) int { return cmp.Compare(p.Cell.Distance(a), p.Cell.Distance(b)) }), true
}

func (w *World) goalCells(q *rules.Quest) (cells []grid.Cell) {
	if q.Room != w.plan.Name {
		return wayTo(w.Maps, w.plan, q.Room)
	}
	for _, m := range w.monsters {
		if m.den.Kind == q.Kill && m.State != rules.Dead {
			cells = append(cells, m.den.Cell)
		}
	}
	if len(cells) == 0 {
		return marks(w.plan, q)
	}
	return cells
}

// remark has p's sheet sent again when another monster has become the nearest that its quest asks for.
func (w *World) remark(p *Player) {
	if q := w.questHere(p); q != nil && q.Kill != "" {
		if _, at, _ := w.Goal(p); at != p.quarry {
			p.quarry = at
			w.earn(p)
		}
	}
}
