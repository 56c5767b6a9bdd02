package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Talk is what an NPC or a sign says to one player, and the ids of the items that it sells.
type Talk struct {
	NPC          grid.ID
	Lines, Sells []string
	// Again is the command that starts another, at the end of a run.
	Again string
}

// Offer is a question that waits for one player's answer. It is replaced, never changed.
type Offer struct {
	// ID tells it from the player's last.
	ID      uint32
	From    *Object
	Lines   []string
	Choices []*wiring.Choice
}

// Offer returns the one that is open, or nil.
func (p *Player) Offer() *Offer { return p.offer }

// greet has the NPC or the sign on c, if there is one, speak to p, who has walked into it or else swung at it.
func (r *Room) greet(p *Player, c grid.Cell, walked bool) {
	o := r.creatureAt(c)
	if o != nil && o.Template == rules.Sign {
		r.speak(p, o, o.thing.Says, nil)
	}
	if o == nil || o.npc == nil {
		return
	}
	if o.npc.Heals && p.HP < p.MaxHP {
		r.treat(p, o)
	}
	lines := o.npc.Says
	if talk := r.wiring.Talks[o.npc.Talk]; talk != nil {
		lines = slices.Concat(lines, talk.Says)
	}
	said := r.countTalk(p, o.Name)
	if len(said) > 0 {
		lines = said
	}
	for _, friend := range r.companions(p, o) {
		for _, line := range r.countTalk(friend, o.Name) {
			r.narrate(friend, o.Name+": "+line)
		}
	}
	choices := r.choices(p, o.npc.Talk)
	if walked && o.npc.Heals && len(o.npc.Sells)+len(said) == 0 {
		choices = append(choices, r.retraining(p, len(choices))...)
	}
	r.speak(p, o, lines, choices)
}

func (r *Room) treat(p *Player, healer *Object) {
	if p.has(healed, healer.Cell) {
		r.narrate(p, healer.Name+" has done all that can be done for you.")
		return
	}
	r.once(p, spot(healed, healer.Cell))
	r.heal(&p.Object, p.MaxHP)
	r.show(&p.Object, rules.GlowEffect, 1)
	r.tell(p, healer.Name+" heals you.")
}

// speak says some lines, and offers some choices, if there are any.
func (r *Room) speak(p *Player, from *Object, lines []string, choices []*wiring.Choice) {
	said := &Talk{NPC: from.ID, Lines: lines}
	if from.npc != nil {
		said.Sells = from.npc.Sells
	}
	r.Events = append(r.Events, Event{Kind: Spoken, Object: p.ID, Talk: said})
	r.withdraw(p)
	p.speaker = from
	if choices != nil {
		p.offers++
		p.offer = &Offer{ID: p.offers, From: from, Lines: lines, Choices: choices}
		r.resendSheet(p)
	}
}

// choices returns those of a talk that p may give.
func (r *Room) choices(p *Player, talk string) (choices []*wiring.Choice) {
	for _, c := range cmp.Or(r.wiring.Talks[talk], new(wiring.Talk)).Choices {
		if len(choices) < rules.MaxOptions && r.offered(p, c) {
			choices = append(choices, c)
		}
	}
	return choices
}

func (r *Room) offered(p *Player, c *wiring.Choice) bool {
	return r.holds(p, c.When) && !p.character.did(c.Once)
}

func (r *Room) withdraw(p *Player) {
	if p.offer != nil {
		p.offer = nil
		r.resendSheet(p)
	}
}

// talking reports whether p still stands by whoever last spoke to it, and so may be reading or shopping.
func (p *Player) talking() bool { return p.speaker != nil && p.Cell.Within(p.speaker.Cell, 1, 1) }

// walkAway ends the talk that p has left.
func (r *Room) walkAway(p *Player) {
	if !p.talking() {
		p.speaker = nil
		r.withdraw(p)
	}
}

// Choose answers p's offer with an option, from 1. id is that of the offer, or 0 for whichever is open.
func (r *Room) Choose(p *Player, id uint32, option int, now rules.Millis) {
	r.now, p.narrated = now, "" // no held key repeats this, so it always has an answer
	pick := r.Pick(p)
	forPick := pick.Perks != nil && (id == pick.ID || id == 0 && p.offer == nil)
	switch offer := p.offer; {
	case forPick && option >= 1 && option <= len(pick.Perks):
		r.takePerk(p, pick, pick.Perks[option-1])
	case forPick:
		r.reply(p, fmt.Sprintf("Choose a number from 1 to %d.", len(pick.Perks)))
	case id != 0 && (offer == nil || id != offer.ID): // a key pressed twice
	case offer == nil:
		r.narrate(p, "Nobody has asked you anything.")
	case option < 1 || option > len(offer.Choices):
		r.narrate(p, fmt.Sprintf("Choose a number from 1 to %d.", len(offer.Choices)))
	default:
		r.answer(p, offer.From, offer.Choices[option-1])
		r.settle()
	}
}

func (r *Room) answer(p *Player, npc *Object, c *wiring.Choice) {
	if !r.offered(p, c) {
		r.narrate(p, "It is too late for that.")
		r.withdraw(p) // or it would go on showing what cannot be said
		return
	}
	if obstacle := r.obstacle(p, &c.Effects); obstacle != "" {
		r.narrate(p, obstacle)
		return
	}
	r.reward(p, &c.Effects)
	r.keepReceipt(p, &c.Effects)
	r.settle() // so that the next choices go by what this one has set
	lines := c.Says
	if next := r.wiring.Talks[c.Goto]; next != nil {
		lines = slices.Concat(lines, next.Says)
	}
	r.speak(p, npc, lines, r.choices(p, c.Goto))
}
