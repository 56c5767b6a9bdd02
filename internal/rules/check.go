package rules

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
)

// Bounds that keep the arithmetic safe, every search small and every message short.
const (
	maxStat     = 1_000_000
	maxPercent  = 100_000
	maxDistance = 40
	maxRadius   = 8
	maxTime     = 24 * 60 * 60 * 1000
	maxLevel    = 1000
	// maxList is for one monster's attacks or drops, and one quest's lines or items.
	maxList      = 50
	maxNameRunes = 64
	maxTextRunes = 1000
)

func (r *Rules) check(l *loader) {
	r.checkPlayer(l)
	between(l, &r.Company.Reach, 0, maxDistance)
	between(l, &r.Company.FairPercent, 1, 100)
	between(l, &r.Company.ChiefPercent, 0, 1000)
	between(l, &r.Company.RaisedPercent, 1, 100)
	clampTimes(l, &r.Company.Idle, &r.Company.Downed, &r.Company.Raise)
	between(l, &r.Rewind.Player, 0, 1000)
	between(l, &r.Rewind.Monster, 0, 1000)
	between(l, &r.Growth.HP, 0, 1000)
	for _, growth := range []*int{&r.Growth.Damage, &r.Growth.XP, &r.Growth.Gold} {
		clamp(l, growth, 0, maxPercent)
	}
	between(l, &r.Loot.SellPercent, 0, 100)
	between(l, &r.Loot.Pile, 0, maxStat)
	clampTimes(l, &r.Loot.Respawn, &r.Loot.Drop)
	for name, class := range r.Classes {
		r.checkClass(l, name, class)
	}
	r.checkMonsters(l)
	for id, item := range r.Items {
		if isNamed(l, r.Items, id, item, &item.Name) {
			r.checkItem(l, id, item)
		}
	}
	r.checkPerks(l)
	r.checkFloors(l)
	r.checkRun(l)
	r.checkStory(l)
	l.clampName(&r.Title)
}

// isNamed refuses an entry of a table that has no name. Its other faults would mislead.
func isNamed[T any](l *loader, all map[string]*T, id string, entry *T, name *string) bool {
	if *name == "" && !l.doubts(name) {
		l.faults.add(l.origins[entry], "is new, so its name must be set"+orMeant(l, all, id))
		return false
	}
	return true
}

// orMeant ends the fault of a new entry that has no name. Its id is often a slip for one that has.
func orMeant[T any](l *loader, all map[string]*T, id string) string {
	if len(l.faults) < maxRemarks {
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(other string) bool { return other == id })
		if meant, near := suggest.Nearest(id, others); near {
			return fmt.Sprintf("; or did you mean %q?", meant)
		}
	}
	return ""
}

// checkMonsters begins with those that are like no other, since what they lack is not the fault of the rest.
func (r *Rules) checkMonsters(l *loader) {
	for _, twins := range []bool{false, true} {
		for _, id := range slices.Sorted(maps.Keys(r.Monsters)) {
			if m := r.Monsters[id]; twins == (m.Like != "") {
				r.checkWhole(l, id, m)
				r.checkMonster(l, m)
			}
		}
	}
}

// checkWhole refuses a monster that lacks what every one needs. That is one fault, however much it lacks.
func (r *Rules) checkWhole(l *loader, id string, m *MonsterKind) {
	lacking := false
	for value, zero := range map[any]bool{ // pointers to fields of several types
		&m.Name: m.Name == "", &m.HP: m.HP == 0, &m.Speed: m.Speed == 0, &m.Leash: m.Leash == 0, &m.Respawn: m.Respawn == 0,
	} {
		if zero && !l.origins[value].written {
			lacking = lacking || !l.doubts(value)
			l.doubt(value)
		}
	}
	// With a like, the fault is in that, or in the monster that it names.
	if !lacking || l.doubts(&m.Like) || m.Like != "" && len(l.faults) > 0 {
		return
	}
	text := `is new, so say which monster it fights like: add like = "rat"`
	if m.Name == "" {
		text += orMeant(l, r.Monsters, id)
	}
	l.faults.add(l.origins[m], text)
}

func clampTimes(l *loader, times ...*Millis) {
	for _, t := range times {
		clamp(l, t, 0, maxTime)
	}
}

func (r *Rules) checkPlayer(l *loader) {
	p := &r.Player
	between(l, &p.Speed, 1, 20)
	between(l, &p.Jump, 50, 1000)
	between(l, &p.Swing, 50, 1000)
	between(l, &p.TeleportCells, 0, maxDistance)
	between(l, &p.HPGrowth, 0, 1000)
	between(l, &p.RegenPercent, 0, 100)
	between(l, &p.DeathGoldPercent, 0, 100)
	clampTimes(l, &p.TeleportCooldown, &p.Protection, &p.Respawn, &p.Fight, &p.PotionCooldown)
	clamp(l, &p.DamageGrowth, 0, maxPercent)
	clamp(l, &p.PvPPercent, 0, maxPercent)
	require(l, &p.Levels, slices.IsSorted(p.Levels), "in rising order")
	for i := range p.Levels {
		clamp(l, &p.Levels[i], 0, math.MaxInt32)
	}
	clampList(l, &p.Levels, maxLevel-1)
}

func (r *Rules) checkClass(l *loader, name string, class *Class) {
	if ClassTemplate(name) == 0 {
		l.faults.add(l.origins[class], "is no class; "+suggest.Hint(name, Classes))
		return
	}
	between(l, &class.HP, 1, maxStat)
	between(l, &class.Damage, 0, maxStat)
	clampTimes(l, &class.Draws)
	if top := len(r.Player.Levels) + 1; Grow(class.HP, r.Player.HPGrowth, top) == maxAmount {
		l.warnings.add(l.origins[&class.HP], fmt.Sprintf("grows past %d by level %d, and is held there; lower it, or player.hp_growth", maxAmount, top))
	}
	r.checkAttack(l, &class.Attack, byPlayer, Strike, Ring, Shot)
	for a := Skill; a <= Skill3; a++ {
		r.checkAttack(l, class.Ability(a), byPlayer, Strike, Ring, Shot, Lunge, Self)
	}
	require(l, &class.Talents, len(class.Talents) <= maxList, fmt.Sprintf("at most %d lists", maxList))
	for i := range class.Talents {
		require(l, &class.Talents[i], len(class.Talents[i]) <= MaxOptions, fmt.Sprintf("lists of at most %d, one for each digit key", MaxOptions))
		r.checkPerkIDs(l, class.Talents[i])
	}
}

func (r *Rules) checkMonster(l *loader, m *MonsterKind) {
	require(l, &m.Name, m.Name != "", "set")
	l.clampName(&m.Name)
	require(l, &m.Glyph, m.Glyph == "" || isGlyph(m.Glyph), "one narrow letter or sign, other than @")
	require(l, &m.Colour, m.Colour == "" || slices.Contains(Colours, m.Colour), suggest.Either(Colours))
	between(l, &m.Size, 0, MaxSize)
	between(l, &m.HP, 1, maxStat)
	between(l, &m.Damage, 0, maxStat)
	between(l, &m.Speed, 0.1, 10)
	between(l, &m.Sight, 0, maxDistance)
	between(l, &m.Leash, 1, maxDistance)
	between(l, &m.Roam, 0, maxDistance)
	between(l, &m.Pack, 0, maxDistance)
	between(l, &m.Respawn, 1000, maxTime)
	between(l, &m.Gold, 0, maxStat)
	between(l, &m.XP, 0, maxStat)
	clamp(l, &m.GroupPercent, 0, maxPercent)
	r.checkWindups(l, &m.Attacks)
	r.checkBoss(l, m)
	clampList(l, &m.Drops, maxList)
	for i := range m.Drops {
		r.checkItemID(l, &m.Drops[i].Item)
		clamp(l, &m.Drops[i].Percent, 0, 100)
		between(l, &m.Drops[i].Rolls, 0, MaxRolls)
	}
}

func isGlyph(text string) bool {
	return utf8.RuneCountInString(text) == 1 && text != "@" && plain.Text(text, 1) == text && ansi.StringWidth(text) == 1
}

func (r *Rules) checkItem(l *loader, id string, k *ItemKind) {
	require(l, k, id != GoldID, "called something else, since gold is not an item")
	require(l, &k.Kind, slices.Contains([]string{"", "key", "token", "charm"}, k.Kind), `"key", "token" or "charm"`)
	uses := k.Heal + k.Weapon + k.Armour
	plain := k.Kind+k.Holds == ""
	require(l, k, plain && uses == max(k.Heal, k.Weapon, k.Armour, 1) || !plain && uses == 0 && (k.Kind == "" || k.Holds == "") || l.doubts(&k.Kind, &k.Heal, &k.Weapon, &k.Armour),
		`just one of heal, weapon, armour, holds and kind = "key", "token" or "charm"`)
	require(l, &k.Perks, len(k.Perks) <= MaxOptions && (len(k.Perks) == 0 || k.Affix() != "" || k.Kind == "charm"),
		fmt.Sprintf("at most %d, on a weapon, armour or a charm", MaxOptions))
	r.checkPerkIDs(l, k.Perks)
	if k.Holds != "" {
		r.checkGearID(l, &k.Holds)
	}
	between(l, &k.Armour, 0, 90)
	between(l, &k.Price, 0, maxStat)
	clamp(l, &k.Heal, 0, maxPercent)
	clamp(l, &k.Weapon, 0, maxPercent)
	l.clampName(&k.Name)
	for class, name := range k.Names {
		k.Names[class] = l.cut(l.origins[&k.Names], name, maxNameRunes)
	}
}

func (r *Rules) checkItemID(l *loader, id *string) {
	require(l, id, r.Items[*id] != nil || l.unread[*id], fmt.Sprintf("an item of these rules; add an [item.%s], or name another", tomltree.Key(*id)))
}
