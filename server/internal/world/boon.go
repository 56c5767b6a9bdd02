package world

import (
	"math/rand/v2"
	"slices"

	"github.com/cango/cango/internal/rules"
)

// boonsOffered is how many there are to pick from.
const boonsOffered = 3

// drawBoons makes p an offer, if it has left more floors than it has boons. All who play one seed draw from the same deck.
func (r *Room) drawBoons(p *Player) {
	run := p.run
	if run == nil || run.Offer != nil && !slices.ContainsFunc(run.Offer, func(id string) bool { return r.Rules.Perks[id] == nil }) {
		return
	}
	run.Offer = nil
	if len(run.Boons) >= run.Room.Floor.Depth-1 {
		return
	}
	deck := r.Rules.Affixes("boon")
	rand.New(rand.NewPCG(run.Room.Floor.Seed, uint64(len(run.Boons)))).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for _, id := range deck {
		if len(run.Offer) < boonsOffered && !slices.Contains(run.Boons, id) && p.canUse(r.Rules.Perks[id]) {
			run.Offer = append(run.Offer, id)
		}
	}
}

// canUse reports whether a perk is for p's class, and needs no skill that it has yet to gain.
func (p *Player) canUse(perk *rules.Perk) bool {
	for a := rules.Skill2; a <= rules.Skill3; a++ {
		if p.Kit.Forbids(a) && (string(perk.On) == a.Ability() || perk.With == a.Ability()) {
			return false
		}
	}
	return perk.Class == "" || perk.Class == p.character.Class
}
