package game

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const (
	// swapWindow is how soon the second step into a player must follow the first.
	swapWindow rules.Millis = 3000
	// swapRest is how long a swap is not repeated, if the key is let go meanwhile.
	swapRest rules.Millis = 2000
)

// push is a step into a player.
type push struct {
	who   grid.ID
	dir   grid.Dir
	until rules.Millis
}

// swapper decides when a step asks to trade places.
type swapper struct {
	first push
	from  grid.Cell
	// made holds the recent swaps. None is made again while the key stays down, or two
	// who press toward the same spot would take it from each other for ever.
	made      []push
	explained bool
}

// swaps takes a step that is about to be made, and reports whether it is to trade places.
func (s *swapper) swaps(p *play, dir grid.Dir) bool {
	here := p.Me.Body.Cell
	o := p.CreatureAt(here.Step(dir, 1))
	// One who hurries to a fallen friend means to stop beside them.
	if !isPlayer(o) || p.Map.PvP && o.Title != rules.BuildingTitle || !p.hasParties() || p.pad.Running() || o.Fall != nil && p.friend(o) != nil && p.pad.Held() {
		s.first = push{}
		return false
	}
	repeats := func(old push) bool { return old.who == o.ID && old.dir == dir && p.now < old.until }
	s.made = slices.DeleteFunc(s.made, func(old push) bool { return p.now >= old.until })
	switch {
	case slices.ContainsFunc(s.made, repeats):
		for i := range s.made {
			s.made[i].until = max(s.made[i].until, p.now+bumpPause)
		}
		return false
	case repeats(s.first) && s.from == here:
		s.first, s.made = push{}, append(s.made, push{o.ID, dir, p.now + swapRest})
		s.explained, p.tip = true, passing{}
		return true
	}
	s.first, s.from = push{o.ID, dir, p.now + swapWindow}, here
	if !s.explained {
		p.tip = passing{"Once more to trade places.", p.now + tipTime}
	}
	return false
}
