package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// maxUnread frames may be unacknowledged. This is the back-pressure: yamux's
// smallest window would hold more than a minute of stale ones.
const maxUnread = 16

// frameDue returns when v's next frame may go.
func (v *Viewer) frameDue() rules.Millis {
	switch {
	case !v.listening() || !v.dirty && !v.stale || v.unread >= maxUnread:
		return never
	case v.dirty:
		return v.nextAt
	}
	return v.nextAt + rules.Millis(v.patience)
}

// sendFrame is the one frame builder, for every kind of viewer.
func (r *Room) sendFrame(v *Viewer, now rules.Millis) {
	if m := v.member; m != nil && !v.entering && m.missesKit() {
		r.begin(m, now)
	}
	f := &r.framer
	f.begin(now)
	if v.entering {
		f.add().Enter = &proto.S_EnterGame{Room: r.world.Map.Name, MapHash: r.prepared.shown.hash[:]}
	}
	r.describeSelf(v, f)
	r.look(v, f)
	for _, e := range v.events {
		if e.Kind == world.Spoken {
			f.add().Talk = r.talk(v.subject.player, e.Talk)
		} else {
			f.event(e)
		}
	}
	if v.overview {
		f.add().Overview, v.overview = r.overview(v), false
	}
	if v.sync != 0 {
		f.add().Sync = v.sync
	}
	v.events, v.sync, v.dirty, v.stale, v.entering = v.events[:0], 0, false, false, false
	if f.empty {
		return
	}
	if v.member != nil && v.member.client.Old {
		r.translate(&f.frame, v.member)
	}
	var err error
	if f.encoded, err = wire.Append(f.encoded[:0], &f.frame); err != nil {
		panic(err) // only invalid UTF-8 can fail, and all text is cleaned on the way in
	}
	v.unread, v.nextAt = v.unread+1, r.nextFrame(now)
	if v.watch != nil && v.watch.Recorder {
		v.unread = 0
	}
	v.sink.Frame(f.encoded)
}
