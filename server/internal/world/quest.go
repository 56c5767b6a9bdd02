package world

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// deeds names the actions that a quest can ask for.
var deeds = [rules.Sell + 1]string{rules.Skill: "skill", rules.Skill2: "skill2", rules.Skill3: "skill3", rules.Teleport: "teleport", rules.Jump: "jump"}

// takeUpQuests finds the next of each line.
func (r *Room) takeUpQuests(p *Player) {
	c := &p.character
	p.quests, p.begun = nil, nil
	for i := range r.Story.lines {
		q := r.Story.lines[i].next(c)
		p.quests, p.begun = append(p.quests, q), append(p.begun, q != nil && r.holds(p, q.When))
	}
	// Release 1 kept one tally, for the first of its own quests that was not done.
	for _, l := range r.Story.lines {
		if tally := countIn(c.Tallies, ""); tally > 0 && l.name == "" {
			if i := slices.IndexFunc(l.quests, func(q *rules.Quest) bool { return q.After == "" && !slices.Contains(c.Quests, q.ID) }); i >= 0 {
				c.setTally("", 0)
				c.setTally(l.quests[i].ID, tally)
			}
		}
	}
}

func (c *Character) setTally(quest string, n int) {
	c.Tallies = slices.DeleteFunc(slices.Clone(c.Tallies), func(s Stack) bool { return s.Item == quest })
	if n > 0 {
		c.Tallies = append(c.Tallies, Stack{quest, n})
	}
}

// count adds one to each of p's quests in this room that something counts toward.
func (r *Room) count(p *Player, counts func(*rules.Quest) bool) (finished []*rules.Quest) {
	for i, q := range p.quests {
		if !p.begun[i] || q.Room != r.Map.Name || !counts(q) {
			continue
		}
		c := &p.character
		c.setTally(q.ID, min(countIn(c.Tallies, q.ID)+1, max(q.Count, 1)))
		r.earn(p)
		if countIn(c.Tallies, q.ID) < q.Count {
			continue
		}
		if shortfall := r.shortfall(p, q.Effects()); shortfall != "" {
			r.narrate(p, shortfall)
		} else {
			r.finishQuest(p, i)
			finished = append(finished, q)
		}
	}
	return finished
}

func (r *Room) countDeed(p *Player, deed string) {
	if deed != "" {
		r.count(p, func(q *rules.Quest) bool { return q.Do == deed })
	}
}

func (r *Room) countKill(p *Player, kind string) {
	r.count(p, func(q *rules.Quest) bool { return q.Kill == kind })
}

// countTalk returns what the quests that end by it have an NPC say.
func (r *Room) countTalk(p *Player, npc string) (lines []string) {
	for _, q := range r.count(p, func(q *rules.Quest) bool { return q.Talk == npc }) {
		lines = append(lines, q.Says...)
	}
	return lines
}

// reviewQuests begins those whose time has come, and finishes those whose condition holds.
func (r *Room) reviewQuests(p *Player) {
	for i, q := range p.quests {
		if q == nil {
			continue
		}
		if begun := r.holds(p, q.When); begun != p.begun[i] {
			p.begun[i] = begun
			r.resendSheet(p)
			if begun && len(p.quests) > 1 && !r.started(p, i) {
				r.announce(p, "New quest: "+r.lineTitle(i))
				r.tell(p, q.Goal+". Press n for the journal.")
			}
		}
		// What is only about the character ends a quest wherever they are.
		here := q.Room == r.Map.Name || !q.Until.OnSignals() && !wiring.Condition(q.Sets).OnSignals()
		counted := q.Talk == "" && countIn(p.character.Tallies, q.ID) >= max(q.Count, 1)
		if p.begun[i] && here && (counted || q.Until != nil && r.holds(p, q.Until)) && r.shortfall(p, q.Effects()) == "" {
			r.finishQuest(p, i)
		}
	}
}

// finishQuest pays for the quest of one line, and goes on to the next.
func (r *Room) finishQuest(p *Player, line int) {
	c, q := &p.character, p.quests[line]
	c.Quests = append(slices.Clip(c.Quests), q.ID)
	c.setTally(q.ID, 0)
	if q.Talk == "" {
		r.narrateAll(p, q.Says)
	}
	r.announce(p, strings.Join(append([]string{"Goal reached"}, amounts(q.Effects())...), ", "))
	r.happen(p, q.Effects())
	next := r.Story.lines[line].next(c)
	p.quests[line], p.begun[line] = next, next != nil && r.holds(p, next.When)
	switch {
	case next != nil || r.Story.lines[line].broken:
	case q.Line != "":
		r.announce(p, "Quest done: "+q.Line)
	case r.Story.ending != nil:
		r.Events = append(r.Events, Event{Kind: Ended, Object: p.ID, Text: r.lineTitle(line), Talk: &Talk{Lines: r.Story.ending}})
	}
}

func (r *Room) started(p *Player, line int) bool { return r.progress(p, line) > 0 }

func (r *Room) progress(p *Player, line int) (done int) {
	for _, q := range r.Story.lines[line].quests {
		if q == p.quests[line] {
			break
		}
		done++
	}
	return done
}

func (r *Room) lineTitle(line int) string {
	return cmp.Or(r.Story.lines[line].name, r.Rules.Title, "The story")
}

// Retell takes up the story of a world in which only other rooms have changed.
func (r *Room) Retell(s *Story) {
	r.Story = s
	for _, p := range r.players {
		r.takeUpQuests(p)
		r.requestReview(p)
		r.resendSheet(p)
	}
}
