package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
)

const (
	// MaxRolls is the most perks that an item gets by lot.
	MaxRolls = 2
	// MaxOptions in an offer is one for each digit key.
	MaxOptions = 9
	// maxActions may be done by one perk or follow one blow. One that follows has none that follow it.
	maxActions = 4
	// MaxSummons may serve one monster at a time.
	MaxSummons = 8
	// aboutRunes fit two lines of a small window.
	aboutRunes = 100
)

// maker is who does a blow, which decides what it may do.
type maker uint8

const (
	byPlayer maker = iota
	byMonster
)

// instant shapes need no aim, and so can follow another blow or a trigger.
var instant = []Shape{Self, Target, Ring, Rain, Shot, Strike}

func (r *Rules) checkAttack(l *loader, a *AttackKind, by maker, shapes ...Shape) {
	require(l, &a.Shape, slices.Contains(shapes, a.Shape), fmt.Sprintf("one of %v", shapes))
	l.clampName(&a.Name)
	between(l, &a.Radius, 0, maxRadius)
	between(l, &a.Cooldown, 0, maxTime)
	between(l, &a.Speed, 0, 30)
	if a.Percent != 0 {
		clamp(l, &a.Percent, 1, maxPercent)
	}
	clamp(l, &a.SplashPercent, 0, maxPercent)
	clampTimes(l, &a.Freeze, &a.Windup, &a.Recover, &a.Delay, &a.Stagger, &a.Refresh)
	between(l, &a.Reach, 0, maxDistance)
	switch a.Shape {
	case Strike:
		require(l, &a.Reach, a.Reach == 1, "1 for a strike")
	case Ring:
		between(l, &a.Reach, 1, [...]int{byPlayer: maxRadius, byMonster: maxDistance / 2}[by])
	case Shot:
		require(l, &a.Shot, a.Projectile() != 0, suggest.Either(slices.Sorted(maps.Keys(shots))))
		between(l, &a.Speed, 1, 30)
		between(l, &a.Reach, 1, maxDistance)
	case Lunge:
		between(l, &a.Reach, 1, maxDistance)
	case Hall:
		between(l, &a.Reach, 1, maxDistance/2)
	}
	r.checkEffects(l, a, by)
}

func (r *Rules) checkEffects(l *loader, a *AttackKind, by maker) {
	between(l, &a.Heal, 0, 100)
	between(l, &a.Shield, 0, 100)
	between(l, &a.Push, -maxRadius, maxRadius)
	between(l, &a.Count, 0, MaxSummons)
	between(l, &a.For, 0, 60_000)
	require(l, &a.For, a.For > 0 || a.Status == "" && a.Shield == 0, "set, to how long the status or the shield lasts")
	oneOf(l, &a.Status, Statuses)
	oneOf(l, &a.Refreshes, Abilities[:])
	named(l, &a.Ground, r.Grounds, "ground")
	named(l, &a.Summon, r.Monsters, "monster")
	require(l, &a.Summon, a.Summon == "" || by == byMonster, `left out: only a monster summons, or a perk with affix = "elite"`)
	r.checkActions(l, &a.Then, by)
	for i := range a.Then {
		require(l, &a.Then[i].Then, a.Then[i].Then == nil, "left out; add to the list that it is in instead")
	}
}

func (r *Rules) checkActions(l *loader, list *[]AttackKind, by maker) {
	require(l, list, len(*list) <= maxActions, fmt.Sprintf("a list of at most %d", maxActions))
	for i := range min(len(*list), maxActions) {
		r.checkAttack(l, &(*list)[i], by, instant...)
	}
}

// oneOf refuses a word that is given and not known.
func oneOf[T ~string](l *loader, word *T, known []string) {
	if *word != "" && !slices.Contains(known, string(*word)) {
		l.faults.add(l.origins[word], fmt.Sprintf("cannot be %.60q; %s", *word, suggest.Hint(string(*word), known)))
	}
}

// named refuses an id that is given and not in a table.
func named[T any](l *loader, id *string, all map[string]*T, table string) {
	if *id == "" || all[*id] != nil || l.unread[*id] {
		return
	}
	mend := fmt.Sprintf("add a [%s.%.60s]", table, *id)
	if len(l.faults) < maxRemarks {
		if meant, near := suggest.Nearest(*id, slices.Sorted(maps.Keys(all))); near {
			mend = fmt.Sprintf("did you mean %q?", meant)
		}
	}
	l.faults.add(l.origins[id], fmt.Sprintf("names %.60q, which is no %s; %s", *id, table, mend))
}

func (r *Rules) checkPerkIDs(l *loader, ids []string) {
	for i := range ids {
		require(l, &ids[i], ids[i] != "", "the id of a perk")
		named(l, &ids[i], r.Perks, "perk")
	}
}

func (r *Rules) checkGearID(l *loader, id *string) {
	kind := r.Items[*id]
	require(l, id, kind != nil && kind.Affix() != "", "the id of a weapon or of armour")
}

func (r *Rules) checkWindups(l *loader, attacks *[]AttackKind) {
	clampList(l, attacks, maxList)
	for i := range *attacks {
		a := &(*attacks)[i]
		between(l, &a.Windup, 100, 10_000)
		r.checkAttack(l, a, byMonster, Strike, Lunge, Ring, Shot, Rain, Hall, Self)
		if a.Shape == Rain {
			between(l, &a.Reach, 1, maxDistance)
		}
	}
}

func (r *Rules) checkBoss(l *loader, m *MonsterKind) {
	side := max(m.Size, 1)
	fits := func(row string) bool { return len(row) == 2*side && isASCII(row) }
	require(l, &m.Art, len(m.Art) == 0 || len(m.Art) == side && !slices.ContainsFunc(m.Art, func(row string) bool { return !fits(row) }),
		fmt.Sprintf("%d rows of %d ASCII characters, to match its size; or [] for none", side, 2*side))
	require(l, &m.Phases, len(m.Phases) <= MaxOptions, fmt.Sprintf("a list of at most %d", MaxOptions))
	above := 101
	for i := range m.Phases {
		p := &m.Phases[i]
		require(l, &p.Below, p.Below > 0 && p.Below < above, fmt.Sprintf("from 1 to %d: less than the phase before", above-1))
		require(l, &p.Sets, p.Sets == "" || wiring.CheckName(p.Sets) == nil, "the name of one signal")
		require(l, &p.Exposed, !slices.ContainsFunc(p.Exposed, func(t wiring.Term) bool { return t.Subject != wiring.Signal }), "about signals of the room")
		r.checkActions(l, &p.Do, byMonster)
		r.checkWindups(l, &p.Attacks)
		above = p.Below
	}
}

func isASCII(text string) bool {
	return !slices.ContainsFunc([]byte(text), func(b byte) bool { return b < ' ' || b > '~' })
}

func (r *Rules) checkPerks(l *loader) {
	p := &r.Player
	require(l, &p.SkillLevels, len(p.SkillLevels) == 2, "two levels, such as [4, 8]")
	require(l, &p.TalentLevels, slices.IsSorted(p.TalentLevels), "in rising order")
	between(l, &p.RetrainGold, 0, maxStat)
	between(l, &r.Growth.ElitePercent, 0, 100)
	checkStats(l, &r.Growth.Elite)
	between(l, &r.Loot.Bag, 1, 2*maxList)
	between(l, &r.Loot.GearPercent, 0, 100)
	between(l, &r.Loot.RarePercent, 0, 100)
	between(l, &r.Rounds.Level, 1, maxLevel)
	between(l, &r.Rounds.Wins, 1, maxList)
	clampTimes(l, &r.Rounds.Countdown, &r.Rounds.Limit)
	for _, tier := range r.Loot.Gear {
		for i := range tier.Items {
			r.checkItemID(l, &tier.Items[i])
		}
	}
	for id, perk := range r.Perks {
		if isNamed(l, r.Perks, id, perk, &perk.Name) {
			r.checkPerk(l, perk)
		}
	}
	for id, g := range r.Grounds {
		if isNamed(l, r.Grounds, id, g, &g.Name) {
			r.checkGround(l, g)
		}
	}
}

func checkStats(l *loader, s *Stats) {
	for _, stat := range s.all() {
		between(l, stat, leastStat, mostStat)
	}
}

func (r *Rules) checkPerk(l *loader, p *Perk) {
	l.clampName(&p.Name)
	require(l, &p.About, p.About != "" && plain.Text(p.About, aboutRunes) == p.About, fmt.Sprintf("one line of up to %d characters, saying what it does", aboutRunes))
	oneOf(l, &p.Class, Classes)
	oneOf(l, &p.Affix, []string{"weapon", "armour", "elite", "boon"})
	checkStats(l, &p.Stats)
	oneOf(l, &p.On, append([]string{string(OnHit), string(OnKill), string(OnHurt), string(OnJump), string(OnDrink), string(OnDeath)}, Abilities[:]...))
	oneOf(l, &p.With, Abilities[:Teleport-Attack])
	oneOf(l, &p.Against, Statuses)
	between(l, &p.Below, 0, 100)
	between(l, &p.Chance, 0, 100)
	between(l, &p.Cooldown, 0, maxTime)
	require(l, &p.On, p.On != "" || p.Do == nil, `set, to say when it does that: on = "hit"`)
	require(l, &p.Do, len(p.Do) > 0 || p.On == "", `set, to say what it does then: do = [{ shape = "self", heal = 5 }]`)
	require(l, p, p.On != "" || p.Do != nil || p.Stats != Stats{}, "given stats, or on and do")
	by := byPlayer
	if p.Affix == "elite" {
		by = byMonster
	}
	r.checkActions(l, &p.Do, by)
}

func (r *Rules) checkGround(l *loader, g *Ground) {
	l.clampName(&g.Name)
	require(l, &g.Glyph, isGlyph(g.Glyph), "one narrow letter or sign, other than @")
	oneOf(l, &g.Colour, Colours)
	between(l, &g.Warning, 0, 10_000)
	between(l, &g.For, 100, 600_000)
	between(l, &g.Every, 100, 60_000)
	r.checkAttack(l, &g.Do, byPlayer, Target, Ring)
	require(l, &g.Do, g.Do.Ground == "" && g.Do.Then == nil, "without ground and then, or it would spread for ever")
}
