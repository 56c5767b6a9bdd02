package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

func (p *play) hasPerks() bool { return p.ServerHas(proto.Feature_FEATURE_PERKS) }

// talentWaits reports whether there is one to pick, and the player is not looking at it.
func (p *play) talentWaits() bool { return p.Me.Sheet.GetTalentOffer() != nil && !p.showsTalents }

// pickTalent takes a digit.
func (p *play) pickTalent(n int, repeat bool) {
	if n <= len(p.Me.Sheet.GetTalentOffer().GetOptions()) && !repeat && p.Present {
		p.PickTalent(n)
		p.picked = p.Me.Sheet.GetTalentOffer()
	}
}

// followPick closes the box once a pick has been taken, unless another waits.
func (p *play) followPick() {
	if offer := p.Me.Sheet.GetTalentOffer(); p.picked != nil && offer.GetId() != p.picked.GetId() {
		p.picked, p.showsTalents = nil, p.showsTalents && offer != nil
	}
}

// talentContent returns the talent that waits to be picked, or else those that MyPlayer has.
func (p *play) talentContent() offerContent {
	sheet := p.Me.Sheet
	had := slices.Concat(sheet.GetTalents(), sheet.GetRun().GetBoons())
	if offer := sheet.GetTalentOffer(); offer != nil {
		c := offerContent{title: offer.GetTitle(), hint: p.digits.hint("A number picks. " + p.key(input.Talents) + " closes.")}
		if p.onlooker {
			c.title, c.hint = p.Me.Name+" is offered a "+offer.GetKind(), ""
		}
		var names []string
		for _, perk := range had {
			names = append(names, perk.GetName())
		}
		if len(names) > 0 {
			c.lines = []string{p.person("You have ", " has ") + strings.Join(names, ", ") + "."}
		}
		for _, option := range offer.GetOptions() {
			if name, about, found := strings.Cut(option, ": "); found {
				option = perkLine(name, about)
			}
			c.options = append(c.options, option)
		}
		return c
	}
	next := "There are no more."
	if level := sheet.GetNextTalentLevel(); level > 0 {
		next = fmt.Sprintf("Next at level %d.", level)
	}
	c := offerContent{title: "Talents", hint: next + " " + p.key(input.Talents) + " closes.", listOnly: true}
	if sheet.GetRun() != nil {
		c.title = "Talents and boons"
	}
	for _, perk := range had {
		c.options = append(c.options, perkLine(perk.GetName(), perk.GetAbout()))
	}
	if len(c.options) == 0 {
		c.lines = []string{"None to speak of."}
	}
	return c
}

func perkLine(name, about string) string { return art.Tinted(art.Sky, name+":") + " " + about }
