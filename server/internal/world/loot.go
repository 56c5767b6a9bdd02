package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// loot is gold or an item on the floor. What a map put there is anyone's, and
// comes back. A drop is its owner's alone, and fades.
type loot struct {
	Object
	item string
	gold int
	// taken loot is off the board. A drop fades at changeAt, and a map's comes back then.
	taken    bool
	changeAt rules.Millis
}

func (w *World) lay(c grid.Cell, item string, gold int) *loot {
	l := &loot{item: item, gold: gold}
	l.Object = Object{Template: w.Rules.ItemTemplate(item), Name: "Gold", Pose: rules.Pose{Cell: c, Facing: grid.Down}, loot: l}
	if ware := w.Rules.Items[item]; ware != nil {
		l.Name = ware.Name
	}
	w.add(&l.Object)
	w.loot = append(w.loot, l)
	return l
}

func (w *World) stock(item maps.Item) {
	if item.Kind == rules.GoldID {
		w.lay(item.Cell, item.Kind, w.Rules.Loot.Pile)
	} else if w.Rules.Items[item.Kind] != nil {
		w.lay(item.Cell, item.Kind, 0)
	}
}

// dropFor leaves p's own share of a kill where the monster fell.
func (w *World) dropFor(p *Player, m *monster, gold int) {
	drop := func(item string, gold int) {
		l := w.lay(m.Cell, item, gold)
		l.owner, l.changeAt = p.character.ID, w.now+w.Rules.Loot.Drop
	}
	if gold > 0 {
		drop(rules.GoldID, (gold+1)/2+w.Rand.IntN(gold+1))
	}
	for _, d := range m.den.breed.Drops {
		if w.Rand.IntN(100) < d.Percent {
			drop(d.Item, 0)
		}
	}
}

func (w *World) pickUp(p *Player) {
	if len(w.loot) == 0 {
		return
	}
	w.scratch = w.Near(w.scratch[:0], p.Cell, 0, 0)
	for _, listed := range w.scratch {
		o, l := listed.Object, listed.Object.loot
		if l == nil || !o.VisibleTo(p) || p.character.count(l.item) >= maxStack {
			continue
		}
		if l.item == rules.GoldID {
			w.pay(p, l.gold)
			w.tell(p, fmt.Sprintf("+%d gold", l.gold))
		} else {
			w.give(p, l.item)
		}
		w.remove(o)
		l.taken, l.changeAt = true, w.now+w.Rules.Loot.Respawn
	}
}

func (w *World) updateLoot() {
	var due []maps.Item
	w.loot = slices.DeleteFunc(w.loot, func(l *loot) bool {
		switch dropped := l.owner != 0; {
		case dropped && l.taken:
		case dropped && w.now >= l.changeAt:
			w.remove(&l.Object)
		case l.taken && w.now >= l.changeAt:
			due = append(due, maps.Item{Cell: l.Cell, Kind: l.item})
		default:
			return false
		}
		return true
	})
	for _, item := range due {
		w.stock(item)
	}
}
