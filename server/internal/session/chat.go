package session

import (
	"golang.org/x/time/rate"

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
		default:
			a.say(text)
		}
		s.chat.Send(&proto.S_Chat{Ack: true})
	}
}

// inform sends the player a line from the server. Like all chat, it is dropped
// for a client that is not reading.
func (s *session) inform(text string) {
	s.chat.Send(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text})
}

// say sends a line to everyone in the speaker's room.
func (a *avatar) say(text string) {
	here, m := a.current(), &proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, Text: text}
	m.From = here.Name
	for _, other := range a.session.hub.avatars() {
		if other.current().Room == here.Room {
			other.session.chat.Send(m)
		}
	}
}
