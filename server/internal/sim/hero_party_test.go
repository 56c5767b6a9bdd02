package sim

import (
	"slices"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// addParty returns heroes who are in one party. The first leads.
func (s *simulation) addParty(classes ...string) (heroes []*hero) {
	for _, class := range classes {
		heroes = append(heroes, s.addHero(class))
	}
	for _, h := range heroes {
		if len(heroes) > 1 {
			h.party, h.fellows = 1, heroes
		}
	}
	return heroes
}

// raise goes to a friend who is down, and stands by them. It reports whether there is one.
func (h *hero) raise() bool {
	friend := h.nearest(func(o *client.Object) bool { return o.Fall != nil })
	if friend != nil && h.Me.Body.Cell.Distance(friend.Cell) > 1 {
		h.travel(friend.Cell)
	}
	return friend != nil
}

// keepCompany does what friends would agree on by talking, and reports whether there is
// anything: whoever is ahead in the story helps the one behind, and only one works the levers.
func (h *hero) keepCompany() bool {
	for _, other := range h.fellows {
		if other == h || !other.Present || other.Room != h.Room {
			continue
		}
		leads := slices.Index(h.fellows, other) < slices.Index(h.fellows, h) && other.quest == h.quest
		atLever := h.wired().At(h.marker).Kind == wiring.Lever
		if other.quest < h.quest || leads && atLever {
			if h.Me.Body.Cell.Distance(other.Me.Body.Cell) > 2 {
				h.travel(other.Me.Body.Cell)
			} else if h.wired().At(h.Me.Body.Cell).Kind == wiring.Door {
				h.travel(h.marker) // out of the doorway
			}
			return true
		}
	}
	return false
}

// inTheWay reports whether a stride is a step into another player.
func (h *hero) inTheWay(s stride) bool {
	o := h.CreatureAt(s.to)
	return s.action == rules.Step && o != nil && o.Template.Family() == rules.Player
}
