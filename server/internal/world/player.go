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
			r.tell(p, "This world no longer knows your "+g.Item+". It is kept for you, in case it returns.")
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
	case r.now%1000 == 0 && !p.Fighting(r.now) && p.run == nil:
		r.heal(&p.Object, (p.MaxHP*r.Rules.Player.RegenPercent+99)/100)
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
