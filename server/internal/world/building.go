package world

import (
	"slices"

	"github.com/cango/cango/internal/rules"
)

// WhyNotBuild says why it would be an escape for p to start building, or returns "".
func (r *Room) WhyNotBuild(p *Player, now rules.Millis) string {
	r.now = now
	switch {
	case p.run != nil:
		return "Nobody builds in the Depths. /giveup ends your run."
	case r.hasRounds() && len(r.contenders()) > 1:
		return "You are in a match. Leave this room first."
	case p.Dead():
		return "The dead build nothing. Wait until you are on your feet."
	case r.embroiled(p):
		return "You are in a fight. /edit works once it has been over for a few seconds."
	}
	return ""
}

// SetBuilding takes p out of the game where it stands, or brings it back as safe as a newcomer.
func (r *Room) SetBuilding(p *Player, building bool, now rules.Millis) {
	if p.building == building {
		return
	}
	r.now = now
	p.building, p.offer, p.ownCell, p.protectedUntil = building, nil, p.Cell, now+r.Rules.Player.Protection
	r.entitle(p)
	r.reissue(&p.Object)
	r.resendSheet(p)
	r.requestReview(p)
	r.settle()
}

// Building reports whether p is in the editor.
func (p *Player) Building() bool { return p.building }

// stepBack puts a builder whom someone has squeezed past on its own cell again.
func (r *Room) stepBack(p *Player) {
	if p.Cell != p.ownCell && r.open(p.ownCell) && r.move(&p.Object, p.ownCell) {
		p.Body.Cell = p.Cell
	}
}

// contenders returns the players who take part in matches.
func (r *Room) contenders() []*Player {
	return slices.DeleteFunc(slices.Clone(r.players), (*Player).Building)
}
