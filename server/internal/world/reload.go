package world

import (
	"reflect"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// Reload takes up a new version of the map and the rules. Whatever has the same entry
// as before stays as it is, unless the cell that it is on no longer allows that. A
// player for whom there is no cell at all is left off the board, and Leaving.
func (r *Room) Reload(g Setup, now rules.Millis) {
	r.Setup, r.terms, r.now = g, termsOf(r.ID, g.Rules), now
	r.clearBoard()
	old := r.circuit
	r.circuit = circuit{signals: map[string]*signal{}, things: map[grid.Cell]*thing{}}
	// In order of who has the best right to a cell.
	r.reloadNPCs()
	r.reloadThings(old)
	var displaced []*Player
	r.players = slices.DeleteFunc(r.players, func(p *Player) bool {
		r.equip(p)
		r.resendSheet(p) // its goal may have moved
		p.due, p.markStale = false, true
		if p.offer != nil && !r.stillAsks(p.offer) {
			p.offer = nil
		}
		stays := r.standable(p.Cell)
		if stays {
			r.add(&p.Object)
		} else {
			r.drop(&p.Object)
			displaced = append(displaced, p)
		}
		return !stays
	})
	r.reloadCrates(old.crates)
	r.reloadMonsters()
	for _, p := range displaced {
		p.Warps++
		if r.seat(p) != nil {
			r.SendToStart(p)
		} else {
			r.tell(p, "The ground shifts under you, and you stand a little aside.")
		}
	}
	r.rewire(old)
	r.reloadLoot()
	r.hazards = slices.DeleteFunc(r.hazards, func(h *hazard) bool { return !r.keepIf(r.board.Walkable(h.Cell), &h.Object) })
	r.summoned, r.ended = nil, nil
	r.shots = slices.DeleteFunc(r.shots, func(s *shot) bool { return !r.keepIf(r.board.At(s.Cell).Crossable(), &s.Object) })
	for _, p := range r.players {
		for i, t := range r.wiring.Triggers {
			p.held[i] = r.holds(p, t.When) // what holds already has not come true
		}
		r.requestReview(p)
	}
	r.settle()
	for _, p := range r.players {
		r.rescue(p)
	}
}

// stillAsks reports whether the map still has the NPC and the choices of an offer.
func (r *Room) stillAsks(o *Offer) bool {
	return o.From.OnBoard && !slices.ContainsFunc(o.Choices, func(was *wiring.Choice) bool {
		return !slices.ContainsFunc(r.wiring.Choices(o.From.npc.Talk, nil), func(c *wiring.Choice) bool { return reflect.DeepEqual(c, was) })
	})
}

// drop leaves an object of the old board off the new one.
func (r *Room) drop(o *Object) {
	o.OnBoard = false
	r.markChanged(o)
}

// keepIf puts an object of the old board on the new one, or not, and returns keep.
func (r *Room) keepIf(keep bool, o *Object) bool {
	if keep {
		r.add(o)
	} else {
		r.drop(o)
	}
	return keep
}

func (r *Room) reloadNPCs() {
	old := map[grid.Cell]*Object{}
	for _, o := range r.npcs {
		r.drop(o)
		old[o.Cell] = o
	}
	r.npcs = nil
	for t := range r.each(wiring.NPC) {
		if o := old[t.Cell]; o != nil && o.Name == t.Name && o.Template == npcTemplate(t.Entry) {
			o.npc, r.npcs = t.Entry, append(r.npcs, o)
			r.add(o)
		} else {
			r.addNPC(t)
		}
	}
}

// reloadMonsters keeps the dens whose entries and kinds are the same, full or empty. It leaves new ones empty.
func (r *Room) reloadMonsters() {
	old, kept := map[grid.Cell]*den{}, map[*den]bool{}
	for _, d := range r.dens {
		old[d.Cell] = d
	}
	r.dens = nil
	for t := range r.each(wiring.Monster) {
		d, kind := old[t.Cell], r.Rules.Monsters[t.Name]
		if d != nil && alike(d.Entry, t.Entry) && (d.kind == kind || reflect.DeepEqual(d.kind, kind)) {
			d.Entry, d.kind, kept[d] = t.Entry, kind, true
			r.dens = append(r.dens, d)
		} else if kind != nil {
			r.dens = append(r.dens, &den{Thing: t, kind: kind})
		}
	}
	r.emptyDens = slices.DeleteFunc(r.emptyDens, func(d *den) bool { return !kept[d] })
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		r.drop(&m.Object)
		if kept[m.den] && r.roomFor(&m.Object, m.Cell) {
			r.add(&m.Object)
		}
		return !kept[m.den]
	})
	// One whose cell is gone goes home, with its wounds.
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		if m.OnBoard {
			return false
		}
		home, found := r.nearest(m.den.Cell, func(c grid.Cell) bool { return r.roomFor(&m.Object, c) })
		if !found {
			m.den.monster = nil
			return true
		}
		m.Cell, m.anchor, m.goal, m.route, m.trail, m.Windup = home, home, home, nil, nil, nil
		m.Warps++
		r.add(&m.Object)
		return false
	})
}

// reloadLoot keeps what the map still has, taken or not, and every drop.
func (r *Room) reloadLoot() {
	unmatched := map[maps.Item]bool{}
	for t := range r.each(wiring.Item) {
		unmatched[maps.Item{Cell: t.Cell, Kind: t.Name}] = true
	}
	r.loot = slices.DeleteFunc(r.loot, func(l *loot) bool {
		entry := maps.Item{Cell: l.Cell, Kind: l.item}
		kind := r.Rules.Items[l.item]
		kept := unmatched[entry] && l.Template == r.Rules.ItemTemplate(l.item) && (kind == nil || kind.Name == l.Name)
		if l.owner != 0 {
			kept = l.taken || r.rehouse(l)
		} else if kept {
			delete(unmatched, entry)
		}
		if !l.taken {
			r.keepIf(kept, &l.Object)
		}
		return !kept
	})
	for t := range r.each(wiring.Item) {
		if item := (maps.Item{Cell: t.Cell, Kind: t.Name}); unmatched[item] {
			r.placeItem(item)
		}
	}
}

// rehouse moves a drop to the nearest cell that its owner can get to, and reports whether there is one.
func (r *Room) rehouse(l *loot) (found bool) {
	r.markChanged(&l.Object)
	l.Cell, found = r.nearest(l.Cell, func(c grid.Cell) bool {
		npc := r.creatureAt(c)
		_, portal := r.portals[c]
		return r.board.Walkable(c) && r.Free.Has(c) && !portal && (npc == nil || npc.npc == nil && npc.thing == nil)
	})
	return found
}
