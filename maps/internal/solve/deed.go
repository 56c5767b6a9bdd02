package solve

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// deed is the opening of a chest, or a choice.
type deed struct {
	*wiring.Effects
	key     deedKey
	when    wiring.Condition
	company bool
	// say is a choice's words.
	say string
}

// deedKey tells deeds apart. A choice has no cell, since it is the same whoever offers it.
type deedKey struct {
	effects *wiring.Effects
	cell    grid.Cell
}

func opening(chest site) deed {
	return deed{&chest.Effects, deedKey{&chest.Effects, chest.Cell}, chest.When, chest.Company, ""}
}

func choosing(c *wiring.Choice) deed {
	return deed{&c.Effects, deedKey{effects: &c.Effects}, c.When, c.Company, c.Say}
}

// deeds returns all that a thing may offer.
func (v *visit) deeds(s site) (all []deed) {
	if s.Kind == wiring.Chest {
		return []deed{opening(s)}
	}
	if s.Talk != "" {
		for _, c := range v.Choices(s.Talk, nil) {
			all = append(all, choosing(c))
		}
	}
	v.game.work.spend(len(all) * termCost)
	return all
}

// do has a player on a node do a deed at a thing, and reports whether they can.
func (v *visit) do(d deed, s site, node int) bool {
	if !v.holds(d.when, node, beside(s)) || !v.apply(d.Effects, node) {
		return false
	}
	v.game.did[d.key] = true
	return true
}

// stance is where a player must be as a condition is asked.
type stance struct {
	cell grid.Cell
	// by is the kind of thing on the cell, if they stand beside that. Otherwise they move onto it.
	by wiring.Kind
}

func onto(gate grid.Cell) *stance { return &stance{cell: gate} }

func beside(s site) *stance { return &stance{s.Cell, s.Kind} }

func (s *stance) cells() []grid.Cell {
	switch s.by {
	case wiring.Chest:
		near := around(s.cell)
		return near[1:]
	case wiring.NPC: // an offer stays open at its corners too
		return slices.Collect(rules.Footprint(grid.Cell{X: s.cell.X - 1, Y: s.cell.Y - 1}, 3))
	}
	return []grid.Cell{s.cell}
}

// judgeDeeds reports the chests and choices whose plates or timed levers take two.
func (s *Solution) judgeDeeds(alone, together *game) {
	told := map[*wiring.Effects]bool{}
	for _, v := range alone.visits {
		for _, at := range v.sites {
			if alone.work.spent() || !v.near(at) {
				continue
			}
			for _, d := range v.deeds(at) {
				if d.company || told[d.Effects] || alone.did[d.key] || !together.did[d.key] {
					continue
				}
				if why := v.whyTwo(d.when, beside(at)); why != "" {
					what := fmt.Sprintf("open the chest at %v", at.Cell)
					if at.Kind == wiring.NPC {
						what = fmt.Sprintf("say %.40q to %q at %v", d.say, at.Name, at.Cell)
					}
					told[d.Effects] = true
					s.Findings = append(s.Findings, Finding{Room: v.Name, Cell: at.Cell, Code: NeedsCompany, Text: notAlone(what, why)})
				}
			}
		}
	}
}

// whyTwo says why a lone player cannot meet a condition, if that is for its plates or timed levers.
func (v *visit) whyTwo(c wiring.Condition, at *stance) string {
	if t, unmet := v.unmet(c, anywhere, at); unmet && t.Subject == wiring.Signal && (len(v.brief[t.Name]) > 0 || v.nearAllPlates(t.Name)) {
		return v.whyNotAlone(t, at)
	}
	return ""
}
