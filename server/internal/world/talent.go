package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// These are added to a tier, or to a count of boons, to make the id of an offer, which no talk's reaches.
const talentOffers, boonOffers = 2 << 30, 3 << 30

// Pick is an offer of perks, which waits until the player is ready. Its Kind is "talent" or "boon".
type Pick struct {
	ID    uint32
	Kind  string
	Perks []string
}

// tiers returns the lists of talents that p's level has earned.
func (r *Room) tiers(p *Player) [][]string {
	earned, _ := slices.BinarySearch(r.Rules.Player.TalentLevels, p.Level+1)
	return p.class.Talents[:min(earned, len(p.class.Talents))]
}

// Talents returns the ids of p's that work: one of each tier at most. Others stay in its save, idle.
func (r *Room) Talents(p *Player) (ids []string) {
	for _, tier := range r.tiers(p) {
		if i := slices.IndexFunc(p.character.Talents, func(id string) bool { return slices.Contains(tier, id) }); i >= 0 {
			ids = append(ids, p.character.Talents[i])
		}
	}
	return ids
}

// Pick returns the one that waits for p. It has no Perks if none does.
func (r *Room) Pick(p *Player) Pick {
	if p.run != nil && p.run.Offer != nil {
		return Pick{boonOffers + uint32(len(p.run.Boons)), "boon", p.run.Offer}
	}
	for i, tier := range r.tiers(p) {
		if len(tier) > 0 && !slices.ContainsFunc(p.character.Talents, func(id string) bool { return slices.Contains(tier, id) }) {
			return Pick{talentOffers + uint32(i), "talent", tier}
		}
	}
	return Pick{}
}

// NextTalentLevel returns the level at which p earns another, or 0.
func (r *Room) NextTalentLevel(p *Player) int {
	if levels, earned := r.Rules.Player.TalentLevels, len(r.tiers(p)); earned < min(len(levels), len(p.class.Talents)) {
		return levels[earned]
	}
	return 0
}

func (r *Room) takePerk(p *Player, from Pick, id string) {
	if from.ID < boonOffers {
		p.character.Talents = append(slices.Clip(p.character.Talents), id)
		r.refit(p)
	} else {
		p.run.Boons, p.run.Offer = append(slices.Clip(p.run.Boons), id), nil
		r.grow(p)
		r.drawBoons(p)
	}
	r.earn(p)
	r.announce(p, r.Rules.Perks[id].Name+": "+r.Rules.Perks[id].About)
}

// retraining returns the choices that a healer adds for p, if it has talents. The first does nothing, for a hasty thumb.
func (r *Room) retraining(p *Player, others int) (choices []*wiring.Choice) {
	if len(r.Talents(p)) == 0 || others >= rules.MaxOptions {
		return nil
	}
	if others == 0 {
		choices = []*wiring.Choice{{Say: "That is all, thank you"}}
	}
	price := r.Rules.Player.RetrainGold * p.Level
	return append(choices, &wiring.Choice{Say: fmt.Sprintf("Choose my talents again (%d gold)", price), Effects: wiring.Effects{
		Gold: -price, Says: []string{"Hold still. There: you know nothing."}, Forgets: true,
	}})
}

// forget takes back p's talents, but for those that lie idle.
func (r *Room) forget(p *Player) {
	p.character.Talents = slices.DeleteFunc(slices.Clone(p.character.Talents), func(id string) bool {
		return slices.ContainsFunc(r.tiers(p), func(tier []string) bool { return slices.Contains(tier, id) })
	})
	r.refit(p)
}

// hailLevel tells p what it has gained since it was of another level.
func (r *Room) hailLevel(p *Player, before int) {
	r.announce(p, fmt.Sprintf("Level %d!", p.Level))
	for a := rules.Skill2; a <= rules.Skill3; a++ {
		if skill := p.Kit.Ability(a); before < skill.Level && skill.Level <= p.Level {
			r.announce(p, "New skill: "+skill.Name)
		}
	}
}
