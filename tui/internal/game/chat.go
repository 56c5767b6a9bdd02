package game

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// maxRecalled lines can be brought back with Up, and maxHeard speakers' names with Tab.
const maxRecalled, maxHeard = 50, 20

// maxHeld lines is more than can be typed on the way to a room.
const maxHeld = 8

// chat is the line being typed, and what helps to type it.
type chat struct {
	// field is nil while it is closed.
	field      *art.Field
	completion completion
	// said is the earlier lines, the newest last. back is how far up them the field is, and draft what it held before.
	said  []string
	back  int
	draft string
	// heard is who has spoken, the latest first.
	heard []string
	// held is the lines that were sent between two rooms, and wait for the next.
	held []string
	// post is the client's Say.
	post func(line string) bool
}

func (c *chat) typing() bool { return c.field != nil }

func (p *play) openChat(start string) {
	p.pad.LetGo()
	p.chat.field, p.chat.completion, p.chat.back = art.NewField(start, wire.MaxChat), completion{}, 0
}

// openGift opens the chat with the command that gives an item, and the likeliest name.
func (p *play) openGift(item string) {
	p.openChat("")
	c := &p.chat
	c.completion = completion{before: "/give ", after: " " + item, options: p.knownNames()}
	c.completion.fill(c.field)
}

// edit takes a key press or a paste that changes the line, or moves in it.
func (c *chat) edit(msg tea.Msg) {
	c.completion = completion{}
	c.field.Update(msg)
}

func (c *chat) press(p *play, k tea.Key) {
	switch {
	case k.Code == tea.KeyEscape:
		c.field = nil
	case k.Code == tea.KeyTab:
		c.complete(p, k.Mod&tea.ModShift != 0)
	case k.Code == tea.KeyUp:
		c.recall(c.back + 1)
	case k.Code == tea.KeyDown:
		c.recall(c.back - 1)
	case input.IsEnter(k):
		c.send(p)
	default:
		c.edit(tea.KeyPressMsg(k))
	}
}

func (c *chat) send(p *play) {
	line := c.field.Value()
	words := strings.Fields(strings.ToLower(line))
	switch {
	case len(words) == 0:
		c.field = nil
		return
	case len(words) == 1 && (words[0] == "/help" || words[0] == "/?") && len(p.Welcome.GetCommands()) > 0:
		p.open(&commandList{commands: p.Welcome.GetCommands(), keys: &p.prefs.keys})
	case words[0] == "/watch" && p.canWatch():
		p.askToWatch(strings.Join(strings.Fields(line)[1:], " "))
	case words[0] == "/giveup" && p.standsInRun():
		p.asking = toEndRun
	case !c.say(p, line):
		return
	case words[0] == "/accept" || words[0] == "/ignore":
		p.inviter = passing{}
	}
	c.said = slices.DeleteFunc(c.said, func(old string) bool { return old == line })
	c.said = append(c.said[max(len(c.said)-maxRecalled+1, 0):], line)
	c.field, p.log.back = nil, 0
}

// say sends a line, or holds it for the room that MyPlayer is on the way to. It returns false while the link is down.
func (c *chat) say(p *play, line string) bool {
	if p.betweenRooms() && len(c.held) < maxHeld {
		c.held = append(c.held, line)
		return true
	}
	return c.post(line)
}

// betweenRooms is false of a longer wait, which has a reason, and in which one can still talk.
func (p *play) betweenRooms() bool {
	return !p.Present && !p.Reconnecting && p.Halted == "" && !p.onlooker
}

// release sends what was held, once there is somewhere for it to go.
func (c *chat) release(p *play) {
	for len(c.held) > 0 && !p.betweenRooms() && c.post(c.held[0]) {
		c.held = c.held[1:]
	}
}

func (c *chat) recall(back int) {
	if back < 0 || back > len(c.said) {
		return
	}
	if c.back == 0 {
		c.draft = c.field.Value()
	}
	line := c.draft
	if back > 0 {
		line = c.said[len(c.said)-back]
	}
	c.back, c.completion = back, completion{}
	c.field.Set(line, "")
}

func (c *chat) hear(name string) {
	c.heard = slices.DeleteFunc(c.heard, func(old string) bool { return old == name })
	c.heard = slices.Insert(c.heard[:min(len(c.heard), maxHeard-1)], 0, name)
}

// draw fills the bottom line. The keys give way to a long line, but for the one that leads out.
func (c *chat) draw(b *screen.Buffer, r screen.Rect) {
	const keysWidth = len("Enter send  Esc cancel")
	used := b.Text(r.X, r.Y, r.W, "Say: ", art.Bold(art.Gold))
	r.X, r.W = r.X+used, r.W-used
	if screen.Width(c.field.Value())+3+keysWidth <= r.W {
		r.W -= keysWidth
		art.Hints(b, r.X+r.W, r.Y, keysWidth, "Enter", "send", "Esc", "cancel")
	} else {
		r.W -= art.Right(b, r.X+r.W, r.Y, "Esc", art.Plain(art.Gold))
	}
	c.field.Draw(b, r.X, r.Y, r.W, art.Plain(art.White))
}

// help returns what Tab offers, or else how the command being typed is used, or "".
func (c *chat) help(p *play) string {
	if options, at := c.completion.options, c.completion.at; len(options) > 1 {
		return "Tab: " + strings.Join(slices.Concat(options[at+1:], options[:at]), "  ")
	}
	if word, _, whole := strings.Cut(c.field.Value(), " "); whole {
		for _, command := range p.Welcome.GetCommands() {
			if strings.EqualFold(word, "/"+command.GetName()) {
				return synopsis(command) + ": " + command.GetAbout()
			}
		}
	}
	return ""
}
