package generate

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// TrialMargin is how far right and down a vault lies in its trials.
const TrialMargin = 3

// Trials returns small maps that pass the check if a lone player can use a vault as its role needs.
// That of the way is crossed in each direction, to a stair. Any other has a path all round it.
func Trials(v *Vault, tuning *rules.Rules) (texts [][]byte) {
	ports := v.ports()
	for i := range ports {
		f := newFloor(Order{Depth: 1, Kind: wiring.PlainStair, Rules: tuning}, 0)
		f.theme = new(*f.theme)
		f.theme.Boss = cmp.Or(v.Boss, f.theme.Boss)
		f.canvas = newCanvas(v.Grid.Width()+2*TrialMargin, v.Grid.Height()+2*TrialMargin)
		f.tryOut(v, i)
		texts = append(texts, f.text())
		if v.Role != Way {
			break
		}
	}
	return texts
}

// tryOut draws a trial that starts outside one of a vault's ways in.
func (f *floor) tryOut(v *Vault, first int) {
	p := f.adaptAs(v, "")
	if v.Role == Way || v.Role == Key || v.Role == Boss {
		p.forOne()
	}
	r, stair := f.stamp(p, pose{origin: grid.Cell{X: TrialMargin, Y: TrialMargin}}), &wiring.Entry{Kind: wiring.Portal, Glyph: '>', Stair: wiring.PlainStair}
	for i, each := range r.ports {
		f.dig(passage{port: each, length: 2}.cells())
		if end := each.cell.Step(each.out, 2); i == first {
			f.put(end, &wiring.Entry{Kind: wiring.Start})
		} else if v.Role == Way {
			f.put(end, stair)
		}
	}
	if v.Role == Way {
		return
	}
	for c := range r.bounds.grow(2).cells() {
		if !r.bounds.grow(1).has(c) {
			f.ground.Set(c, grid.Floor)
		}
	}
	if v.Role == Key {
		stair.When = wiring.Condition{{Subject: wiring.Has, Name: rules.FloorKey}}
		f.put(r.bounds.grow(2).min, stair)
	}
}

// forOne takes back all that says that a piece is meant for two.
func (p *piece) forOne() {
	for _, t := range p.things {
		t.Company = false
	}
	for _, t := range p.talks {
		for _, c := range t.Choices {
			c.Company = false
		}
	}
}
