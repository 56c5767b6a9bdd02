package room

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// maxNoted changes are remembered one by one. Past that, looking around is as cheap.
const maxNoted = 12

// Sink takes a viewer's frames. It is called on the room's goroutine, and must not block.
type Sink interface {
	// Frame takes an encoded frame, which is only valid during the call.
	Frame(encoded []byte)
}

// Viewer is an eye, a sink for frames, and what that sink has been told. A frame
// is the difference between that and the present, so falling behind costs no memory.
type Viewer struct {
	// What each change touches comes first, to share a cache line. x and y are the viewport.
	x, y int8
	// dirty is set when something in view may have changed: what is noted, or anything if lookAround.
	dirty, lookAround bool
	noted             int8
	// stale is set in place of dirty for what can wait for patience more milliseconds.
	stale    bool
	patience uint8
	// unread counts frames that are not yet acknowledged, and nextAt spaces them.
	unread uint32
	nextAt rules.Millis
	// wakeAt is the time that it is filed under in the agenda.
	wakeAt rules.Millis
	// sink is nil once there is nobody to send frames to.
	sink Sink
	// eye is the player that the view is centred on, whom frames describe apart. member is that player if it is the viewer's own, or else nil.
	eye    *world.Object
	member *Member
	notes  [maxNoted]*world.Object

	// subject is the eye's member, told how it stood for the last frame, and at where.
	subject *Member
	told    selfSighting
	toldKit rules.Kit
	at      grid.Cell
	known   []sighting // in id order
	events  []world.Event

	// watch is nil for a player.
	watch *watch
	// entering is set until the first frame, which names the map.
	entering bool
	// sync is a number that the client asked to have repeated.
	sync uint32
	// overview is set when the client has asked for one, which it may again at overviewAt.
	overview   bool
	overviewAt rules.Millis
}

// sighting is an object as a client last heard of it.
type sighting struct {
	id             grid.ID
	object         *world.Object
	pose           rules.Pose
	hp             int32
	warps, edition uint32
	// veiled is set for one in the dark, of which only its blow has been told.
	on, veiled bool
	windup     *world.Windup
}

func sight(o *world.Object) sighting {
	return sighting{id: o.ID, object: o, pose: o.Pose, hp: int32(o.HP), edition: o.Edition, warps: o.Warps, windup: o.Windup}
}

// restart has v told everything afresh.
func (r *Room) restart(v *Viewer) {
	*v = Viewer{
		x: v.x, y: v.y, unread: v.unread, wakeAt: v.wakeAt, sink: v.sink, eye: v.eye, member: v.member, subject: v.subject, watch: v.watch,
		dirty: true, lookAround: true, entering: true,
	}
	r.agenda.update(v)
}

func (v *Viewer) listening() bool { return v.sink != nil }

func (v *Viewer) acknowledge(frames uint32) { v.unread -= min(frames, v.unread) }

func (v *Viewer) askOverview(msg *proto.C_Play, now rules.Millis) {
	if msg.GetOverview() && now >= v.overviewAt {
		v.overview, v.overviewAt, v.dirty = true, now+overviewInterval, true
	}
}

func (v *Viewer) resize(x, y uint32) {
	v.x, v.y, v.dirty, v.lookAround = int8(min(x, limits.ViewX)), int8(min(y, limits.ViewY)), true, true
}

func (v *Viewer) note(o *world.Object) {
	switch {
	case v.lookAround || slices.Contains(v.notes[:v.noted], o):
	case v.noted == maxNoted || o.Personal:
		v.lookAround = true
	default:
		v.notes[v.noted] = o
		v.noted++
	}
}
