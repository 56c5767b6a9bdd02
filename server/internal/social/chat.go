package session

import (
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

func (s *session) readChat(stream *wire.Stream) error {
	s.chat.Attach(stream)
	limits := s.hub.Limits
	reading := rate.NewLimiter(controlRate, controlBurst)
	speaking := rate.NewLimiter(rate.Limit(limits.ChatPerMinute)/60, limits.ChatBurst)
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
		s.active.Store(true)
		switch text := plain.Text(m.GetText(), wire.MaxChat); {
		case text == "":
		case !speaking.Allow():
			s.hub.Meter.Refuse("chat")
			s.inform("You are chatting too fast, so that line was not sent.")
		case strings.HasPrefix(text, "/"):
			a.obey(text[1:])
		default:
			a.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, Room: a.current().RoomKey(), Text: text})
		}
		s.chat.Send(&proto.S_Chat{Ack: true})
	}
}

// inform sends the player a line from the server. Like all chat, it is dropped
// for a client that is not reading.
func (s *session) inform(text string) {
	s.chat.Send(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text})
}

func (a *avatar) speak(p Post) {
	if mute := a.session.mute.Load(); mute != nil && (mute.Until.IsZero() || time.Now().Before(mute.Until)) {
		a.session.inform(sentence("You are muted", *mute))
		return
	}
	p.From = a.current().Name
	a.session.hub.Announce(Order{Post: &p})
}
