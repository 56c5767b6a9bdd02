package world

import (
	"fmt"
	"math"
	"slices"

	"github.com/cango/cango/internal/rules"
)

const (
	// maxGroup is how many fighters count toward a group's bonus, and toward a chief's growth.
	maxGroup = 5
	// One who has been attacking for diligentPercent of the time since their first blow has kept at it.
	diligentPercent = 33
	// eliteWorth is how many plain monsters an elite pays for.
	eliteWorth = 3
	// mentorGap is how many levels below a veteran a friend must be for helping them to pay.
	mentorGap = 3
)

// stake is what one player has put into a fight with a monster.
type stake struct {
	player *Player
	damage int
	// effort is the time that its attacks have taken, from firstAt to lastAt.
	effort, firstAt, lastAt rules.Millis
}

// friends returns the other members of p's party, or of its run, who are in the room.
func (r *Room) friends(p *Player) (found []*Player) {
	for i := 0; (p.Party != 0 || p.run != nil) && i < len(r.players); i++ {
		if other := r.players[i]; other != p && p.allied(other) && !other.building {
			found = append(found, other)
		}
	}
	return found
}

// companions returns those of p's friends who share in what it does at o: they are near either, and not idle.
func (r *Room) companions(p *Player, o *Object) []*Player {
	reach := r.Rules.Company.Reach
	return slices.DeleteFunc(r.friends(p), func(friend *Player) bool {
		near := friend.Cell.Within(o.Cell, reach, reach) || friend.Cell.Within(p.Cell, reach, reach)
		return !near || friend.Dead() || r.now >= friend.actedAt+r.Rules.Company.Idle
	})
}

// stakeIn books a blow. A player who has come back as a new body goes on with their stake.
func (r *Room) stakeIn(m *monster, p *Player, damage int) {
	i := slices.IndexFunc(m.stakes, func(s *stake) bool { return s.player.character.ID == p.character.ID })
	if i < 0 {
		i, m.stakes = len(m.stakes), append(m.stakes, &stake{firstAt: r.now, lastAt: r.now - p.Kit.Ability(rules.Attack).Cooldown})
	}
	s := m.stakes[i]
	s.player, s.damage = p, s.damage+damage
	s.effort, s.lastAt = s.effort+min(r.now-s.lastAt, p.Kit.Ability(rules.Attack).Cooldown), r.now
}

// share returns the percent of the reward that is earned by the stakes that count. It is measured
// against the work of those who came first, if they kept at it, so that a latecomer takes nothing from them.
func (r *Room) share(m *monster, counts func(*Player) bool) int {
	own, all, later := 0, 0, 0
	var effort, since rules.Millis
	joined := false
	for _, s := range m.stakes {
		all += s.damage
		switch {
		case counts(s.player) && !joined:
			joined, since = true, r.now-s.firstAt
			fallthrough
		case counts(s.player):
			own, effort = own+s.damage, effort+s.effort
		case joined:
			later += s.damage
		}
	}
	if 100*effort >= diligentPercent*since {
		all -= later
	}
	if own == all {
		return 100
	}
	// In a crowd, half an equal share is fair too.
	return int(min(100, max(int64(own)*100*100/int64(r.Rules.Company.FairPercent), int64(own)*100*2*int64(len(m.stakes)))/int64(all)))
}

// earners returns all who have a part in a kill: those who struck, and their companions.
func (r *Room) earners(m *monster) (found []*Player) {
	for _, s := range m.stakes {
		for _, p := range append([]*Player{s.player}, r.companions(s.player, &m.Object)...) {
			if p.OnBoard && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	return found
}

// killMonster rewards each who had a part in it.
func (r *Room) killMonster(m *monster) {
	r.vanquish(m)
	r.endFight(m)
	if m.den.master != nil {
		return
	}
	earners := r.earners(m)
	levels := make([]int, len(earners))
	for i, p := range earners { // before any of them rises
		levels[i] = r.worth(m, p, earners)
	}
	for i, p := range earners {
		if !p.has(slain, m.den.Cell) {
			r.rewardKill(p, m, levels[i])
		}
	}
	for i := 0; r.ID.IsFloor() && i < len(r.players); i++ {
		r.once(r.players[i], spot(slain, m.den.Cell))
	}
	r.clearDen(m.den, earners)
}

// worth returns the level at which m pays p. For a veteran who helps a beginner, that is halfway to their own.
func (r *Room) worth(m *monster, p *Player, earners []*Player) int {
	if slices.ContainsFunc(earners, func(other *Player) bool {
		return p.allied(other) && other.Level <= min(p.Level-mentorGap, m.Level+mentorGap)
	}) {
		return max(m.Level, (m.Level+p.Level)/2)
	}
	return m.Level
}

func (p *Player) allied(other *Player) bool {
	return p == other || p.run != nil || p.Party != 0 && p.Party == other.Party
}

func (r *Room) rewardKill(p *Player, m *monster, level int) {
	whole := func(base, growth int) int {
		if m.Trait != "" {
			base *= eliteWorth
		}
		return rules.Grow(rules.Grow(base, growth, level), m.den.kind.GroupPercent, min(len(m.stakes), maxGroup))
	}
	xp, gold := whole(m.den.kind.XP, r.Rules.Growth.XP), whole(m.den.kind.Gold, r.Rules.Growth.Gold)
	percent := r.share(m, func(other *Player) bool { return other == p || slices.Contains(r.companions(other, &m.Object), p) })
	xp = rules.Scale(xp, r.terms.xp)
	earned := rules.Scale(xp, percent)
	// One who was carried gains at most a level, and goods to match.
	if most := r.levelAway(p); earned > most && !r.didFairPart(p, m) {
		earned, percent = most, most*100/xp
	}
	note := ""
	if earned < xp {
		note = ", for your part"
	}
	r.tell(p, fmt.Sprintf("%s slain: +%d XP%s", m.Name, earned, note))
	r.gainXP(p, earned)
	r.dropFor(p, m, rules.Scale(gold, percent), percent)
	r.countKill(p, m.den.Name)
}

// levelAway returns the most experience that p can gain without rising two levels.
func (r *Room) levelAway(p *Player) int {
	if levels := r.Rules.Player.Levels; p.Level < len(levels) {
		return levels[p.Level] - 1 - p.character.XP
	}
	return math.MaxInt
}

// didFairPart reports whether p's own blows came to half of a fair part, whoever else struck.
func (r *Room) didFairPart(p *Player, m *monster) bool {
	return slices.ContainsFunc(m.stakes, func(s *stake) bool {
		return s.player == p && 2*s.damage >= rules.Scale(r.loneHP(m), r.Rules.Company.FairPercent)
	})
}

// loneHP returns m's against one player.
func (r *Room) loneHP(m *monster) int {
	return max(rules.Scale(rules.Grow(m.den.kind.HP, r.Rules.Growth.HP, m.Level), 100+m.Stats.HP), 1)
}
