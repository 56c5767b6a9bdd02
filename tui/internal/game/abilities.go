package game

import (
	"slices"
	"strconv"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// ability is a key, and whether it will do anything now.
type ability struct {
	key, name, state string
	colour           screen.Color
	// brief is set for one that is shown without the panel too, and waiting while it cools down.
	brief, waiting bool
}

func (p *play) abilities() [4]ability {
	me, potions := p.Me, 0
	for _, item := range me.Sheet.GetItems() {
		if rules.Template(item.GetTemplateId()) == rules.Potion {
			potions += int(item.GetCount())
		}
	}
	timed := func(key, name string, action rules.Action, ready rules.Millis) ability {
		a := ability{key: key, name: name, state: "ready", colour: art.Green, brief: action != rules.Jump}
		if wait := ready - me.Clock(p.now); me.Kit.Forbids(action) {
			a.state, a.colour, a.brief = "not here", art.Dim, false
		} else if wait > 0 {
			a.state, a.colour, a.waiting = seconds(wait), art.Ember, true
		}
		return a
	}
	return [...]ability{
		timed("e", me.Kit.Ability(rules.Skill).Name, rules.Skill, me.Body.Cooled(rules.Skill)),
		timed("f", "Teleport", rules.Teleport, me.Body.Cooled(rules.Teleport)),
		timed("x", "Jump", rules.Jump, 0),
		{key: "r", name: "Potion", state: strconv.Itoa(potions), colour: art.White, brief: true},
	}
}

// drawAbilities draws them at the right end of a row, for want of a panel, and
// returns the width that they take. A narrow row has only those that are cooling down.
func (p *play) drawAbilities(b *screen.Buffer, r screen.Rect) (used int) {
	const wide = 50
	all := p.abilities()
	for _, a := range slices.Backward(all[:]) {
		if a.waiting || a.brief && r.W >= wide {
			used += art.Right(b, r.X+r.W-used, r.Y, a.state, art.Plain(a.colour)) + 1
			used += art.Right(b, r.X+r.W-used, r.Y, a.key, art.Plain(art.Gold)) + 2
		}
	}
	return used
}
