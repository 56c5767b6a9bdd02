package room

import (
	"slices"

	"github.com/cango/cango/internal/rules"
)

// Reload takes up a new atlas, which changes only what differs in this room's map.
// If the atlas no longer has the room, everyone leaves, and it returns false.
func (r *Room) Reload(atlas *Atlas, now rules.Millis) (exists bool) {
	r.catchUp(now)
	old, next := r.prepared, atlas.resolve(r.world.ID)
	r.atlas, r.world.Maps, r.world.Story = atlas, atlas.Maps, atlas.Story
	if next == nil {
		for _, m := range slices.Clone(r.members) {
			m.notice = r.world.Map.Title + " is no longer part of this world, so you are in " + atlas.Maps.First().Title + "."
			r.world.SendToStart(m.player)
			r.release(m, Onward, now)
		}
		return false
	}
	if next == old {
		return true
	}
	r.prepared = next
	r.world.Reload(atlas.ground(next), now)
	all := r.members
	r.members = nil
	for _, m := range all {
		if m.player.OnBoard {
			r.enrol(m)
			continue
		}
		m.notice = r.world.Map.Title + " has shrunk, and had no cell left for you."
		r.save(m, now)
		r.dismiss(m, Onward)
	}
	r.broadcast()
	if next.hash != old.hash { // clients need the new terrain
		for _, m := range r.members {
			r.begin(m, now)
		}
		for _, v := range r.onlookers {
			r.restart(v)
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
