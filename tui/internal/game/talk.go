package game

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// maxAnswers is one for each digit key.
const maxAnswers = 9

// talk is what an NPC or a sign has said, and whatever is on offer. It takes no keys but
// the digits, and stays until the player walks away, so a held key cannot skip it.
type talk struct {
	// npc is who was last greeted, and speech their answer once it has come.
	npc    grid.ID
	speech *proto.S_Talk
	// dismissed is the offer that the player has closed without an answer.
	dismissed *proto.Offer
	// answered is set once they have chosen something in this talk.
	answered bool
	box      offerBox
}

// greet reports whether an NPC is to be spoken to: for the first time, or by a fresh key when their questions are over.
func (t *talk) greet(p *play, npc grid.ID, held bool) bool {
	begins := npc != t.npc || t.answered && !held && t.offer(p) == nil
	if begins {
		t.npc, t.speech, t.answered = npc, nil, false
	}
	return begins
}

func (t *talk) hear(npc grid.ID, speech *proto.S_Talk) { t.npc, t.speech = npc, speech }

func (t *talk) dismiss(p *play) { t.npc, t.speech, t.dismissed = 0, nil, p.Me.Sheet.GetOffer() }

// offer returns the one that is open, unless MyPlayer has closed it or walked away.
func (t *talk) offer(p *play) *proto.Offer {
	offer := p.Me.Sheet.GetOffer()
	if offer == nil {
		t.dismissed = nil
	}
	if offer.GetId() == t.dismissed.GetId() || offer.GetObjectId() != 0 && !p.beside(grid.ID(offer.GetObjectId())) {
		return nil
	}
	return offer
}

func (p *play) beside(id grid.ID) bool {
	o := p.Object(id)
	return o != nil && o.Cell.Within(p.Me.Body.Cell, 1, 1)
}

// update ends the talk when the player has left.
func (t *talk) update(p *play) {
	if !p.beside(t.npc) {
		t.npc, t.speech = 0, nil
	}
}

// wares returns those that the digits have room for, after the options.
func (t *talk) wares(p *play) []*proto.ItemInfo {
	wares := t.speech.GetWares()
	return wares[:min(len(wares), max(maxAnswers-len(t.offer(p).GetOptions()), 0))]
}

// answer takes a digit.
func (t *talk) answer(p *play, n int, repeat bool) {
	options := len(t.offer(p).GetOptions())
	switch {
	case n <= options && !repeat && p.Present:
		p.Choose(n)
		t.answered = true
	case n > options && n-options <= len(t.wares(p)):
		p.handleItem(rules.Buy, t.wares(p)[n-options-1].GetItemId())
	}
}

// content returns what the box should show. It has no title if that is nothing.
func (t *talk) content(p *play) (c offerContent) {
	if npc := p.Object(t.npc); npc != nil && len(t.speech.GetLines())+len(t.wares(p)) > 0 {
		c.title, c.lines = npc.Name, t.speech.GetLines()
	}
	if offer := t.offer(p); offer != nil {
		c = offerContent{title: offer.GetTitle(), lines: offer.GetLines(), options: slices.Clip(offer.GetOptions()), hint: p.digits.hint("A number answers.")}
	}
	nameWidth := 0
	for _, ware := range t.wares(p) {
		nameWidth = max(nameWidth, screen.Width(ware.GetName()))
	}
	for _, ware := range t.wares(p) {
		c.options, c.hint = append(c.options, wareLine(ware, p.Me.Sheet, nameWidth, p.layout.board.W)), p.digits.hint("A number buys. Press "+p.key(input.Items)+" to sell.")
	}
	return c
}

// wareLine returns a ware's name, price and description, which the box wraps if it must.
func wareLine(ware *proto.ItemInfo, sheet *proto.Sheet, nameWidth, boardWidth int) string {
	price, colour := fmt.Sprintf("%4d gold", ware.GetPrice()), art.Gold
	owned := slices.ContainsFunc(sheet.GetItems(), func(item *proto.ItemInfo) bool { return item.GetItemId() == ware.GetItemId() })
	switch kind := rules.Template(ware.GetTemplateId()); {
	case owned && kind != rules.Potion && kind != rules.Token:
		price, colour = "    owned", art.Green
	case ware.GetPower() > 0 && ware.GetPower() <= rival(ware, sheet.GetItems()).GetPower():
		price, colour = "   weaker", art.Grey
	case ware.GetPrice() > sheet.GetGold():
		colour = art.Grey
	}
	// In a narrow box a long name pushes only its own price along.
	const narrow, shortName = 52, 12
	gap := "  "
	if boardWidth < narrow {
		nameWidth, gap = min(nameWidth, shortName), " "
	}
	nameWidth = min(nameWidth, min(boardWidth, offerWidth)-len("| 1  1000 gold |"))
	return pad(ware.GetName(), nameWidth) + " " + art.Tinted(colour, price) + gap + art.Tinted(art.Sky, ware.GetAbout())
}
