package generate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wiring"
)

// bossStandIn is the monster that a vault draws for the floor's boss.
const bossStandIn = "king"

// adapter fits one vault to a floor.
type adapter struct {
	*floor
	vault *Vault
	// suffix tells the vault's signals, flags and talks from those of the rest of the floor.
	suffix  string
	entries map[*wiring.Entry]*wiring.Entry
}

// adapt returns a vault with the floor's own monsters, treasure and liquid.
// A boss's hall keeps its names, since the boss's phases in the rules may use them.
func (f *floor) adapt(v *Vault) *piece {
	if v.Role == Boss {
		return f.adaptAs(v, "")
	}
	f.names++
	return f.adaptAs(v, fmt.Sprint("_", f.names))
}

func (f *floor) adaptAs(v *Vault, suffix string) *piece {
	a := adapter{f, v, suffix, map[*wiring.Entry]*wiring.Entry{}}
	p := &piece{ground: v.Grid.Clone(), ports: v.ports(), vault: v}
	for c := range whole(p.ground).cells() {
		if p.ground.At(c) == grid.Void {
			p.ground.Set(c, grid.Wall)
		}
	}
	for _, c := range v.Liquid {
		p.ground.Set(c, f.liquid())
	}
	for _, t := range v.Things {
		if t.Kind != wiring.Start {
			p.things = append(p.things, wiring.Thing{Cell: t.Cell, Entry: a.entry(t.Entry)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.Talks)) {
		t := talk{a.name(name), wiring.Talk{Says: v.Talks[name].Says}}
		for _, c := range v.Talks[name].Choices {
			t.Choices = append(t.Choices, &wiring.Choice{Say: c.Say, When: a.terms(c.When), Effects: a.effects(c.Effects), Goto: a.name(c.Goto), Company: c.Company})
		}
		p.talks = append(p.talks, t)
	}
	for _, t := range v.Triggers {
		p.triggers = append(p.triggers, wiring.Trigger{When: a.terms(t.When), Effects: a.effects(t.Effects)})
	}
	return p
}

func (a adapter) entry(drawn *wiring.Entry) *wiring.Entry {
	if e := a.entries[drawn]; e != nil {
		return e
	}
	e := new(*drawn)
	a.entries[drawn] = e
	e.When, e.Signal, e.Talk, e.Effects = a.terms(e.When), a.name(e.Signal), a.name(e.Talk), a.effects(e.Effects)
	e.Damage, e.Patrol, e.Options = a.grown(e.Damage, a.Rules.Floors.TrapGrowth), slices.Clone(e.Patrol), nil
	for _, option := range drawn.Options {
		e.Options = append(e.Options, a.entry(option))
	}
	switch {
	case e.Kind == wiring.Monster:
		e.Name, e.Level = a.kind(e.Name), min(e.Level-1+a.Rules.Floors.Level(a.Depth), limits.MonsterLevel)
	case e.Kind == wiring.Chest && len(e.Gives)+len(e.Takes)+len(e.Sets)+len(e.Says)+e.XP == 0 && e.Gold == 0:
		e.Gives = a.treasure()
	case a.vault.Role == wiring.ShopStair && slices.Equal(e.Sells, []string{potion.Name}):
		e.Sells = a.stock()
	case e.Kind == wiring.Terrain && e.Glyph == '~':
		e.Terrain = a.liquid()
	}
	return e
}

// kind returns the monster that a drawn one stands for.
func (a adapter) kind(drawn string) string {
	switch drawn {
	case "skeleton":
		return pick(a.dice, a.theme.Weak)
	case "werewolf":
		return pick(a.dice, a.theme.Strong)
	case "golem":
		return pick(a.dice, a.theme.Heavy)
	case bossStandIn:
		return a.theme.Boss
	}
	return drawn
}

func (a adapter) effects(e wiring.Effects) wiring.Effects {
	growth := a.Rules.Floors.RewardGrowth
	e.Sets, e.Gold, e.XP = a.terms(e.Sets), a.grown(e.Gold, growth), a.grown(e.XP, growth)
	return e
}

func (a adapter) terms(drawn []wiring.Term) []wiring.Term {
	terms := slices.Clone(drawn)
	for i, t := range terms {
		if t.Subject == wiring.Signal || t.Subject == wiring.Flag {
			terms[i].Name = a.name(t.Name)
		}
	}
	return terms
}

func (a adapter) name(drawn string) string {
	if drawn == "" {
		return ""
	}
	return drawn + a.suffix
}
