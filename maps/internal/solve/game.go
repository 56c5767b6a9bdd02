package solve

import (
	"maps"
	"math/big"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// world is what the games of one check share.
type world struct {
	rooms map[string]*Room
	// inOrder holds the same rooms, as they were given.
	inOrder []*Room
	plans   map[string]*plan
	first   string
	rules   *rules.Rules
	quests  []rules.Staged
	work    *budget
}

func (w *world) planOf(room *Room) *plan {
	if w.plans[room.Name] == nil {
		w.plans[room.Name] = newPlan(room, w.rules)
	}
	return w.plans[room.Name]
}

// game is all that can come of playing a world, alone or in company. Whatever
// a character can once have is taken to be had, or not had, whenever that suits.
type game struct {
	*world
	company bool
	// forced is a door or a portal that is taken to be open, to see what lies behind it.
	forced *wiring.Entry

	visits  []*visit
	byPlace map[[2]string]*visit
	byRoom  map[string][]*visit
	// due holds the visits in which something new may happen.
	due []*visit
	// had holds the items and flags that can be had, and waiting the visits that have gone without one.
	had     map[wiring.Term]bool
	waiting map[wiring.Term]map[*visit]bool
	// met and slain hold NPCs and monsters, by room and name. done holds quests.
	met, slain map[[2]string]bool
	done       map[string]bool
	did        map[deedKey]bool
}

func (w *world) newGame(company bool, forced *wiring.Entry) *game {
	return &game{
		world: w, company: company, forced: forced, byPlace: map[[2]string]*visit{}, byRoom: map[string][]*visit{},
		had: map[wiring.Term]bool{}, waiting: map[wiring.Term]map[*visit]bool{},
		met: map[[2]string]bool{}, slain: map[[2]string]bool{}, done: map[string]bool{}, did: map[deedKey]bool{},
	}
}

func has(item string) wiring.Term { return wiring.Term{Subject: wiring.Has, Name: item} }

// needs returns a condition, with the items that some effects take.
func needs(c wiring.Condition, e *wiring.Effects) wiring.Condition {
	c = slices.Clip(c)
	for _, item := range e.Takes {
		c = append(c, has(item))
	}
	return c
}

// mayBe reports whether a term about the character can hold. If not yet, v is looked at again once it can.
func (g *game) mayBe(t wiring.Term, v *visit) bool {
	switch {
	case t.Subject == wiring.Level && t.Not:
		return t.Level > 1
	case t.Subject == wiring.Level:
		return t.Level <= len(g.rules.Player.Levels)+1
	case t.Not || g.had[t]:
		return true
	case g.waiting[t] == nil:
		g.waiting[t] = map[*visit]bool{}
	}
	g.waiting[t][v] = true
	return false
}

// gain gives the character an item or a flag.
func (g *game) gain(t wiring.Term) {
	if g.had[t] {
		return
	}
	g.had[t] = true
	for _, v := range slices.SortedFunc(maps.Keys(g.waiting[t]), func(a, b *visit) int { return a.number - b.number }) {
		v.review()
	}
}

// visit returns the visit that begins beside a glyph of a room, or nil if there is no such room.
func (g *game) visit(room, glyph string) *visit {
	if v := g.byPlace[[2]string{room, glyph}]; v != nil || g.rooms[room] == nil {
		return v
	}
	p := g.planOf(g.rooms[room])
	if !g.company || g.byRoom[room] == nil {
		nodes := len(p.ground.cells)
		v := &visit{
			plan: p, game: g, number: len(g.visits), glyph: glyph, reached: make([]bool, nodes), on: make([]big.Int, nodes), off: make([]big.Int, nodes),
			lasting: map[string]bool{}, brief: map[string][]site{}, unruly: map[string]bool{}, outs: map[int]bool{},
		}
		g.visits, g.byRoom[room] = append(g.visits, v), append(g.byRoom[room], v)
		g.work.spend(nodes * termCost)
	}
	v := g.byRoom[room][len(g.byRoom[room])-1]
	g.byPlace[[2]string{room, glyph}] = v
	v.enter(p.arrivals(glyph))
	return v
}

// play begins in a room, and goes on until nothing new can happen.
func (g *game) play(room string) *game {
	g.visit(room, "")
	for more := true; more && !g.work.spent(); {
		for ; len(g.due) > 0 && !g.work.spent(); g.due = g.due[1:] {
			v := g.due[0]
			v.due = false
			v.spread()
			v.use()
		}
		done := len(g.done)
		g.doQuests()
		more = len(g.due) > 0 || len(g.done) > done
	}
	return g
}
