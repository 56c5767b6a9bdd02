package session

import (
	"strings"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/names"
	"github.com/cango/cango/internal/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// A player may say this many lines a second, and this many at once: more than anyone types.
const chatRate, chatBurst = 1, 10

func (s *session) readChat(stream *wire.Stream) error {
	s.chat.Attach(stream)
	reading, speaking := rate.NewLimiter(controlRate, controlBurst), rate.NewLimiter(chatRate, chatBurst)
	for {
		var m proto.C_Chat
		if err := stream.Read(&m); err != nil {
			return err
		}
		a := s.avatar.Load()
		if a == nil {
			return wire.Violation("chat came before entering")
		}
		if err := s.pace(reading); err != nil {
			return err
		}
		switch text := plain.Text(m.GetText(), wire.MaxChat); {
		case text == "":
		case !speaking.Allow():
			s.inform("You are chatting too fast, so that line was not sent.")
		case strings.HasPrefix(text, "/"):
			a.obey(text[1:])
		default:
			a.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, Room: a.current().Room, Text: text})
		}
		s.chat.Send(&proto.S_Chat{Ack: true})
	}
}

// inform sends the player a line from the server. Like all chat, it is dropped
// for a client that is not reading.
func (s *session) inform(text string) {
	s.chat.Send(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text})
}

// Post is a line of chat on its way to those who should hear it.
type Post struct {
	Channel    proto.ChatChannel
	From, Text string
	// Room is for room chat, and To for a whisper.
	Room, To string
}

func (a *avatar) speak(p Post) {
	p.From = a.current().Name
	a.session.hub.Deliver(p)
}

// Deliver passes a post to the players on this server whom it is for.
func (h *Hub) Deliver(p Post) {
	m := &proto.S_Chat{Channel: p.Channel, From: p.From, To: p.To, Text: p.Text}
	from, to := names.Key(p.From), names.Key(p.To)
	for _, a := range h.avatars() {
		switch {
		case p.Room != "" && a.current().Room != p.Room:
		case p.To != "" && a.nameKey != to && a.nameKey != from:
		case !a.ignores(from):
			a.session.chat.Send(m)
		}
	}
}
