package maps

import (
	"reflect"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// list adds a thing to the exported field for its kind, if there is one.
func (m *Map) list(t wiring.Thing) {
	switch t.Kind {
	case wiring.Monster:
		m.Monsters = append(m.Monsters, Monster{t.Cell, t.Name, t.Level, t.Patrol})
	case wiring.NPC:
		m.NPCs = append(m.NPCs, NPC{t.Cell, t.Name, t.Says, t.Heals, t.Sells})
	case wiring.Item:
		m.Items = append(m.Items, Item{t.Cell, t.Name})
	case wiring.Portal:
		if t.Stair == "" {
			m.Portals = append(m.Portals, Portal{t.Cell, t.Portal, t.At})
		}
	}
}

// rewire makes the wiring, by which the game goes, agree with exported fields that a program has changed.
func (m *Map) rewire() {
	room := *wiring.Of(m)
	var listed Map
	for _, t := range room.Things {
		listed.list(t)
	}
	if reflect.DeepEqual(listed, Map{Monsters: m.Monsters, NPCs: m.NPCs, Items: m.Items, Portals: m.Portals}) {
		return
	}
	things := slices.DeleteFunc(slices.Clone(room.Things), func(t wiring.Thing) bool { return t.Kind >= wiring.Monster && t.Kind <= wiring.Portal && t.Stair == "" })
	put := func(c grid.Cell, kind wiring.Kind) *wiring.Entry {
		e := &wiring.Entry{Kind: kind}
		if old := room.At(c); old.Kind == kind {
			*e = *old
		}
		things = append(things, wiring.Thing{Cell: c, Entry: e})
		return e
	}
	for _, t := range m.Monsters {
		e := put(t.Cell, wiring.Monster)
		e.Name, e.Level, e.Patrol = t.Kind, t.Level, t.Patrol
	}
	for _, t := range m.NPCs {
		e := put(t.Cell, wiring.NPC)
		e.Name, e.Says, e.Heals, e.Sells = t.Name, t.Says, t.Heals, t.Sells
	}
	for _, t := range m.Items {
		put(t.Cell, wiring.Item).Name = t.Kind
	}
	for _, t := range m.Portals {
		e := put(t.Cell, wiring.Portal)
		e.Portal, e.At, e.Stair = t.To, t.At, ""
	}
	slices.SortStableFunc(things, func(a, b wiring.Thing) int { return wiring.ReadingOrder(a.Cell, b.Cell) })
	room.Things = things
	m.wired, m.source.plans = wiring.Hold(&room), nil
}
