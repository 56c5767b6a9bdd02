package game

import (
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// lessons explains each new thing in a line of the log, when it first matters.
type lessons struct {
	// locked is the skills that were, when last looked at. Each is taught once.
	locked, taught                        [len(skills)]bool
	talentWaited                          bool
	elite, harmful, friendly, vast, below bool
	statuses                              rules.StatusSet
}

// statusLessons says what the sign of a status means on a monster.
var statusLessons = map[rules.Status]string{
	rules.Stun:    "is stunned: it can do nothing.",
	rules.Guarded: "is guarded: blows hardly hurt it.",
	rules.Root:    "is rooted: it can strike, but not move.",
	rules.Marked:  "is marked: it takes more damage.",
	rules.Slow:    "is slowed.",
}

func (l *lessons) update(p *play) {
	if !p.hasPerks() {
		return
	}
	for i, s := range skills {
		skill := p.Me.Kit.Ability(s.action)
		if l.locked[i] && !skill.Locked && !l.taught[i] {
			l.taught[i] = true
			p.log.add("", "Press "+p.key(s.control)+" for "+skill.Name+". "+skill.About+".", art.Gold)
		}
		l.locked[i] = skill.Locked
	}
	waits := p.Me.Sheet.GetTalentOffer() != nil && !p.boonWaits()
	if waits && !l.talentWaited && !p.showsTalents {
		p.log.add("", "A talent is yours to pick: press "+p.key(input.Talents)+". It will keep.", art.Gold)
	}
	if p.Me.Sheet != nil {
		l.talentWaited = waits
	}
	for _, o := range p.Objects() {
		if !isPlayer(o) {
			l.notice(p, o)
		}
	}
}

func (l *lessons) notice(p *play, o *client.Object) {
	switch {
	case isVast(o) && !o.Breakable && !l.vast:
		l.vast = true
		p.log.add("", "Too wide to dodge. Get to a cell marked ok.", art.Gold)
	case isElite(o) && !l.elite && p.inSight(o):
		l.elite = true
		p.log.add("", o.Name+" is an elite: worse to meet, better to rob.", art.Gold)
	case o.Template == rules.Hazard && o.On && !l.harmful && p.inSight(o):
		l.harmful = true
		p.log.add("", o.Name+": keep off ground that has a ! on it.", art.Gold)
	case o.Template == rules.Hazard && !o.On && !l.friendly && p.inSight(o):
		l.friendly = true
		p.log.add("", o.Name+": dotted ground is on your side.", art.Gold)
	case o.Statuses&^l.statuses != 0 && o.Template.Family() == rules.Monster && p.inSight(o):
		if look, has := art.Foremost(o.Statuses); has && !l.statuses.Has(look.Status) && statusLessons[look.Status] != "" {
			l.statuses |= 1 << look.Status
			p.log.add(string(look.Sign), o.Name+" "+statusLessons[look.Status], art.Grey)
		}
	}
}
