package room

import (
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// A watcher's frames wait from leastLag to leastLag+lagSpread, so that a crowd of them is never in front of the player's.
const leastLag, lagSpread = 5, 40

// Audience is who may watch a player.
type Audience struct {
	Private bool `json:",omitempty"`
	// Ignored holds names.Key, or the store's mark, of those who may not.
	Ignored []string `json:",omitempty"`
}

// Watch is who would like to watch.
type Watch struct {
	// Names holds names.Key of each that they go by, and their marks.
	Names []string
	// Untried is the day whose run they have yet to have their try at, or 0.
	Untried uint64
	// Recorder is set for the server itself, which is not counted and acknowledges nothing.
	Recorder bool
}

// watch is a watcher's stay.
type watch struct {
	Watch
	occupant Occupant
	lag      rules.Millis
}

// Watch has an occupant look through the eye of the character that q names. It has no body, and no effect on the
// world. If it may not, or they are not here, it is Gone at once and Watch returns nil.
func (r *Room) Watch(q Request, occupant Occupant, now rules.Millis) *Viewer {
	r.catchUp(now)
	i := slices.IndexFunc(r.members, func(m *Member) bool { return m.plays(q.Character) })
	if i < 0 {
		occupant.Gone(Departure{Why: Onward})
		return nil
	}
	m := r.members[i]
	if reason := r.hidden(m, q.Watch); reason != "" {
		occupant.Gone(Departure{Why: Closed, Notices: []string{reason}})
		return nil
	}
	w := &watch{*q.Watch, occupant, leastLag + rules.Millis(len(m.watchers)%lagSpread)}
	v := &Viewer{sink: occupant, eye: &m.player.Object, subject: m, watch: w, wakeAt: never}
	m.watchers = append(m.watchers, v)
	if r.world.ID.IsFloor() {
		occupant.Save(Snapshot{FloorMap: r.prepared.shown.bytes})
	}
	r.widen(v, q.Client.ViewX, q.Client.ViewY)
	r.restart(v)
	v.count(1)
	r.recount(m)
	return v
}

// hidden returns why a watcher may not see m, or "". One who is ignored is told no more than anyone else.
func (r *Room) hidden(m *Member, w *Watch) string {
	name, floor := m.player.Name, r.world.ID.Floor
	switch {
	case m.audience.Private || slices.ContainsFunc(w.Names, func(key string) bool { return slices.Contains(m.audience.Ignored, key) }):
		return name + " would rather not be watched."
	case r.world.Map.PvP && r.world.Light != nil:
		return name + " is fighting in the dark, where nobody may watch."
	case floor.Daily && floor.Seed == w.Untried && slices.ContainsFunc(r.members, func(runner *Member) bool { return runner.player.Run().Counts }):
		return name + " is on today's run. Finish your own try first: /daily. A guest's does not count."
	}
	return ""
}

// reviewWatchers sends away those who may no longer see m.
func (r *Room) reviewWatchers(m *Member) {
	for _, v := range slices.Clone(m.watchers) {
		if reason := r.hidden(m, &v.watch.Watch); reason != "" {
			v.end(reason)
			r.recount(m)
		}
	}
}

// receiveFromWatcher takes a message from a watcher's client, of which it heeds only what concerns its frames.
func (r *Room) receiveFromWatcher(v *Viewer, msg *proto.C_Play, now rules.Millis) {
	if v == nil || !v.listening() {
		return
	}
	r.catchUp(now)
	v.acknowledge(msg.GetFramesRead())
	if view := msg.GetView(); view != nil {
		r.widen(v, view.GetX(), view.GetY())
	}
	v.askOverview(msg, now)
	r.agenda.update(v)
}

// unwatch ends a watcher's stay, unless it is over.
func (r *Room) unwatch(v *Viewer) {
	if v != nil && v.listening() {
		v.end("")
		r.recount(v.subject)
	}
}

func (v *Viewer) end(reason string) {
	m, d := v.subject, Departure{Why: Onward}
	if reason != "" {
		d = Departure{Why: Closed, Notices: []string{reason}}
	}
	v.sink, m.watchers = nil, slices.DeleteFunc(m.watchers, func(other *Viewer) bool { return other == v })
	v.count(-1)
	v.watch.occupant.Gone(d)
}

func (v *Viewer) count(change int) {
	if !v.watch.Recorder {
		v.subject.watchedBy += change
	}
}

// recount has m, its watchers and its server told how many watch.
func (r *Room) recount(m *Member) {
	m.unsaved = true
	r.markDirty(&m.viewer)
	for _, v := range m.watchers {
		r.markDirty(v)
	}
}
