package game

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// react shows an event on the board and in the log.
func (p *play) react(e client.Event) {
	switch e.Kind {
	case client.Arrived:
		p.sparks, p.camera, p.chief, p.log.back, p.errand = sparks{}, camera{}, chief{}, 0, nil
		p.panel.listedAt = p.now - listTime
		p.sparks.announce(e.Text, p.now)
		if p.log.empty() && !p.onlooker {
			p.greet()
		}
		if p.Me.Sheet.GetRun() != nil && !p.onlooker {
			p.arriveBelow()
		}
	case client.Shown:
		p.sparks.show(e, p.Board(), p.now)
	case client.Landed:
		p.sparks.mark(e.Cells, "**", art.Ember, p.now)
	case client.Hit:
		p.reactToHit(e)
	case client.Died:
		p.reactToDeath(e)
		if p.chief.object != nil && p.chief.object.ID == e.Object.ID {
			p.chief = chief{}
		}
	case client.Told:
		p.log.add("", p.prefs.keys.Reword(e.Text), noticeColour(e))
		if strings.Contains(e.Text, " has gone below. ") { // an invitation to a run
			p.ring()
		}
		if e.Major {
			p.sparks.announce(e.Text, p.now)
		}
	case client.Spoken:
		p.talk.hear(e.Object.ID, e.Talk)
		p.showsTalents = false
	case client.Ended:
		if p.onlooker {
			p.sumUp(e)
			return
		}
		p.ending = &ending{play: p, title: e.Text, lines: e.Talk.GetLines(), again: e.Again}
		if e.Again != "" {
			p.sumUp(e)
		} else {
			p.log.add("", "That is the story done. Catch your breath.", art.Gold)
		}
	case client.Heard:
		p.hear(e.Chat)
	case client.Called:
		p.sparks.addBeacon(e.Text, e.Cell, colourOf(p.Member(e.Text)), p.now)
	}
}

// greet repeats what the title screen said, for one who pressed Enter before it was drawn.
func (p *play) greet() {
	p.log.add("", "Welcome, "+p.Me.Name+". Walk with "+p.prefs.keys.Steps()+" or the arrows.", art.Gold)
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
	case e.Object.ID == p.Me.ID && e.Damage == 0: // a shield has taken it
		p.fightUntil = p.now + fightLag
		p.sparks.float(e.Object.Shown, "blocked", art.Plain(art.Ice), p.now)
		return
	case e.Object.ID == p.Me.ID && e.By != nil && e.By.Name != "":
		colour = art.Red
		p.log.tally(e.By.Name+" hits "+p.person("you", ""), e.Damage, art.Red)
		p.panel.aim(e.By.ID, false, p.now)
	case e.Object.ID == p.Me.ID:
		colour = art.Red
		p.log.tally(p.person("You are", " is")+" hit", e.Damage, art.Red)
	case e.By != nil && e.By.ID == p.Me.ID:
		colour = art.White
		p.log.tally(p.person("You hit ", " hits ")+e.Object.Name, e.Damage, art.Grey)
		p.panel.aim(e.Object.ID, true, p.now)
	}
	if e.Object.ID == p.Me.ID || e.By != nil && e.By.ID == p.Me.ID {
		p.fightUntil, p.showsTalents = p.now+fightLag, p.showsTalents && !p.boonWaits() // which nobody asked to see
	}
	if !p.prefs.on(fewerFlashesOption) {
		p.sparks.flashes = append(p.sparks.flashes, flash{e.Object.ID, p.now + flashTime})
	}
	p.sparks.float(e.Object.Shown, "-"+strconv.Itoa(e.Damage), art.Bold(colour), p.now)
}

// badNews matches the notices that should not look like a gain.
var badNews = regexp.MustCompile(`^You (lost|need|left in a fight|are down)\b|(^|, )-\d+ |^\S+ is down\b`)

func noticeColour(e client.Event) screen.Color {
	switch {
	case e.Story:
		return 223
	case badNews.MatchString(e.Text):
		return art.Red
	}
	return art.Green
}

func (p *play) hear(m *proto.S_Chat) {
	from, text := m.GetFrom(), m.GetText()
	speaker, colour := from+":", art.White
	if m.GetEmote() {
		speaker = "* " + from
	}
	if m.GetWatcher() {
		speaker = from + " (watching):"
	}
	switch m.GetChannel() {
	case proto.ChatChannel_CHAT_CHANNEL_ROOM:
	case proto.ChatChannel_CHAT_CHANNEL_PARTY:
		speaker, colour = "[party] "+speaker, 159
	case proto.ChatChannel_CHAT_CHANNEL_WORLD:
		speaker, colour = "[world] "+speaker, art.Ember
	case proto.ChatChannel_CHAT_CHANNEL_WHISPER:
		speaker, colour = fmt.Sprintf("%s » %s:", from, m.GetTo()), art.Violet
		p.chat.hear(m.GetTo())
		if from != p.Me.Name {
			p.ring()
		}
	default:
		p.hearServer(staffMark(m) + text)
		return
	}
	p.chat.hear(from)
	p.log.quote(staffMark(m)+speaker, p.nameStyle(from, art.Bold(art.Sky)), text, colour)
}

func (p *play) hearServer(text string) {
	colour := art.Sky
	if name, rest, _ := strings.Cut(text, " "); strings.HasPrefix(rest, "invites you") && p.hasParties() {
		colour, p.inviter = art.Gold, passing{name, p.now + inviteTime}
		p.chat.hear(name)
		p.ring()
	}
	p.log.add("", text, colour)
}

// ring rings the bell, for one who wants it.
func (p *play) ring() {
	if p.prefs.on(bellOption) && !p.onlooker {
		p.bells++
	}
}
