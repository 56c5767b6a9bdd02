package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// seat is a Seat in a room on this machine. It has no member if it is a watcher's.
type seat struct {
	runner  *runner
	member  *Member
	watcher *Viewer
}

func (s *seat) Send(msg *proto.C_Play) {
	s.runner.post(func(room *Room, now rules.Millis) {
		if s.member != nil {
			room.Receive(s.member, msg, now)
		} else {
			room.receiveFromWatcher(s.watcher, msg, now)
		}
	})
}

func (s *seat) Order(o Order) {
	if s.member != nil {
		s.runner.post(func(room *Room, now rules.Millis) { room.Obey(s.member, o, now) })
	}
}

func (s *seat) Leave(why Parting) {
	s.runner.post(func(room *Room, now rules.Millis) {
		if s.member != nil {
			room.Leave(s.member, why, now)
		} else {
			room.unwatch(s.watcher)
		}
	})
}
