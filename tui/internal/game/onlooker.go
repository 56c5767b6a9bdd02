package game

import "github.com/cango/cango/internal/rules"

const (
	// ponderTime is how long MyPlayer stands still before an onlooker takes them to be looking at their offer.
	ponderTime rules.Millis = 700
	// glimpseTime is long enough to read the offer, whose box takes a third of the board.
	glimpseTime rules.Millis = 5000
)

// person returns some words about MyPlayer: the first for its own player, or else its name and the second.
func (p *play) person(own, named string) string {
	if p.onlooker {
		return p.Me.Name + named
	}
	return own
}

// glimpse is an onlooker's one look at a talent or a boon that waits to be picked.
type glimpse struct {
	offer uint32
	// until is 0 before the box has opened.
	until rules.Millis
}

// showPick opens the talent or the boon that waits, for a while, when MyPlayer first stands
// in peace with nobody to talk to. It returns when that may change.
func (p *play) showPick(talking bool) rules.Millis {
	offer := p.Me.Sheet.GetTalentOffer()
	if offer == nil || offer.GetId() != p.glimpse.offer {
		p.glimpse = glimpse{offer: offer.GetId()}
	}
	p.showsTalents = false
	if offer == nil || talking || p.Me.Sheet.GetFighting() || p.Me.Body.Doing == rules.Dead {
		return never
	}
	if p.glimpse.until == 0 {
		if wait := p.Me.Body.BusyUntil + ponderTime - p.Me.Clock(p.now); wait > 0 {
			return p.now + wait
		}
		p.glimpse.until = p.now + glimpseTime
	}
	if p.now >= p.glimpse.until {
		return never
	}
	p.showsTalents = true
	return p.glimpse.until
}

// pickRibbon is what is left of the box once an onlooker has had their look.
func (p *play) pickRibbon() ribbon {
	if p.glimpse.until == 0 || p.showsTalents {
		return ribbon{}
	}
	kind := p.Me.Sheet.GetTalentOffer().GetKind()
	return ribbon{text: p.Me.Name + " has a " + kind + " to pick", short: "A " + kind + " to pick", style: quietRibbon}
}
