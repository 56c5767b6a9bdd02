package solve

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// doQuests does the next of each line, for as long as that can be done.
func (g *game) doQuests() {
	g.work.spend(len(g.quests) * termCost)
	stopped := map[string]bool{}
	for _, q := range g.quests {
		switch {
		case g.done[q.ID] && q.Portal == "" && !wiring.Condition(q.Sets).OnSignals(): // it would do no more in another visit
		case !stopped[q.Line] && q.Lacking == "" && g.doQuest(q.Quest):
			g.done[q.ID] = true
		default:
			stopped[q.Line] = true
		}
	}
}

// stages returns the visits in which a quest may end. What is only about the character ends one wherever they are.
func (g *game) stages(q *rules.Quest) []*visit {
	switch {
	case q.Until == nil || q.Until.OnSignals() || wiring.Condition(q.Sets).OnSignals():
		return g.byRoom[q.Room]
	case q.Portal == "":
		return g.visits[:1]
	}
	return g.visits
}

func (g *game) finds(q *rules.Quest) bool {
	return (q.Talk == "" || g.met[[2]string{q.Room, q.Talk}]) && (q.Kill == "" || g.slain[[2]string{q.Room, q.Kill}])
}

func (g *game) doQuest(q *rules.Quest) (done bool) {
	for _, v := range g.stages(q) {
		if g.finds(q) && v.holds(q.When, anywhere, nil) && v.holds(q.Until, anywhere, nil) && v.apply(q.Effects(), anywhere) {
			done = true
			for _, t := range q.Sets {
				if t.Subject == wiring.Signal {
					v.note(v.unruly, t.Name)
				}
			}
		}
	}
	return done
}

// stuckQuests returns why the first quest of each line that cannot be done cannot.
func (g *game) stuckQuests() map[string]string {
	stuck, stopped := map[string]string{}, map[string]bool{}
	for _, q := range g.quests {
		if !g.done[q.ID] && !stopped[q.Line] {
			stopped[q.Line] = true
			if q.Lacking == "" {
				stuck[q.ID] = g.whyStuck(q.Quest)
			}
		}
	}
	return stuck
}

// questsForTwo returns why the first quest of each line that a lone player cannot do takes two, if that is for its plates.
func (g *game) questsForTwo(together *game) map[string]string {
	forTwo, stopped := map[string]string{}, map[string]bool{}
	for _, q := range g.quests {
		if g.done[q.ID] || stopped[q.Line] {
			continue
		}
		stopped[q.Line] = true
		visits := g.byRoom[q.Room]
		if q.Company || !together.done[q.ID] || slices.ContainsFunc(visits, func(v *visit) bool { return v.holds(q.Until, anywhere, nil) }) {
			continue
		}
		for _, v := range visits {
			if why := v.whyTwo(q.Until, nil); why != "" {
				forTwo[q.ID] = notAlone(fmt.Sprintf("finish the quest %q", q.ID), why)
			}
		}
	}
	return forTwo
}

func (g *game) whyStuck(q *rules.Quest) string {
	stages := g.stages(q)
	if len(stages) == 0 {
		return fmt.Sprintf("nobody can get to the room %q; draw a portal that leads there", q.Room)
	}
	v, needed := stages[0], needs(slices.Concat(q.When, q.Until), q.Effects())
	if t, unmet := v.unmet(needed, anywhere, nil); unmet {
		return fmt.Sprintf("it needs %q, but %s", t, v.whyNever(needed, t))
	}
	for _, s := range v.sites {
		if t, unmet := v.unmet(s.When, anywhere, nil); unmet && s.Kind == wiring.Monster && s.Name == q.Kill {
			return fmt.Sprintf("the %s at %v in %q appears only with %q, but %s", s.Name, s.Cell, q.Room, t, v.whyNever(s.When, t))
		}
	}
	if q.Kill != "" {
		return fmt.Sprintf("nobody can get to a %s in the room %q; open a way to one", q.Kill, q.Room)
	}
	return fmt.Sprintf("nobody can get to %q in the room %q; open a way there", q.Talk, q.Room)
}
