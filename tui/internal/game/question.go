package game

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/tui/internal/input"
)

// question is one that the next key answers.
type question uint8

const (
	noQuestion question = iota
	toLeave
	toGiveUp
	toEndRun
)

const leavePrompt = "Leave? Press y or Enter."

// fightLag covers the moment between a fight's first blow and the sheet that tells of it.
const fightLag rules.Millis = 1000

// costOfLeaving returns a warning, or "" if it is safe.
func (p *play) costOfLeaving() string {
	switch {
	case p.Me.Fall != nil:
		return "To leave now is to die."
	case (p.Me.Sheet.GetFighting() || p.now < p.fightUntil) && p.Me.Body.Doing != rules.Dead:
		return "Your body stays 5 s, and can die."
	}
	return ""
}

// prompt returns the open question in words, or "".
func (p *play) prompt() string {
	switch {
	case p.asking == toGiveUp && p.Me.Fall != nil:
		return "Press y to give up and die."
	case p.asking == toEndRun && p.standsInRun():
		return "Press y to end your run."
	case p.asking != toLeave:
		return ""
	case p.costOfLeaving() != "":
		return "In a fight! Press y to leave anyway."
	}
	return leavePrompt
}

// confirms reports whether a key says yes to the open question.
func (p *play) confirms(k tea.Key) bool {
	return p.prompt() != "" && saysYes(k) && (p.asking == toLeave || !input.IsEnter(k))
}

// saysYes is never true of the key that asked, which on another keyboard may be a step.
func saysYes(k tea.Key) bool {
	letter, _ := input.Letter(k)
	return !k.IsRepeat && (letter == 'y' || input.IsEnter(k))
}
