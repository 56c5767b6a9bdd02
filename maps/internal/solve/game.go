package solve

import (
	"math/big"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// budget bounds the work of one check, in steps of some nanoseconds each.
type budget struct{ left int }

const (
	maxWork = 300_000_000
	// What a look at a term or a thing, and at a cell in a race, cost beside a look at a door.
	termCost, raceCost = 4, 150
)

func (b *budget) spend(steps int) bool {
	b.left -= steps
	return !b.spent()
}

func (b *budget) spent() bool { return b.left < 0 }

// game is all that can come of playing a world, alone or in company. Whatever
// a character can once have is taken to be had, or not had, whenever that suits.
type game struct {
	*world
	company bool
	// forced is a door or a portal that is taken to be open, to see what lies behind it.
	forced *wiring.Entry

	visits  []*visit
	byPlace map[[2]string]*visit
	// items and flags can be had. met and slain are NPCs and monsters, by room and name. done holds quests.
	items, flags, met, slain, done map[string]bool
	changed                        bool
}

// world is what the games of one check share.
type world struct {
	rooms  map[string]*Room
	plans  map[string]*plan
	first  string
	rules  *rules.Rules
	quests []rules.Staged
	work   *budget
}

func (w *world) newGame(company bool, forced *wiring.Entry) *game {
	return &game{
		world: w, company: company, forced: forced, byPlace: map[[2]string]*visit{},
		items: map[string]bool{}, flags: map[string]bool{}, met: map[string]bool{}, slain: map[string]bool{}, done: map[string]bool{},
	}
}

func (g *game) note(facts map[string]bool, name string) {
	if !facts[name] {
		facts[name], g.changed = true, true
	}
}

// may reports whether a term about the character can hold.
func (g *game) may(t wiring.Term) bool {
	switch {
	case t.Subject == wiring.Level && t.Not:
		return t.Level > 1
	case t.Subject == wiring.Level:
		return t.Level <= len(g.rules.Player.Levels)+1
	case t.Subject == wiring.Has:
		return t.Not || g.items[t.Name]
	}
	return t.Not || g.flags[t.Name]
}

func (g *game) pays(e *wiring.Effects) bool {
	return !slices.ContainsFunc(e.Takes, func(item string) bool { return !g.items[item] })
}

// gain takes the effects on the character.
func (g *game) gain(e *wiring.Effects) {
	for _, item := range e.Gives {
		g.note(g.items, item)
	}
	for _, t := range e.Sets {
		if t.Subject == wiring.Flag && !t.Not {
			g.note(g.flags, t.Name)
		}
	}
}

// visit returns the visit that begins beside a glyph of a room, or nil if there is no such room.
func (g *game) visit(room, glyph string) *visit {
	if v := g.byPlace[[2]string{room, glyph}]; v != nil || g.rooms[room] == nil {
		return v
	}
	if g.plans[room] == nil {
		g.plans[room] = planOf(g.rooms[room], g.rules)
	}
	p := g.plans[room]
	var v *visit
	if i := slices.IndexFunc(g.visits, func(v *visit) bool { return v.plan == p }); g.company && i >= 0 {
		v = g.visits[i]
	} else {
		nodes := len(p.ground.cells)
		v = &visit{
			plan: p, game: g, glyph: glyph, reached: make([]bool, nodes), on: make([]big.Int, nodes), off: make([]big.Int, nodes),
			lasting: map[string]bool{}, brief: map[string][]site{}, unruly: map[string]bool{},
		}
		g.visits = append(g.visits, v)
		g.work.spend(nodes * termCost)
	}
	g.byPlace[[2]string{room, glyph}] = v
	v.enter(p.arrivals(glyph))
	return v
}

// play begins in a room, and goes on until nothing new can happen.
func (g *game) play(room string) *game {
	g.visit(room, "")
	for again := true; again && !g.work.spent(); {
		again = false
		for i := 0; i < len(g.visits); i++ { //nolint:intrange // it grows
			for g.changes(g.visits[i].spread, g.visits[i].use) {
				again = true
			}
		}
		again = g.changes(g.doQuests) || again
	}
	return g
}

// changes takes some steps, and reports whether anything new came of them.
func (g *game) changes(steps ...func()) bool {
	g.changed = false
	for _, step := range steps {
		step()
	}
	return g.changed && !g.work.spent()
}

// doQuests does the next of each line, for as long as that can be done.
func (g *game) doQuests() {
	g.work.spend(len(g.quests) * len(g.visits))
	stopped := map[string]bool{}
	for _, q := range g.quests {
		if !stopped[q.Line] && q.Lacking == "" && g.doQuest(q.Quest) {
			g.note(g.done, q.ID)
		} else {
			stopped[q.Line] = true
		}
	}
}

func (g *game) doQuest(q *rules.Quest) (done bool) {
	if q.Talk != "" && !g.met[q.Room+"/"+q.Talk] || q.Kill != "" && !g.slain[q.Room+"/"+q.Kill] {
		return false
	}
	for _, v := range g.visits {
		// What is only about the character ends a quest wherever they are.
		there := v.Name == q.Room || q.Until != nil && !q.Until.OnSignals() && !wiring.Condition(q.Sets).OnSignals()
		if there && v.holds(q.When, anywhere, nil) && v.holds(q.Until, anywhere, nil) && v.apply(q.Effects(), anywhere) {
			done = true
			for _, t := range q.Sets {
				g.note(v.unruly, t.Name)
			}
		}
	}
	return done
}
