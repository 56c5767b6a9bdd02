package game

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// key returns the name of a control's.
func (p *play) key(c input.Control) string { return p.prefs.keys.Name(c) }

// press gives a key to whatever has the keys, and reports whether the player has left.
func (p *play) press(k tea.Key) (quit bool) {
	asked, confirmed := p.asking, p.confirms(k)
	p.asking = noQuestion
	scrolls := false
	switch p.overlay.(type) {
	case *commandList, *optionsMenu:
		scrolls = true
	}
	switch {
	case confirmed && asked == toLeave:
		return true
	case confirmed:
		p.chat.say(p, "/giveup")
	case k.Code == tea.KeyPgUp && !scrolls:
		p.log.scroll(p.layout.log.H)
	case k.Code == tea.KeyPgDown && !scrolls:
		p.log.scroll(-p.layout.log.H)
	case p.chat.typing():
		p.chat.press(p, k)
	default:
		if p.prefs.guessLayout(k) {
			p.log.add("", "AZERTY, then: q steps left, and "+p.key(input.Leave)+" leaves. "+p.key(input.Options)+" has other keyboards.", art.Gold)
		}
		if p.overlay != nil && p.overlay.press(k) {
			break
		}
		// A step that closes an overlay is taken too.
		closed := p.overlay != nil
		if p.overlay = nil; !closed || p.prefs.keys.Direction(k) != grid.None {
			p.pressOnBoard(k)
		}
	}
	return false
}

func (p *play) pressOnBoard(k tea.Key) {
	letter, _ := input.Letter(k)
	control, _ := p.prefs.keys.Control(k)
	if control.Intent().Dir != grid.None || k.Code == tea.KeyEscape {
		p.errand = nil
	}
	if p.onlooker && control.Intent() != (rules.Intent{}) {
		return
	}
	switch n := p.digits.take(p, k); {
	case n > 0:
		p.answer(n, k.IsRepeat)
	case p.pad.Press(&p.prefs.keys, k, p.Now()):
	case control == input.Chat:
		p.openChat("")
	case letter == '/':
		p.openChat("/")
	case control == input.Help:
		p.open(newHelp(p))
	case control == input.Options:
		p.open(&optionsMenu{prefs: p.prefs, client: p.Client})
	case control == input.Drink:
		p.handleItem(rules.Use, "")
	case control == input.Items:
		p.open(&inventory{play: p})
	case control == input.Map:
		p.open(&overview{play: p})
	case control == input.Journal && p.ServerHas(proto.Feature_FEATURE_THINGS):
		p.open(newJournal(p))
	case control == input.Call && p.hasParties():
		p.call()
	case control == input.Give && p.Me.Fall != nil:
		p.asking = toGiveUp
	case control == input.Talents && p.hasPerks() && !k.IsRepeat:
		p.showsTalents = !p.showsTalents
	case control == input.Leave:
		p.asking = toLeave
	case k.Code == tea.KeyTab:
		p.talk.box.page++
	case k.Code == tea.KeyEscape && p.showsTalents:
		p.showsTalents = false
	case k.Code == tea.KeyEscape:
		p.talk.dismiss(p)
		p.inviter, p.log.back = passing{}, 0
	}
}
