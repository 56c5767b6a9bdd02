package social

import (
	"strings"
	"time"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// Post is a line of chat on its way to those who should hear it.
type Post struct {
	Channel    proto.ChatChannel
	From, Text string
	// Room is for room chat. To, if set, is the only one who hears it beside its speaker.
	Room world.RoomID
	To   string
	// Party is for party chat, and Members are their ids.
	Party   int64   `json:",omitempty"`
	Members []int64 `json:",omitempty"`
	Emote   bool    `json:",omitempty"`
	// Watcher is set for a cheer.
	Watcher bool `json:",omitempty"`
	// Staff is set for a moderator's line, and for an announcement.
	Staff   bool     `json:",omitempty"`
	Speaker Identity `json:",omitzero"`
	// At is when its speaker's server took it.
	At time.Time `json:",omitzero"`
}

// Announcement returns a line from the server to everyone.
func Announcement(text string) Post {
	return Post{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text, Staff: true}
}

// Deliver passes a post to those on this server who should hear it.
func (c *Community) Deliver(post Post) {
	m := &proto.S_Chat{Channel: post.Channel, From: post.From, To: post.To, Text: post.Text, Emote: post.Emote, Watcher: post.Watcher, Staff: post.Staff}
	from, to := names.Key(post.From), names.Key(post.To)
	var marks []string
	if post.From != "" {
		marks = post.Speaker.marks(post.From)
		c.recent.add(post, from)
	}
	for _, p := range c.hearers(post) {
		if p.hears(post, from, to, marks) {
			p.conn.Chat(m)
		}
	}
}

// hears reports whether p is to hear a post, and notes who is to be answered.
func (p *Player) hears(post Post, from, to string, marks []string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case post.Channel == proto.ChatChannel_CHAT_CHANNEL_ROOM && p.presence.Room != post.Room:
		return false
	case p.presence.Watching && (post.To != "" || post.Party != 0):
		return false
	case post.To != "" && p.nameKey != to && p.nameKey != from:
		return false
	case post.Party != 0 && post.Party != p.party.ID, post.Speaker != p.presence.Identity && p.shuns(marks):
		return false
	}
	if post.Channel == proto.ChatChannel_CHAT_CHANNEL_WHISPER && p.nameKey == to {
		p.whisperer = post.From
	}
	return true
}

// Say takes a line that p has typed: chat, or a slash command. It may wait for the store.
func (p *Player) Say(line string) {
	if p.Presence().Account == 0 {
		_ = p.LoadAccount() // which entering may have made; until it is known, the key stands for it
	}
	switch text := plain.Text(line, wire.MaxChat); {
	case text == "":
	case !p.speaking.Allow():
		p.community.Meter.Refuse("chat")
		p.Inform("You are chatting too fast, so that line was not sent.")
	case strings.HasPrefix(text, "/"):
		p.runCommand(text[1:])
	case p.Presence().Watching && p.Presence().Room == (world.RoomID{}):
		p.Inform("There is nobody to cheer just now.")
	default:
		p.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, Room: p.Presence().Room, Text: text})
	}
}

// Inform sends p a line from the server.
func (p *Player) Inform(text string) {
	p.conn.Chat(&proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: text})
}

func (p *Player) speak(post Post) {
	if !p.muted() {
		p.mu.Lock()
		post.From, post.Speaker, post.Watcher, post.Staff = p.presence.Name, p.presence.Identity, p.presence.Watching, p.role.Has(store.Moderator)
		p.mu.Unlock()
		post.At = time.Now()
		p.community.World.Post(post)
	}
}

func (p *Player) whisper(rest string) error {
	name, text := firstWord(rest)
	if text == "" {
		return errUsage
	}
	to, online := p.community.Seek(name)
	if !online {
		return p.explainAbsence(name)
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

func (p *Player) reply(text string) error {
	p.mu.Lock()
	to := p.whisperer
	p.mu.Unlock()
	if to == "" {
		return UserError("Nobody has whispered to you. /w NAME TEXT starts it.")
	}
	return p.whisper(to + " " + text)
}

func (p *Player) emote(text string) error {
	if text == "" {
		return errUsage
	}
	p.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, Room: p.Presence().Room, Text: text, Emote: true})
	return nil
}
