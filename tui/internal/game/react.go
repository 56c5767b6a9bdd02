package game

import (
	"fmt"
	"strconv"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// react shows an event on the board and in the log.
func (p *play) react(e client.Event) {
	switch e.Kind {
	case client.Arrived:
		p.sparks, p.camera = sparks{}, camera{}
		p.sparks.announce(e.Text, p.now)
		if p.log.empty() {
			p.greet()
		}
	case client.Shown:
		p.sparks.show(e, p.Board(), p.now)
	case client.Landed:
		p.sparks.mark(e.Cells, "**", art.Ember, p.now)
	case client.Hit:
		p.reactToHit(e)
	case client.Died:
		if e.Object.ID == p.Me.ID {
			p.log.add("", "You were slain by "+p.Me.KilledBy+".", art.Red)
		} else if e.By != nil && e.Object.Template.Family() == p.Me.Template.Family() {
			p.log.add("", e.Object.Name+" was slain by "+e.By.Name+".", art.Red)
		}
	case client.Told:
		colour := art.Green
		if e.Story {
			colour = 223
		}
		p.log.add("", e.Text, colour)
		if e.Major {
			p.sparks.announce(e.Text, p.now)
		}
	case client.Spoken:
		p.talk.hear(e.Object.ID, e.Talk)
	case client.Heard:
		p.hear(e.Chat)
	}
}

// greet repeats what the title screen said, for one who pressed Enter before it was drawn.
func (p *play) greet() {
	p.log.add("", "Welcome, "+p.Me.Name+". Walk with WASD or the arrows.", art.Gold)
	if motd := plain.Text(p.Welcome.GetMotd(), wire.MaxMOTD); motd != "" {
		p.log.add("", motd, art.White)
	}
	if p.Welcome.GetGuest() {
		for _, line := range guestAdvice {
			p.log.add("", line, art.Ember)
		}
	}
}

func (p *play) reactToHit(e client.Event) {
	colour := art.Grey
	switch {
	case e.Object.ID == p.Me.ID && e.By != nil && e.By.Name != "":
		colour = art.Red
		p.log.tally(e.By.Name+" hits you", e.Damage, art.Red)
		p.panel.aim(e.By.ID, false, p.now)
	case e.Object.ID == p.Me.ID:
		colour = art.Red
		p.log.tally("You are hit", e.Damage, art.Red)
	case e.By != nil && e.By.ID == p.Me.ID:
		colour = art.White
		p.log.tally("You hit "+e.Object.Name, e.Damage, art.Grey)
		p.panel.aim(e.Object.ID, true, p.now)
	}
	p.sparks.flashes = append(p.sparks.flashes, flash{e.Object.ID, p.now + flashTime})
	p.sparks.float(p.headroom(e.Object), "-"+strconv.Itoa(e.Damage), art.Bold(colour), p.now)
}

// headroom returns where a number can rise from o without going behind whoever stands above.
func (p *play) headroom(o *client.Object) client.Spot {
	at := o.Shown
	if above := o.Cell.Step(grid.Up, 1); above == p.Me.Body.Cell || p.CreatureAt(above) != nil {
		at.Row--
	}
	return at
}

func (p *play) hear(m *proto.S_Chat) {
	switch m.GetChannel() {
	case proto.ChatChannel_CHAT_CHANNEL_ROOM:
		p.log.add(m.GetFrom()+":", m.GetText(), art.White)
	case proto.ChatChannel_CHAT_CHANNEL_WORLD:
		p.log.add("[world] "+m.GetFrom()+":", m.GetText(), art.Ember)
	case proto.ChatChannel_CHAT_CHANNEL_WHISPER:
		p.log.add(fmt.Sprintf("%s » %s:", m.GetFrom(), m.GetTo()), m.GetText(), art.Violet)
	default:
		p.log.add("", m.GetText(), art.Sky)
	}
}
