package room

import (
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

// Reload takes up a new atlas. If this room's map has changed, its monsters
// start afresh, and its players stay where they are if they can.
func (r *Room) Reload(atlas *Atlas, now rules.Millis) {
	r.catchUp(now)
	name, roomMap := r.world.Map.Name, atlas.Resolve(r.world.ID)
	if roomMap == nil {
		r.Close(now) // its occupants go on to the first room
		return
	}
	same := roomMap == r.world.Map && atlas.hashes[name] == r.atlas.hashes[name]
	r.atlas, r.world.Maps, r.world.Story = atlas, atlas.Maps, atlas.Story
	if same {
		return
	}
	players := make([]*world.Player, len(r.members))
	for i, m := range r.members {
		players[i] = m.player
	}
	var homeless []*world.Player
	r.world, homeless = r.world.Rebuild(roomMap, players, now)
	r.world.Changes = nil // everyone is told everything anyway
	all := r.members
	r.members = nil
	for _, m := range all {
		if slices.Contains(homeless, m.player) {
			r.dismiss(m, Closed)
		} else {
			r.enrol(m)
			r.begin(m, now)
		}
	}
	for _, v := range r.onlookers {
		r.restart(v)
	}
}

// SetAtlas gives every room, running or not, new maps.
func (d *Directory) SetAtlas(atlas *Atlas) {
	d.atlas.Store(atlas)
	for _, r := range d.running() {
		r.post(func(room *Room, now rules.Millis) { room.Reload(atlas, now) })
	}
}
