package room

import (
	"slices"

	"github.com/cango/cango/internal/rules"
)

// Reload takes up a new atlas, which changes only what differs in this room's map.
// If the atlas no longer has the room, everyone leaves, and it returns false.
func (r *Room) Reload(atlas *Atlas, now rules.Millis) (exists bool) {
	r.catchUp(now)
	id, old, next, sameRules := r.world.ID, r.prepared, r.prepared, r.atlas.Rules == atlas.Rules
	if !id.IsFloor() { // which stays as it was made
		next = atlas.resolve(id)
	}
	r.atlas, r.world.Maps = atlas, atlas.Maps
	if next == nil {
		for _, m := range slices.Clone(r.members) {
			m.notices = []string{r.world.Map.Title + " is no longer part of this world, so you are in " + atlas.Maps.First().Title + "."}
			r.world.SendToStart(m.player)
			r.release(m, Onward, now)
		}
		return false
	}
	if next == old && sameRules {
		r.world.Retell(atlas.setup(id, next).Story)
		r.broadcast()
		return true
	}
	kits := map[*Member]rules.Kit{}
	for _, m := range r.members {
		kits[m] = m.player.Kit
	}
	r.prepared = next
	r.world.Reload(atlas.setup(id, next), now)
	all := r.members
	r.members = nil
	for _, m := range all {
		if m.player.OnBoard {
			r.enrol(m)
			continue
		}
		m.notices = []string{r.world.Map.Title + " has shrunk, and had no cell left for you."}
		r.save(m, now)
		r.dismiss(m, Onward)
	}
	r.broadcast()
	redrawn := next.shown.hash != old.shown.hash || next.plain.hash != old.plain.hash
	for _, m := range r.members {
		r.reviewWatchers(m)
		if redrawn || m.player.Kit != kits[m] { // which clients are sent only as they enter
			r.begin(m, now)
		}
	}
	return true
}

// SetAtlas gives every room, running or not, new maps.
func (d *Directory) SetAtlas(atlas *Atlas) {
	d.atlas.Store(atlas)
	for _, r := range d.running() {
		r.post(func(room *Room, now rules.Millis) { r.stopping = !room.Reload(atlas, now) })
	}
}
