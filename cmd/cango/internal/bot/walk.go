package bot

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// maxTries from one cell are a creature that keeps getting in the way, or a way that is barred only while it is in view.
const maxTries = 8

// walkTo takes the shortest way on foot, as far as is known, and thinks again at each step. It
// opens the doors that it can, goes through no portal but at its end, and strikes nothing. Its last
// step is taken whatever is there, so it talks to an NPC, pulls a lever and pushes a crate.
func (b *bot) walkTo(goal grid.Cell) (refused string, err error) {
	me, finder := b.Me, grid.NewFinder(b.Map.Grid)
	// barred holds the doors that have not opened, and what stands still, in case that goes out of view.
	barred := map[grid.Cell]bool{}
	for _, e := range b.Map.Exits {
		barred[e.Cell] = true
	}
	for tries := map[grid.Cell]int{}; me.Body.Cell != goal; {
		if err := b.ready(rules.Intent{Action: rules.Turn}); err != nil || b.Me != me {
			return "interrupted", err
		}
		from := me.Body.Cell
		tries[from]++
		next, found := b.nextStep(finder, goal, barred)
		if me.Body.Doing == rules.Dead {
			return rules.Deceased.String(), nil
		} else if !found || tries[from] > maxTries || b.Foe(b.CreatureAt(next)) {
			return rules.Blocked.String(), b.sync() // so that a script which tries again has news, and does not spin
		}
		door := b.DoorAt(next)
		refused, err := b.act(rules.Intent{Action: rules.Step, Dir: from.Toward(next)})
		opened := door != nil && !door.On && b.Me == me && b.Board().Walkable(next)
		if err != nil || next == goal && !opened {
			return refused, err
		}
		if refused != "" && door != nil && !door.On && !opened {
			barred[next] = true
		}
	}
	return "", nil
}

func (b *bot) nextStep(finder *grid.Finder, goal grid.Cell, barred map[grid.Cell]bool) (next grid.Cell, found bool) {
	byHand := map[grid.Cell]bool{}
	for _, o := range b.Objects() {
		switch {
		case o.Template == rules.Door || o.Template == rules.LockedDoor:
			byHand[o.Cell] = true
		case o.Template == rules.Gate || o.Template == rules.Patch:
			barred[o.Cell] = !o.Terrain.Walkable()
		case o.Template.Solid() && o.Template.Family() != rules.Player && o.Template.Family() != rules.Monster:
			barred[o.Cell] = true
		}
	}
	board, from := b.Board(), b.Me.Body.Cell
	if !board.Walkable(goal) && b.DoorAt(goal) == nil {
		return next, false
	}
	path, found := finder.Path(from, goal, func(c grid.Cell) bool { return !barred[c] && (board.CanGo(c) || byHand[c] && board.Occupant(c) == 0) }, 0)
	if !found {
		return next, false
	}
	return path[0], true
}
