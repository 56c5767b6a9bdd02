package session

import (
	"errors"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
)

// Order is something for every server of a world to do.
type Order struct {
	Post  *Post  `json:",omitempty"`
	Eject *Eject `json:",omitempty"`
	// Review has the rulings on every connection looked up again.
	Review bool `json:",omitempty"`
}

// Post is a line of chat on its way to those who should hear it.
type Post struct {
	Channel    proto.ChatChannel
	From, Text string
	// Room is for room chat, and To for a whisper.
	Room, To string
}

// Announcement returns a line from the server to everyone.
func Announcement(text string) *Post {
	return &Post{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text}
}

// Eject ends the connections of a character, or of a key.
type Eject struct{ Name, Key, Reason string }

// Obey carries out an order on this server.
func (h *Hub) Obey(o Order) {
	if o.Post != nil {
		h.deliver(o.Post)
	}
	if o.Eject == nil && !o.Review {
		return
	}
	for _, s := range h.allSessions() {
		if e := o.Eject; e != nil {
			if a := s.avatar.Load(); e.Key != "" && e.Key == s.peer.Key || a != nil && a.nameKey == names.Key(e.Name) {
				s.end(Farewell{Reason: e.Reason, AtOnce: true})
			}
		} else if s.admitted.Load() {
			err := s.review()
			if err == errNeedsPassword {
				err = Farewell{Reason: "Your key is no longer allowed on this server.", AtOnce: true}
			}
			// A store that cannot be reached is no reason to throw anyone out.
			if farewell, _ := errors.AsType[Farewell](err); err != nil && !farewell.Retry {
				s.end(err)
			}
		}
	}
}

func (h *Hub) deliver(p *Post) {
	m := &proto.S_Chat{Channel: p.Channel, From: p.From, To: p.To, Text: p.Text}
	from, to := names.Key(p.From), names.Key(p.To)
	for _, a := range h.avatars() {
		switch {
		case p.Room != "" && a.current().RoomKey() != p.Room:
		case p.To != "" && a.nameKey != to && a.nameKey != from:
		case !a.ignores(from):
			a.session.chat.Send(m)
		}
	}
}
