package sim

import (
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/wiring"
)

// worths holds what a wise delver thinks of each perk by itself. One that is not here is worth 0.
var worths = map[string]int{
	"momentum": 38, "cleave": 37, "war_cry": 35, "weighted_net": 34, "second_wind": 29, "hard_stare": 18, "long_johns": 18, "abstainer": 12,
	"scholar": 12, "chill": 12, "lead_boots": 11, "cold_snap": 10, "leech": 10, "winter": 10, "juggernaut": 10, "flurry": 10, "ice_mail": 10,
	"siphon": 10, "hunter": 9, "black_ice": 8, "finale": 8, "trophy": 8, "spare_arrow": 8, "splinters": 8, "barbs": 7, "quake": 6,
	"field_medic": 6, "bookworm": 5, "ghost": 5, "ricochet": 4, "meteor": 4, "riposte": 4, "hot_foot": 3, "cyclone": 3, "evil_eye": 2,
	"my_round": 2, "sniper": 2, "big_heart": 1, "wide_berth": -1, "thunderclap": -1, "run_up": -1, "deadeye": -1, "pounce": -1, "low_blow": -2,
	"cornered": -2, "short_temper": -2, "vortex": -2, "afterburn": -2, "cosh": -3, "fanfare": -3, "headsman": -3, "thick_skin": -4,
	"cold_hands": -4, "shatter": -4, "last_stand": -4, "caltrops": -4, "brute": -5, "quickdraw": -5, "bounty": -6, "umbrella": -6,
	"bloodlust": -7, "next_please": -7, "arc": -7, "stomp": -8, "chalk": -8, "grudge": -8, "brittle": -8, "glass_jaw": -9, "tailwind": -9,
	"tinder": -10, "font": -10, "powder_keg": -11, "hedgehog": -12, "deep_freeze": -12, "encore": -12, "quick_hands": -12, "firestorm": -12,
	"shortcut": -13, "gossip": -16, "long_legs": -18, "panic": -27, "pyre": -31,
}

// synergy is what it adds for a perk that bites on a status which it can already cause, or the other way round.
const synergy = 10

// choosePerk picks a boon or a talent, and reports whether one was on offer.
func (d *delver) choosePerk() bool {
	if d.Me.Sheet.GetTalentOffer() == nil {
		return false
	}
	offered := d.last.venue.World().Pick(d.last.member.Player()).Perks
	if len(offered) == 0 {
		return true
	}
	pick := d.sim.rand.IntN(len(offered))
	for i, id := range offered {
		if d.wise && d.worth(id) > d.worth(offered[pick]) {
			pick = i
		}
	}
	d.PickTalent(pick + 1)
	d.idleUntil = d.sim.now + 2*readingPause
	return true
}

func (d *delver) worth(id string) int {
	perk, worth := d.sim.atlas.Rules.Perks[id], worths[strings.TrimPrefix(id, "boon_")]
	class := d.sim.atlas.Rules.Classes[d.saved.Class]
	skills := []rules.AttackKind{class.Skill, class.Skill2}
	if causes(skills, perk.Against) || d.hasPerk(func(held *rules.Perk) bool { return causes(held.Do, perk.Against) || causes(perk.Do, held.Against) }) {
		worth += synergy
	}
	return worth
}

// causes reports whether one of some blows leaves a status.
func causes(blows []rules.AttackKind, status string) bool {
	return status != "" && slices.ContainsFunc(blows, func(blow rules.AttackKind) bool {
		return blow.Status == status || blow.Freeze > 0 && status == "stun" || causes(blow.Then, status)
	})
}

// chooseStair returns the cell of one. A wise delver rests when it is hurt, shops when it is rich, and shuns elites.
func (d *delver) chooseStair() grid.Cell {
	exits := d.Map.Exits
	if !d.wise {
		return exits[d.sim.rand.IntN(len(exits))].Cell
	}
	tuning, sheet := d.sim.atlas.Rules, d.Me.Sheet
	needs := map[string]int{wiring.RestStair: 100 - 100*d.Me.HP/int(sheet.GetMaxHp()), wiring.TreasureStair: 20, wiring.EliteStair: -10}
	d.bought = nil
	for _, id := range tuning.Floors.Tier(len(d.diary)+1, 0).Stock {
		if d.wants(id) {
			needs[wiring.ShopStair] += max(tuning.Items[id].Heal, 30)
		}
	}
	return slices.MaxFunc(exits, func(a, b wire.Exit) int { return needs[d.wired().At(a.Cell).Stair] - needs[d.wired().At(b.Cell).Stair] }).Cell
}
