package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

// Order is something for a room to do to one player, which comes from their server and not their client.
type Order struct {
	// Party is the id of the player's party from now on, or 0 for none. Audience and Building go with it.
	Party    *int64   `json:",omitempty"`
	Building bool     `json:",omitempty"`
	Audience Audience `json:",omitzero"`
	// Meet is where /join leads.
	Meet *world.Place `json:",omitempty"`
	// Move is /tp or /bring.
	Move *world.Move `json:",omitempty"`
	// Gift is a /give, and Delivery the parcels that wait for the player.
	Gift     *world.Gift     `json:",omitempty"`
	Delivery *world.Delivery `json:",omitempty"`
	// Summons is /depths or /daily, from the player or from a friend.
	Summons *world.Summons `json:",omitempty"`
	// MayBuild is told where the player stands, and why /edit cannot be used there, if so. It must not block, and is not for a cluster.
	MayBuild func(at world.Place, whyNot string) `json:"-"`
	// These are the slash commands of their names.
	Stuck, GiveUp, Swap bool `json:",omitempty"`
}

// Obey carries out an order. If it cannot, the player is told why.
func (r *Room) Obey(m *Member, o Order, now rules.Millis) {
	r.catchUp(now)
	switch p := m.player; {
	case m.occupant == nil:
		return
	case o.Party != nil:
		p.Party, m.audience = *o.Party, o.Audience
		r.world.SetBuilding(p, o.Building, now)
		r.reviewWatchers(m)
	case !m.viewer.listening():
		return
	case o.Delivery != nil:
		r.world.Deliver(p, *o.Delivery, now)
	case o.MayBuild != nil:
		o.MayBuild(world.Place{Room: r.world.ID, Cell: p.Cell}, r.world.WhyNotBuild(p, now))
	case p.Building() && (o.Summons == nil || o.Summons.By == ""): // a friend's is only an invitation then
		return
	case o.Meet != nil:
		r.world.Meet(p, *o.Meet, now)
	case o.Move != nil:
		r.world.Move(p, *o.Move, now)
	case o.Gift != nil:
		r.world.SendGift(p, *o.Gift, now)
	case o.Summons != nil:
		r.world.Summon(p, *o.Summons, now)
	case o.GiveUp:
		r.world.GiveUp(p, now)
	case o.Swap:
		r.world.SwapAhead(p, now)
	case o.Stuck:
		r.world.Unstick(p, now)
		r.retag() // some may have been put on the board anew
	}
	r.conclude(m, now)
}

func (r *Room) retag() {
	for i, m := range r.members {
		r.world.Tag(m.player, int32(i))
	}
}
