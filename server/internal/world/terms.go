package world

import "github.com/cango/cango/internal/rules"

// terms are the numbers in which a floor of the Depths differs from other rooms.
type terms struct {
	// Percents of a player's full HP: regained each second out of a fight, with a new level, and on being raised.
	regen, levelHeal, raised int
	// Percents of what skills and perks give a player: healing in a fight and out of one, and shields.
	fightHealing, calmHealing, shield int
	// Percents of a kill's experience, and of a monster's damage.
	xp, danger int
	// downed is how long the fallen wait for a friend.
	downed rules.Millis
}

func termsOf(id RoomID, tuning *rules.Rules) terms {
	if run := &tuning.Run; id.IsFloor() {
		return terms{
			raised: run.RaisedPercent, fightHealing: run.HealingPercent, shield: run.ShieldPercent,
			xp: run.XPPercent, danger: rules.Grow(100, run.DangerGrowth, id.Floor.Depth), downed: run.Downed,
		}
	}
	return terms{
		regen: tuning.Player.RegenPercent, levelHeal: 100, raised: tuning.Company.RaisedPercent,
		fightHealing: 100, calmHealing: 100, shield: 100, xp: 100, danger: 100, downed: tuning.Company.Downed,
	}
}

// ration returns how much o gets of the healing and the shield of a skill or a perk.
func (r *Room) ration(o *Object, kind *rules.AttackKind) (hp, shield int) {
	hp, shield = rules.Scale(o.MaxHP, kind.Heal), rules.Scale(o.MaxHP, kind.Shield)
	if o.player == nil {
		return hp, shield
	}
	percent := r.terms.calmHealing
	if o.player.Fighting(r.now) {
		percent = r.terms.fightHealing
	}
	return int((int64(hp)*int64(percent) + 50) / 100), rules.Scale(shield, r.terms.shield)
}
