package game

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
)

// digits decides whether 8, 2, 4 and 6 step or answer. For one who came by them they go on
// stepping, so that walking up to a merchant, or away, buys nothing. A 0 first makes the next one answer.
type digits struct{ walking, armed bool }

// take takes any key of play, and returns the number that it answers with, or 0.
func (d *digits) take(p *play, k tea.Key) int {
	n, isDigit := p.prefs.keys.Digit(k)
	steps, armed := p.prefs.keys.Direction(k) != grid.None, d.armed
	d.armed = isDigit && n == 0
	if isDigit && p.offering() && (!steps || !d.walking || armed) {
		return n
	}
	if steps {
		d.walking = isDigit
	}
	return 0
}

// hint returns an offer's, for one who walks with them.
func (d *digits) hint(usual string) string {
	switch {
	case d.armed:
		return "Now the number."
	case d.walking:
		return "Pick by number. For 2, type 0 2."
	}
	return usual
}

// offering reports whether there is anything for a digit to choose.
func (p *play) offering() bool {
	if p.showsTalents {
		return p.Me.Sheet.GetTalentOffer() != nil
	}
	return len(p.talk.offer(p).GetOptions())+len(p.talk.wares(p)) > 0
}

// answer takes the number of an option.
func (p *play) answer(n int, repeat bool) {
	if p.showsTalents {
		p.pickTalent(n, repeat)
	} else {
		p.talk.answer(p, n, repeat)
	}
}
