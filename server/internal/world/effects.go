package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// shortfall says what p lacks to pay for some effects, or returns "".
func (r *Room) shortfall(p *Player, e *wiring.Effects) string {
	for _, item := range e.Takes {
		if wanted := occurrences(e.Takes, item); p.character.count(item) < wanted && wanted > 1 {
			return fmt.Sprintf("That takes %d of the %s, and you have %d.", wanted, r.itemName(p, item), p.character.count(item))
		} else if p.character.count(item) < wanted {
			return "That takes the " + r.itemName(p, item) + ", which you do not have."
		}
	}
	if short := -e.Gold - p.character.Gold; short > 0 {
		return fmt.Sprintf("You need %d more gold.", short)
	}
	return ""
}

// obstacle says why some effects cannot happen whole, or returns "".
func (r *Room) obstacle(p *Player, e *wiring.Effects) string {
	for _, item := range e.Gives {
		if occurrences(e.Gives, item)-occurrences(e.Takes, item) > r.space(p, Gear{Item: item}) {
			return "You cannot carry any more of the " + r.itemName(p, item) + "."
		}
	}
	return r.shortfall(p, e)
}

func occurrences(list []string, item string) (n int) {
	for _, each := range list {
		if each == item {
			n++
		}
	}
	return n
}

func (r *Room) itemName(p *Player, item string) string {
	if kind := r.Rules.Items[item]; kind != nil {
		return kind.NameFor(p.character.Class)
	}
	return item
}

// happen carries out effects that have no obstacle. Their words are the caller's to pass on.
func (r *Room) happen(p *Player, e *wiring.Effects) {
	c := &p.character
	for _, item := range e.Takes {
		if r.Rules.ItemTemplate(item) != rules.Key {
			c.giveUp(item)
			r.refit(p)
			r.tell(p, "-1 "+r.itemName(p, item))
		}
	}
	r.pay(p, e.Gold)
	r.gainXP(p, e.XP)
	for _, item := range e.Gives {
		r.give(p, item)
	}
	for _, t := range e.Sets {
		if t.Subject == wiring.Flag {
			c.Flags = with(c.Flags, t.Name, !t.Not)
		} else {
			r.latch(r.signal(t.Name), !t.Not)
			r.noteActor(p)
		}
	}
	if e.Forgets {
		r.forget(p)
	}
	if e.Once != "" {
		c.Done = with(c.Done, e.Once, true)
	}
	if e.Portal != "" {
		r.goThrough(p, e)
	}
}

// reward is happen, with a line for the gold and the experience.
func (r *Room) reward(p *Player, e *wiring.Effects) {
	if amounts := amounts(e); amounts != nil {
		r.tell(p, strings.Join(amounts, ", "))
	}
	r.happen(p, e)
}

func amounts(e *wiring.Effects) (parts []string) {
	if e.XP > 0 {
		parts = append(parts, fmt.Sprintf("+%d XP", e.XP))
	}
	if e.Gold != 0 {
		parts = append(parts, fmt.Sprintf("%+d gold", e.Gold))
	}
	return parts
}

func (r *Room) narrateAll(p *Player, lines []string) {
	for _, line := range lines {
		r.narrate(p, line)
	}
}

// runTriggers lets each [[on]] happen whose condition has come true for p. One that
// feeds itself happens once in a tick.
func (r *Room) runTriggers(p *Player) {
	for i, t := range r.wiring.Triggers {
		switch {
		case !r.holds(p, t.When):
			p.held[i] = false
		case p.held[i] || p.Leaving || p.character.did(t.Once) || r.obstacle(p, &t.Effects) != "":
		case p.firedAt[i] == r.now/Tick+1:
			if !slices.Contains(r.overdue, p) {
				r.overdue = append(r.overdue, p)
			}
		default:
			p.held[i], p.firedAt[i] = true, r.now/Tick+1
			r.narrateAll(p, t.Says)
			r.reward(p, &t.Effects)
		}
	}
}
