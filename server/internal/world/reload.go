package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Reload takes up a new version of the map. Whatever has the same entry as before
// stays as it is, unless the cell that it is on no longer allows that. A player
// for whom there is no cell at all is left off the board, and Leaving.
func (r *Room) Reload(g Ground, now rules.Millis) {
	r.Ground, r.now = g, now
	r.clearBoard()
	// In order of who has the best right to a cell.
	r.reloadNPCs()
	var displaced []*Player
	r.players = slices.DeleteFunc(r.players, func(p *Player) bool {
		r.resendSheet(p) // its goal may have moved
		stays := r.standable(p.Cell)
		if stays {
			r.add(&p.Object)
		} else {
			r.drop(&p.Object)
			displaced = append(displaced, p)
		}
		return !stays
	})
	added := r.reloadMonsters()
	for _, p := range displaced {
		p.Warps++
		if r.Return(p, now) != nil {
			r.SendToStart(p)
		} else {
			r.tell(p, "The ground shifts under you, and you stand a little aside.")
		}
	}
	for _, entry := range added {
		r.addDen(entry)
	}
	r.reloadLoot()
	r.shots = slices.DeleteFunc(r.shots, func(s *shot) bool { return !r.keepIf(r.board.At(s.Cell).Crossable(), &s.Object) })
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
	for i := range r.Map.NPCs {
		entry := &r.Map.NPCs[i]
		if o := old[entry.Cell]; o != nil && o.Name == entry.Name && o.Template == npcTemplate(entry) {
			o.npc, r.npcs = entry, append(r.npcs, o)
			r.add(o)
		} else {
			r.addNPC(entry)
		}
	}
}

// reloadMonsters keeps those whose entries are the same, alive or dead, and returns the entries that are new.
func (r *Room) reloadMonsters() (added []*maps.Monster) {
	unmatched := map[grid.Cell]*maps.Monster{}
	for i := range r.Map.Monsters {
		unmatched[r.Map.Monsters[i].Cell] = &r.Map.Monsters[i]
	}
	lasts := func(d den) bool {
		entry := unmatched[d.Cell]
		same := entry != nil && entry.Kind == d.Kind && entry.Level == d.Level && slices.Equal(entry.Patrol, d.Patrol)
		if same {
			delete(unmatched, d.Cell)
		}
		return same
	}
	r.emptyDens = slices.DeleteFunc(r.emptyDens, func(d den) bool { return !lasts(d) })
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		kept := lasts(m.den)
		r.keepIf(kept && r.open(m.Cell), &m.Object)
		return !kept
	})
	// One whose cell is gone goes home, with its wounds.
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		if m.OnBoard {
			return false
		}
		home, found := r.nearest(m.den.Cell, r.open)
		if !found {
			r.emptyDens = append(r.emptyDens, m.den)
			return true
		}
		m.Cell, m.anchor, m.goal, m.route, m.trail, m.Windup = home, home, home, nil, trail{}, nil
		m.Warps++
		r.add(&m.Object)
		return false
	})
	for i := range r.Map.Monsters {
		if entry := &r.Map.Monsters[i]; unmatched[entry.Cell] != nil {
			added = append(added, entry)
		}
	}
	return added
}

// reloadLoot keeps what the map still has, taken or not, and every drop.
func (r *Room) reloadLoot() {
	unmatched := map[maps.Item]bool{}
	for _, item := range r.Map.Items {
		unmatched[item] = true
	}
	r.loot = slices.DeleteFunc(r.loot, func(l *loot) bool {
		entry := maps.Item{Cell: l.Cell, Kind: l.item}
		kept := unmatched[entry]
		if l.owner == 0 {
			delete(unmatched, entry)
		} else {
			kept = l.taken || r.rehouse(l)
		}
		if !l.taken {
			r.keepIf(kept, &l.Object)
		}
		return !kept
	})
	for _, item := range r.Map.Items {
		if unmatched[item] {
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
		return r.board.Walkable(c) && r.Free.Has(c) && !portal && (npc == nil || npc.npc == nil)
	})
	return found
}
