package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Player is a character in a room.
type Player struct {
	Object
	Body rules.Body
	Kit  rules.Kit
	// KilledBy names the killer while the player is dead.
	KilledBy string
	// Leaving is set when it has stepped into a portal or is due to respawn.
	// The owner then takes it out, and sends it on to Destination.
	Leaving     bool
	Destination Place
	// SheetVersion rises whenever its sheet must be sent again, and Earned whenever it must be saved at once.
	SheetVersion, Earned uint32

	// The owner sets these: how far the client sees, and its round trip.
	ViewX, ViewY int
	RoundTrip    rules.Millis
	// And these: the id of its party or 0, and whether its client has gone and left the body behind.
	Party int64
	Away  bool
	// InFight is Fighting, as of the last update.
	InFight bool

	// In the Depths character is the run's, and home the one that waits.
	character      Character
	home           *Character
	run            *Run
	class          *rules.Class
	threats        []threat
	protectedUntil rules.Millis
	fightUntil     rules.Millis
	respawnAt      rules.Millis
	potionAt       rules.Millis
	// building is set while its player is in the editor. It then does nothing, and nothing is done to it.
	building bool
	// fall is set while it is downed.
	fall *Fall
	// actedAt is when it last gave a command, and ownCell where that left it. Its command clock is clockLead ahead of the room's.
	actedAt, clockLead rules.Millis
	ownCell            grid.Cell
	// putOff holds how long each status that waits to be put in its body is to last.
	putOff [rules.Haste + 1]rules.Millis
	// shovedAt is how it is kept from being moved about: see swap.go.
	shovedAt [2]rules.Millis
	// enteredBy is the glyph beside which it came in, and restarted is set from a /stuck in a private room until it moves.
	enteredBy string
	restarted bool

	// quests holds the next of each line, or nil, and begun whether that has. mark is where its goal was last marked.
	quests    []*rules.Quest
	begun     []bool
	mark      Mark
	markStale bool
	errand    Errand
	offer     *Offer
	offers    uint32
	// speaker is who last spoke to it.
	speaker *Object
	// held says, for each [[on]], whether it has happened since its condition last failed, and firedAt the tick after it last did.
	held    []bool
	firedAt []rules.Millis
	// due is set while it waits for a review.
	due bool
	// narrated is what the map last told it, which is not repeated before repeatAt.
	narrated string
	repeatAt rules.Millis
}

// wakeMargin is how far beyond a viewport monsters stay awake, so that none is seen asleep.
const wakeMargin = 4

// Clock returns what p's command clock reads.
func (p *Player) Clock(now rules.Millis) rules.Millis { return now + p.clockLead }

// Fighting reports whether p has lately dealt or taken a blow, or is downed.
func (p *Player) Fighting(now rules.Millis) bool {
	return now < p.fightUntil || len(p.threats) > 0 || p.Downed()
}

func (r *Room) updatePlayer(p *Player) {
	r.index.around(p.Cell, p.ViewX+wakeMargin, p.ViewY+wakeMargin, r.wake)
	if p.building {
		r.stepBack(p)
	}
	r.rest(&p.Object)
	r.lapse(&p.Object)
	r.resumeStatuses(p)
	r.landThreats(p, 0)
	if r.now%1000 == 0 || p.markStale {
		r.refreshGoal(p)
	}
	if p.InFight != p.Fighting(r.now) {
		p.InFight = !p.InFight
		r.resendSheet(p)
	}
	switch {
	case p.Downed():
		r.updateFall(p)
	case p.State == rules.Dead && r.now >= p.respawnAt && !r.duelling(p):
		r.send(p, r.respawnPlace(p))
	case r.now%1000 == 0 && !p.Fighting(r.now):
		r.heal(&p.Object, (p.MaxHP*r.terms.regen+99)/100)
	}
}

// wake has what is in a block go about its business for this tick.
func (r *Room) wake(b *block) {
	if b.awakeUntil != r.now+Tick {
		b.awakeUntil = r.now + Tick
		for _, t := range b.traps {
			r.updateTrap(t)
		}
	}
}
