package world

import (
	"slices"

	"github.com/cango/cango/internal/rules"
)

// Unstick starts a private room afresh, or else has p leave for its camp, or tells it why not.
func (r *Room) Unstick(p *Player, now rules.Millis) {
	r.now = now
	switch afresh := r.ID.Owner != 0 && !p.restarted; {
	case !r.mayLeave(p, "/stuck"):
		return
	case afresh && slices.ContainsFunc(r.players, r.embroiled):
		r.reply(p, "A friend is in a fight here. /stuck works once that is over.")
	case afresh:
		r.restart(p)
	case p.run != nil:
		r.climbOut(p)
	case r.ID.Owner != 0 && r.refuge(p).Room == r.ID: // a camp in here is no way out
		r.SendToStart(p)
	default:
		r.sendToRefuge(p)
	}
	if p.Leaving {
		r.reply(p, "You find your way back to "+r.titleOf(p.Destination.Room.Map)+".")
	}
}

// mayLeave reports whether a command that takes p away would be no escape, and tells it if not.
func (r *Room) mayLeave(p *Player, command string) bool {
	switch {
	case p.Dead():
		r.reply(p, "The dead are not stuck, only waiting.")
	case r.embroiled(p):
		r.reply(p, "You are in a fight. "+command+" works once it has been over for a few seconds.")
	default:
		return true
	}
	return false
}

func (r *Room) embroiled(p *Player) bool { return p.Fighting(r.now) || r.hunted(p) }

// restart puts a private room, and all who are in it, back as they were when they came in.
func (r *Room) restart(by *Player) {
	players := slices.Clone(r.players)
	for _, p := range players {
		r.Leave(p)
	}
	r.resetAll()
	r.recall(by)
	for _, p := range players {
		if p.run != nil {
			p.run.Elapsed += r.Rules.Run.Stuck
			r.earn(p)
		}
		p.Cell, p.restarted, p.narrated = r.arrival(Place{Beside: p.enteredBy}, p.Facing), p == by, ""
		p.Warps++
		if err := r.seat(p); err != nil {
			panic(err) // it has just left a cell
		}
		if p != by && p.run != nil {
			r.narrate(p, by.Name+" takes you all back to the top of the floor, "+r.Rules.Run.Stuck.Clock()+" later.")
		} else if p != by {
			r.narrate(p, by.Name+" starts the room afresh.")
		}
	}
	if by.run != nil {
		r.narrate(by, "You are back at the top of the floor, "+r.Rules.Run.Stuck.Clock()+" later. To end the run, use /stuck again before you move.")
	} else {
		r.narrate(by, "All is as you found it. To leave instead, use /stuck again before you move.")
	}
	r.settle()
}

// rescue sends p to its camp, or the top of its floor, if doors have shut it in since it was last here.
func (r *Room) rescue(p *Player) {
	switch {
	case !r.shutIn(p, nil):
	case p.run != nil:
		r.send(p, Place{Room: r.ID, Within: true})
	default:
		r.sendToRefuge(p)
	}
}

// hunted reports whether a monster is after p, and has a way to strike.
func (r *Room) hunted(p *Player) bool {
	return slices.ContainsFunc(r.monsters, func(m *monster) bool {
		return m.mood == chasing && m.target == p && m.State != rules.Dead && (!m.cutOff || m.Windup != nil)
	})
}
