package social

import (
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// Post is a line of chat on its way to those who should hear it.
type Post struct {
	Channel    proto.ChatChannel
	From, Text string
	// Room is for room chat. To, if set, is the only one who hears it beside its speaker.
	Room world.RoomID
	To   string
}

// Announcement returns a line from the server to everyone.
func Announcement(text string) Post {
	return Post{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text}
}

// Deliver passes a post to those on this server who should hear it.
func (c *Community) Deliver(post Post) {
	m := &proto.S_Chat{Channel: post.Channel, From: post.From, To: post.To, Text: post.Text}
	from, to := names.Key(post.From), names.Key(post.To)
	for _, p := range c.players() {
		if p.hears(post, from, to) {
			p.conn.Chat(m)
		}
	}
}

func (p *Player) hears(post Post, from, to string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case post.Channel == proto.ChatChannel_CHAT_CHANNEL_ROOM && p.presence.Room != post.Room:
		return false
	case post.To != "" && p.nameKey != to && p.nameKey != from:
		return false
	}
	return !slices.Contains(p.ignored, from)
}

// Say takes a line that p has typed: chat, or a slash command. It may wait for the store.
func (p *Player) Say(line string) {
	switch text := plain.Text(line, wire.MaxChat); {
	case text == "":
	case !p.speaking.Allow():
		p.community.Meter.Refuse("chat")
		p.Inform("You are chatting too fast, so that line was not sent.")
	case strings.HasPrefix(text, "/"):
		p.runCommand(text[1:])
	default:
		p.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, Room: p.Presence().Room, Text: text})
	}
}

// Inform sends p a line from the server.
func (p *Player) Inform(text string) {
	p.conn.Chat(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text})
}

func (p *Player) speak(post Post) {
	if mute := p.mute.Load(); mute != nil && (mute.Until.IsZero() || time.Now().Before(mute.Until)) {
		p.Inform(mute.Tell("You are muted"))
		return
	}
	post.From = p.Presence().Name
	p.community.World.Post(post)
}

func (p *Player) whisper(rest string) error {
	name, text := firstWord(rest)
	if text == "" {
		return errUsage
	}
	to, online := p.community.Seek(name)
	if !online {
		return errNobody
	}
	p.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_WHISPER, To: to.Name, Text: text})
	return nil
}

func (p *Player) shout(text string) error {
	if text == "" {
		return errUsage
	}
	p.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_WORLD, Text: text})
	return nil
}
