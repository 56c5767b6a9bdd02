package game

import (
	"slices"
	"strconv"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// skills are a class's, of which a server without perks has only the first.
var skills = [...]struct {
	control input.Control
	action  rules.Action
}{{input.Skill, rules.Skill}, {input.Skill2, rules.Skill2}, {input.Skill3, rules.Skill3}}

// ability is a key, and whether it will do anything now.
type ability struct {
	key, name, state string
	colour           screen.Color
	action           rules.Action
	// brief is set for one that is shown without the panel too, waiting while it cools down, and locked until its level.
	brief, waiting, locked bool
}

func (p *play) skillCount() int {
	if p.hasPerks() {
		return len(skills)
	}
	return 1
}

// abilities appends them to a list.
func (p *play) abilities(all []ability) []ability {
	me, potions := p.Me, 0
	for _, item := range me.Sheet.GetItems() {
		if rules.Template(item.GetTemplateId()) == rules.Potion {
			potions += int(item.GetCount())
		}
	}
	timed := func(control input.Control, name string) ability {
		action := control.Intent().Action
		a := ability{key: p.key(control), name: name, state: "ready", colour: art.Green, action: action, brief: action != rules.Jump}
		if wait := me.Body.Cooled(action) - me.Clock(p.now); me.Kit.Forbids(action) {
			a.state, a.colour, a.brief, a.locked = p.whyForbidden(action), art.Dim, false, action.IsSkill()
		} else if p.Me.Guarded && a.brief {
			a.state, a.colour, a.brief = "hidden", art.Dim, false
		} else if wait > 0 {
			a.state, a.colour, a.waiting = seconds(wait), art.Ember, true
		}
		return a
	}
	for _, s := range skills[:p.skillCount()] {
		all = append(all, timed(s.control, me.Kit.Ability(s.action).Name))
	}
	drink := ability{key: p.key(input.Drink), name: "Potion", state: strconv.Itoa(potions), colour: art.White, brief: true}
	if p.Me.Guarded {
		drink.state, drink.colour, drink.brief = "hidden", art.Dim, false
	} else if p.match() != nil {
		drink.state, drink.colour, drink.brief = p.whyForbidden(rules.Use), art.Dim, false
	} else if wait := p.potionWait(); wait > 0 {
		drink.state, drink.colour, drink.waiting = seconds(wait), art.Ember, true
	}
	return append(all, timed(input.Teleport, "Teleport"), timed(input.Jump, "Jump"), drink)
}

// potionWait returns how long it is until another can be drunk.
func (p *play) potionWait() rules.Millis {
	return p.Me.SheetAt + rules.Millis(p.Me.Sheet.GetPotionWaitMs()) - p.now
}

// maxAbilities is the skills, the teleport, the jump and the potions.
const maxAbilities = len(skills) + 3

func (p *play) whyForbidden(a rules.Action) string {
	if a.IsSkill() {
		return "level " + strconv.Itoa(p.Me.Kit.Ability(a).Level)
	}
	return "not here"
}

// drawAbilities draws them at the right end of a row, for want of a panel, and returns the
// width that they take. A narrow row has the skills and whatever is cooling down, and a
// skill that is ready is only its key, lit. Locked skills give way to kept columns on the left, and then ready ones.
func (p *play) drawAbilities(b *screen.Buffer, r screen.Rect, kept int) (used int) {
	const wide, locksWidth = 50, len("e c L4 v L8 ")
	right := func(text string, s screen.Style) { used += art.Right(b, r.X+r.W-used, r.Y, text, s) + 1 }
	talent := ""
	if p.talentWaits() {
		talent = p.key(input.Talents) + " " + p.Me.Sheet.GetTalentOffer().GetKind()
		kept += len(talent) + 1
	}
	several := p.hasPerks() && !p.Me.Kit.Forbids(rules.Skill2) && r.W-kept >= len("e c v ")
	roomy := p.hasPerks() && r.W-kept >= locksWidth+len("r 9  f ready ")*min(r.W/wide, 1)
	for _, a := range slices.Backward(p.abilities(make([]ability, 0, maxAbilities))) {
		switch {
		case a.locked && roomy:
			right(a.key+" L"+strconv.Itoa(p.Me.Kit.Ability(a.action).Level), art.Plain(art.Dim))
		case a.action.IsSkill() && a.brief && !a.waiting && (several || roomy):
			right(a.key, art.Lit(art.Green))
		case a.waiting || a.brief && r.W >= wide:
			right(a.state, art.Plain(a.colour))
			right(a.key, art.Plain(art.Gold))
			used += min(r.W/wide, 1)
		}
	}
	if talent != "" {
		right(talent, art.Lit(art.Gold))
	}
	return used
}
