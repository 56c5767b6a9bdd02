package world

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// veteran returns a scene in which me is of level 12, and has some talents.
func veteran(t *testing.T, class string, talents []string, rows ...string) *scene {
	t.Helper()
	s := sceneOn(t, groundOf(t, rows...))
	s.me = s.enter(Character{ID: 1, Name: "ann", Class: class, XP: 27_000, Talents: talents})
	return s
}

func TestTheFurtherSkillsComeWithLevels(t *testing.T) {
	s := newScene(t, "knight", "@.......")
	if refusal := s.do(rules.Skill2, grid.Right); refusal != rules.Unavailable {
		t.Errorf("at level 1 it is %v", refusal)
	}
	s.gainXP(s.me, 6500)
	s.hears("New skill: Charge", "New skill: Rally")
	for _, want := range []rules.Refusal{rules.Done, rules.Cooldown} {
		if second, third := s.do(rules.Skill2, grid.Right), s.do(rules.Skill3, grid.Right); second != want || third != want {
			t.Errorf("with no target they are %v and %v, want %v", second, third, want)
		}
	}
	s.expect(".....@..")
}

func TestSkillsControlAFight(t *testing.T) {
	for _, c := range []struct {
		class, before, after string
		status               rules.Status
	}{
		{"knight", "@...g...", "...@g...", rules.Stun}, {"archer", "@...g...", "@...g...", rules.Root}, {"mage", "@.g.....", "@....g..", rules.Slow},
	} {
		s := veteran(t, c.class, nil, c.before)
		s.do(rules.Skill2, grid.Right)
		s.expect(c.after)
		if s.wait(300); !s.monsters[0].Statuses.Has(c.status) {
			t.Errorf("the %s's foe is not under %v", c.class, c.status)
		}
		at := s.monsters[0].Cell
		if s.wait(1000); c.status != rules.Slow && s.monsters[0].Cell != at {
			t.Errorf("the %s's foe has moved", c.class)
		}
	}
}

func TestARowOfFoesIsMovedWhole(t *testing.T) {
	for _, c := range [][3]string{{"3", "...gg@gg...", "gg...@...gg"}, {"-3", ".gg..@..gg.", "...gg@gg..."}} {
		s := newScene(t, "mage", c[1], "world.toml", "class.mage.skill = { name = 'Wind', about = 'Wind', shape = 'ring', reach = 4, push = "+c[0]+" }")
		s.do(rules.Skill, grid.Right)
		s.expect(c[2])
	}
}

func TestAUniqueIsNamedAsItDrops(t *testing.T) {
	s := newScene(t, "knight", "@s", "world.toml", "item.ring = { name = 'Odd Ring', kind = 'charm', perks = ['stout'] }",
		"monster.skeleton.drops = [{ item = 'ring', percent = 100 }]")
	s.hurt(&s.monsters[0].Object, &s.me.Object, 9999)
	s.hears("Skeleton has dropped something: Odd Ring.")
}

func TestSkillsHelpAFriendAndThemselves(t *testing.T) {
	for class, helped := range map[string]func(*Player) bool{
		"knight": func(p *Player) bool { return p.Shield() == p.MaxHP/5 },
		"archer": func(p *Player) bool { return p.Body.Statuses(500).Has(rules.Haste) },
		"mage":   func(p *Player) bool { return p.HP > 1 },
	} {
		s := veteran(t, class, nil, "@..")
		friend := s.friendAt(1, 0)
		s.me.HP, friend.HP = 1, 1
		s.do(rules.Skill3, grid.Right)
		if s.wait(500); !helped(s.me) || !helped(friend) {
			t.Errorf("the %s has helped itself: %v, and its friend: %v", class, helped(s.me), helped(friend))
		}
	}
}

func TestATalentWaitsAndAHealerTakesItBack(t *testing.T) {
	s := veteran(t, "knight", []string{"retired", "quake"}, "+++", "[legend]", "H = { npc = 'Healer', heals = true }", "+++", "H@")
	var offers []uint32
	for id := s.Pick(s.me).ID; id != 0; id = s.Pick(s.me).ID {
		offers = append(offers, id)
		s.Choose(s.me, id, 1, s.now)
		s.Choose(s.me, id, 1, s.now) // a key pressed twice
	}
	if got := s.me.Perks(); len(offers) != 3 || !slices.Equal(got, []string{"vortex", "quake", "war_cry", "cyclone"}) {
		t.Fatalf("after %d offers she has %q", len(offers), got)
	}
	s.pay(s.me, 301)
	s.walk("a")
	s.wantOptions("That is all, thank you", "Choose my talents again (300 gold)")
	s.Choose(s.me, 0, 2, s.now)
	if c := s.me.character; c.Gold != 1 || s.me.Perks() != nil || !slices.Equal(c.Talents, []string{"retired"}) {
		t.Errorf("she is %+v", c)
	}
}

func TestAChoiceBetweenGoodThingsIsThePlayers(t *testing.T) {
	s := wired(t, "[legend]\nM = { npc = 'Smith', sells = ['potion'] }", "M@")
	c := &s.me.character
	keen, stout := Gear{"g1", "iron_weapon", []string{"keen", "retired"}}, Gear{"g2", "leather", []string{"stout"}}
	for _, g := range []Gear{{Item: "iron_weapon"}, keen, stout, {Item: "silver_weapon"}} {
		s.receive(s.me, g)
	}
	if c.Weapon != "g1" || s.me.Damage != 32 || s.me.MaxHP != 230 || s.NameOf(keen, "knight") != "Keen Iron Sword" {
		t.Errorf("she does %d with %d HP, and is %+v", s.me.Damage, s.me.MaxHP, c)
	}
	s.give(s.me, rules.Intent{Action: rules.Use, Item: "silver_weapon"})
	s.give(s.me, rules.Intent{Action: rules.Sell, Item: junkID})
	if bag := fmt.Sprint(s.Bag(c)); c.Gold != 32+64 || bag != "[{ silver_weapon []} {g2 leather [stout]}]" {
		t.Errorf("she has %d gold, and %s", c.Gold, bag)
	}
}

func TestAFullBagLeavesADropWhereItIs(t *testing.T) {
	s := wired(t, "elites = 100\n", "@s", "world.toml\n[loot]\nbag = 1").still()
	elite := s.monsters[0]
	if elite.MaxHP != 200 || elite.Name != elite.Trait+" Skeleton" || len(elite.perks) != 1 {
		t.Fatalf("it is the %s, with %d HP", elite.Name, elite.MaxHP)
	}
	s.receive(s.me, s.forge("leather", 1))
	s.strike(s.me, 9999)
	s.wait(500)
	s.walk("d")
	s.hears("You have no room for the")
	s.wantXP(s.me, 60)
	if !slices.ContainsFunc(s.loot, func(l *loot) bool { return l.OnBoard && l.gear.UID != "" }) {
		t.Error("the drop is gone")
	}
}

const warden = `world.toml
[monster.ogre]
like = "golem"
name = "Ogre"
size = 2
hp = 1000
steadfast = true
attacks = [{ shape = "hall", reach = 9, windup_ms = 2000, recover_ms = 9000, stagger_ms = 1000 }]
phases = [{ below = 50, sets = "help", exposed = "alone", do = [{ shape = "self", summon = "rat", count = 2 }] }]`

func TestAChiefsPhases(t *testing.T) {
	s := wired(t, "[legend]\nO = { monster = 'ogre' }\nh = { monster = 'rat', when = 'help', sets = 'alone' }", "O..@....h", ".........", ".........", warden)
	chief := s.monsters[0]
	s.until("a wind-up", func() bool { return chief.Windup != nil })
	if s.do(rules.Skill, grid.Left); chief.Windup != nil || !chief.Statuses.Has(rules.Stun) || chief.HP != 925 {
		t.Fatalf("a skill has not broken its blow: it has %d HP", chief.HP)
	}
	s.wait(1100)
	s.strike(s.me, 425)
	s.wait(300)
	if s.strike(s.me, 100); chief.HP != 490 || len(s.monsters) != 4 {
		t.Fatalf("with %d helpers it has %d HP", len(s.monsters)-1, chief.HP)
	}
	s.hurt(&s.dens[1].monster.Object, &s.me.Object, 99)
	s.wait(300)
	s.strike(s.me, 490)
	if s.wait(1000); len(s.monsters) != 0 || s.signal("help").on || s.signal("alone").on {
		t.Errorf("%d monsters and the signals have outlived it", len(s.monsters))
	}
}

func TestALargeMonsterChargesOnAllItsLanesAndCrashes(t *testing.T) {
	s := wired(t, "[legend]\nO = { monster = 'ogre' }", "O......#", "....@..#", ".......#",
		strings.Replace(warden, `"hall"`, `"lunge"`, 1))
	chief := s.monsters[0]
	s.until("a wind-up", func() bool { return chief.Windup != nil })
	if cells := len(chief.Windup.Cells); cells != 10 {
		t.Errorf("it warns of %d cells", cells)
	}
	s.walk("s")
	s.until("a crash", func() bool { return chief.Statuses.Has(rules.Stun) })
	s.expect(".....mm#", ".....mm#", "....@..#")
}

func TestAStatusBeginsOnceTheClientCanKnow(t *testing.T) {
	s := newScene(t, "knight", "@.......")
	s.me.RoundTrip = 200
	s.afflict(&s.me.Object, rules.Slow, 1000)
	if span := s.me.Body.Spans[rules.Slow]; span != (rules.Span{From: 200 + dodgeMargin, Until: 1200 + dodgeMargin}) {
		t.Errorf("she is slow for %+v", span)
	}
}

func TestAMatchIsOnEqualTerms(t *testing.T) {
	s := veteran(t, "knight", []string{"last_stand"}, wiredText("pvp = true\nrounds = true\n", "@...")...)
	s.receive(s.me, Gear{Item: "kings_weapon"})
	novice := s.friendAt(1, 0)
	if s.me.MaxHP != novice.MaxHP || s.me.Damage != novice.Damage || s.me.Kit != novice.Kit || novice.Kit.Forbids(rules.Skill3) {
		t.Fatalf("they have %+v and %+v", s.me.Object, novice.Object)
	}
	blow := rules.Intent{Action: rules.Attack, Dir: grid.Left}
	for round := 1; round <= 3; round++ {
		s.until("a countdown", func() bool { return s.match.Stage == Countdown })
		if s.give(novice, blow); s.me.HP != s.me.MaxHP || s.match.Round != round {
			t.Fatalf("before round %d, which is %d, she has %d HP", round, s.match.Round, s.me.HP)
		}
		s.until("the fight", func() bool { return s.match.Stage == Fight })
		for d := novice.Cell.Toward(s.me.Cell); novice.Cell.Distance(s.me.Cell) > 1; {
			s.give(novice, rules.Intent{Action: rules.Step, Dir: d})
		}
		for blow.Dir = novice.Cell.Toward(s.me.Cell); s.match.Stage == Fight; {
			s.wait(400)
			s.give(novice, blow)
		}
	}
	s.hears("Fight!", "bob takes it. Round 2", "bob wins the match!")
	s.Leave(novice)
	s.until("the next", func() bool { return s.match.Stage == Waiting })
	if s.me.Leaving || s.me.Dead() || s.Snapshot(s.me).HP != 0 {
		t.Errorf("she is left as %+v", s.me.Object)
	}
}

// wildPerks returns rules with perks that are drawn by lot, as strong as a file may make them.
func wildPerks(dice *rand.Rand) (text string, ids []string) {
	pick := func(options ...string) string { return options[dice.IntN(len(options))] }
	text = "world.toml\n[monsters]\nelite_percent = 60\nelite_level = 1\n[monster.golem]\nhp = 1000000\nrespawn_ms = 1000\n[monster.skeleton]\nrespawn_ms = 1000\n"
	for n := range 24 {
		affix, summon := "", "refresh_ms = 99999"
		if n%4 == 0 {
			affix, summon = "affix = 'elite'", "summon = 'skeleton', count = 8"
		} else {
			ids = append(ids, fmt.Sprint("p", n))
		}
		action := func() string {
			return pick("shape = 'self'", "shape = 'target'", "shape = 'ring', reach = 8", "shape = 'rain', radius = 8",
				"shape = 'shot', shot = 'piercing', speed = 30, reach = 40, radius = 8") + ", " +
				pick("percent = 100000", "percent = 1", "heal = 100", "shield = 100, for_ms = 60000", "push = 8", "push = -8", "ground = 'fire'", summon,
					"status = '"+pick(rules.Statuses...)+"', for_ms = "+pick("100", "60000"))
		}
		text += fmt.Sprintf("[perk.p%d]\nname = 'P'\nabout = 'P'\n%s\nstats = { %s = %s }\non = '%s'\ndo = [{ %s, then = [{ %s }] }, { %s }]\n", n, affix,
			pick("hp", "damage", "skill_damage", "armour", "speed", "attack_rate", "skill_rate", "healing", "reach"), pick("-80", "1000"),
			pick("hit", "hit", "hurt", "kill", "death", "jump", "attack", "skill", "skill2", "teleport"), action(), action(), action())
	}
	return text, ids
}

func TestNoBuildOverflowsOrStallsARoom(t *testing.T) {
	const mostEvents = 20_000 // in a tick, where each perk going off once on everyone makes some hundreds
	hits := 0
	for seed := range uint64(24) {
		dice := rand.New(rand.NewPCG(seed, 0))
		text, ids := wildPerks(dice)
		if seed%2 == 0 {
			ids = slices.Sorted(maps.Keys(rules.Default().Perks))
		}
		s := wired(t, []string{"", "pvp = true\n"}[seed/2%2], "@..s..g..", ".g..#..s.", "..s...g..", ".........", text)
		for n, class := range rules.Classes {
			dice.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
			s.enter(Character{ID: int64(n + 2), Class: class, XP: 99_999, Weapon: "g", Gear: []Gear{{"g", "kings_weapon", slices.Clone(ids[:1+dice.IntN(len(ids))])}}})
		}
		for range 100 {
			s.wait(Tick)
			for _, p := range s.players {
				in := rules.Intent{Action: rules.Step + rules.Action(dice.IntN(int(rules.Jump))), Dir: grid.Dirs()[dice.IntN(4)]}
				s.Command(p, rules.Command{Intent: in, Clock: s.now, Seen: s.now}, s.now)
			}
			for _, e := range s.Events {
				if e.Kind == Hit {
					hits++
				}
				if e.Damage < 0 || e.Damage != int(int32(e.Damage)) {
					t.Fatalf("seed %d: a blow does %d", seed, e.Damage)
				}
			}
			for _, o := range s.objects {
				if o.HP < 0 || o.HP > o.MaxHP || o.MaxHP != int(int32(o.MaxHP)) || o.player != nil && o.player.Kit.Step < 30 {
					t.Fatalf("seed %d: there is %+v", seed, o)
				}
			}
			if len(s.Events) > mostEvents || len(s.hazards) > maxHazards || len(s.monsters) > 6*(2*rules.MaxSummons+1) {
				t.Fatalf("seed %d: a tick has %d events, %d hazards and %d monsters", seed, len(s.Events), len(s.hazards), len(s.monsters))
			}
			s.Events, s.Changes = nil, nil
		}
	}
	if hits < 1000 {
		t.Errorf("only %d blows landed", hits)
	}
}

func TestAChiefGivesUpOnOneWhoIsOutOfItsHall(t *testing.T) {
	s := wired(t, "[legend]\nO = { monster = 'ogre' }", "O..@#.............", "...~#.............", "...~/.............", strings.Replace(warden, "9000", "100", 1))
	chief := s.monsters[0]
	s.strike(s.me, 100)
	s.move(&s.me.Object, grid.Cell{X: 17})
	s.until("it to heal", func() bool { return chief.HP == chief.MaxHP })
}

func TestALeverSaysThatItHasExposedAChief(t *testing.T) {
	s := wired(t, "[legend]\nO = { monster = 'ogre' }\nV = { lever = 'alone' }", "O..@V", ".....", ".....", warden)
	s.strike(s.me, 600)
	s.wait(300)
	s.Events = nil
	s.do(rules.Step, grid.Right)
	if !slices.ContainsFunc(s.Events, func(e Event) bool { return strings.HasPrefix(e.Text, "Ogre drops its guard") }) {
		t.Errorf("the lever says %+v", s.Events)
	}
}
