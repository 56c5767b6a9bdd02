package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
)

// settleRun pays one who is back from the Depths, and sums up. The run goes in the same step, so it is paid once.
func (r *Room) settleRun(p *Player) {
	c, run := &p.character, p.character.Run
	depth, fate := run.Room.Floor.Depth, "You climbed out."
	if run.Killer != "" {
		fate = "Slain by " + run.Killer + "."
	}
	c.Run = nil
	lines := slices.Concat([]string{fate + " " + r.describeBuild(run, c.Class)}, r.payRun(p, depth-1), r.noteRecord(p, depth))
	if run.Counts {
		lines = append(lines, "That try is on the board: /top daily. Any more are practice.")
	} else if run.Room.Floor.Daily {
		lines = append(lines, "That was practice: only an account's first try of the day is on the board.")
	}
	title := fmt.Sprintf("Floor %d, in %s", depth, run.Elapsed.Clock())
	r.Events = append(r.Events, Event{Kind: Ended, Object: p.ID, Text: title, Talk: &Talk{Lines: lines, Again: runCommand(run.Room)}})
	r.earn(p)
}

func (r *Room) describeBuild(run *Run, class string) string {
	var parts []string
	for _, id := range slices.Concat(run.Self.Talents, run.Boons) {
		if perk := r.Rules.Perks[id]; perk != nil {
			parts = append(parts, perk.Name)
		}
	}
	for _, slot := range run.Self.slots() {
		if g, _ := r.worn(&run.Self, *slot); g.Item != "" {
			parts = append(parts, r.NameOf(g, class))
		}
	}
	level := fmt.Sprint("Level ", r.Rules.Level(run.Self.XP))
	if parts == nil {
		return level + ", and empty-handed."
	}
	return level + ", with " + strings.Join(parts, ", ") + "."
}

// payRun gives p what it keeps for the floors that it has cleared.
func (r *Room) payRun(p *Player, cleared int) (lines []string) {
	if cleared == 0 {
		return nil
	}
	gold, kept := r.Rules.Run.Pay(cleared), ""
	g, found := r.luckyFind(cleared)
	switch {
	case !found || r.dice.loot.IntN(100) >= cleared*r.Rules.Run.GearPercent:
	case r.space(p, g) <= 0:
		gold += r.Resale(g)
	default:
		r.receive(p, g)
		kept = " and the " + r.NameOf(g, p.character.Class)
	}
	r.pay(p, gold)
	return []string{fmt.Sprintf("You keep %d gold%s.", gold, kept)}
}

// noteRecord compares a depth with p's best, and gives it any title that it has earned.
func (r *Room) noteRecord(p *Player, depth int) (lines []string) {
	best := &p.character.Depths.Best
	line := fmt.Sprintf("Your best is floor %d.", *best)
	if depth > *best {
		*best, line = depth, "That is your best yet."
	}
	titles := r.Rules.Run.Titles
	if title := r.Rules.Run.Title(*best); title != p.Title {
		p.Title, line = title, line+" You are now "+p.Name+" "+title+"."
		r.reissue(&p.Object)
	} else if i := slices.IndexFunc(titles, func(t rules.Title) bool { return t.Depth > *best }); i >= 0 {
		line += fmt.Sprintf(" Floor %d would make you %s %s.", titles[i].Depth, p.Name, titles[i].Name)
	}
	return []string{line}
}
