package world

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// wired returns a scene of a map with some front matter, and the usual things in its legend.
func wired(t testing.TB, front string, rows ...string) *scene {
	t.Helper()
	return newScene(t, "knight", wiredText(front, rows...)...)
}

func wiredText(front string, rows ...string) []string {
	settings, more, _ := strings.Cut(front, "[legend]")
	const legend = `[legend]
L = { lever = "gate" }
"=" = { door = "Portcullis", when = "gate" }
_ = { plate = "gate" }
X = { crate = true }
`
	return slices.Concat([]string{"+++", settings + legend + more, "+++"}, rows)
}

const keyRules = "world.toml\n[item.bone_key]\nname = 'Bone Key'\nkind = 'key'\n[item.amulet]\nname = 'Amulet'\nkind = 'token'"

// walk has me step each way that keys spell, as on WASD.
func (s *scene) walk(keys string) {
	for _, key := range keys {
		s.do(rules.Step, map[rune]grid.Dir{'w': grid.Up, 's': grid.Down, 'a': grid.Left, 'd': grid.Right}[key])
	}
}

// heard returns, and forgets, all that has been said to anyone.
func (s *scene) heard() (text string) {
	for _, e := range s.Events {
		if text += e.Text + "\n"; e.Talk != nil {
			text += strings.Join(e.Talk.Lines, "\n") + "\n"
		}
	}
	s.Events = nil
	return text
}

func (s *scene) hears(parts ...string) {
	s.t.Helper()
	text := s.heard()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Errorf("heard %q, want %q", text, part)
		}
	}
}

func (s *scene) friendAt(x, y int) *Player {
	return s.enter(Character{ID: int64(len(s.players) + 1), Name: "bob", Class: "knight", Place: Place{Cell: grid.Cell{X: x, Y: y}, Placed: true}})
}

func (s *scene) slayAll() {
	for _, m := range slices.Clone(s.monsters) {
		if m.State != rules.Dead {
			s.hurt(&m.Object, &s.me.Object, 1e6)
		}
	}
	s.wait(corpseTime + 2*Tick)
}

func TestALeverWorksItsGateAndSaysSo(t *testing.T) {
	s := wired(t, "", "L@.=.")
	s.walk("dd")
	s.hears("The Portcullis needs a lever pulled.")
	for _, action := range []rules.Action{rules.Jump, rules.Teleport} {
		if s.do(action, grid.Right) != rules.Blocked {
			t.Errorf("action %d passed a shut door", action)
		}
	}
	s.walk("aa")
	s.expect("L@./.")
	s.hears("The Portcullis opens to the east.")
	s.walk("a")
	s.expect("L@.#.")
	s.hears("The Portcullis shuts")
}

func TestATimedGateNeverShutsOnAnyone(t *testing.T) {
	s := wired(t, `[legend]T = { lever = "gate", for = "2s" }`, "T@=.")
	s.walk("ad")
	s.hears("it holds for 2s")
	s.wait(10_000)
	s.expect("L.@.")
	s.walk("d")
	s.wait(Tick)
	s.expect("L.#@")
}

func TestDoorsThatOpenByHand(t *testing.T) {
	s := wired(t, `[legend]
D = { door = "Bone Door", key = "bone_key" }
d = { door = "Door" }
H = { door = "Crack", looks = "wall" }
k = { item = "bone_key" }`, "kH.@D.", "###dD#", keyRules)
	hidden := &s.things[grid.Cell{X: 1}].Object
	s.walk("d")
	if s.hears("The Bone Door needs the Bone Key."); s.Sees(&s.me.Object, hidden) {
		t.Error("a hidden door can be seen")
	}
	s.walk("saaaadddd")
	s.expect("./.@/.", "###//#")
	s.hears("A secret!", "You have the Bone Key", "The Bone Key opens the Bone Door.")
	s.walk("d")
	s.wait(8000)
	s.walk("d")
	s.wait(4500)
	s.expect(".#../@", "####/#")
	s.wait(1000)
	s.expect(".#..#@", "######")
	key := &s.loot[0].Object
	if s.me.character.count("bone_key") != 1 || s.Sees(&s.me.Object, key) || !s.Sees(&s.friendAt(2, 0).Object, key) {
		t.Errorf("the key must be kept, and lie for the next: %+v", s.me.character.Items)
	}
}

func TestPlatesAndCrates(t *testing.T) {
	s := wired(t, `[legend]c = { plate = "gate", by = "crate" }`, "@X.c#", "_...=")
	s.walk("s")
	s.expect(".X..#", "@...#")
	s.walk("wddd")
	s.expect("..@X#", "....#")
	s.walk("saa")
	s.expect("...X#", "@.../")
	s.walk("d")
	s.expect("...X#", ".@..#")

	s = wired(t, `[legend]p = { plate = "gate", stays = true }
O = { plate = "gate", crate = true }`, "@p.O=")
	s.walk("dd")
	s.expect("..@X/")
	s.walk("dd")
	s.expect("...@X")
}

func TestAChestOpensOnceForEachAndWholeOrNotAtAll(t *testing.T) {
	s := wired(t, `[legend]C = { chest = ["bone_key", "potion"], gold = 50, says = ["Dust."] }
P = { chest = ["potion"], takes = ["amulet"], gold = 9 }`, "P@C.", keyRules)
	s.walk("dda")
	s.hears("Dust.", "+50 gold", "You have had all", "That takes the Amulet")
	bob, chest := s.friendAt(3, 0), &s.things[grid.Cell{X: 2}].Object
	if !s.On(&s.me.Object, chest) || s.On(&bob.Object, chest) {
		t.Error("the chest must look open to the one alone")
	}
	s.give(bob, rules.Intent{Action: rules.Step, Dir: grid.Left})
	saved := s.Snapshot(s.me)
	s.Leave(s.me)
	s.me = s.enter(saved)
	s.walk("d")
	for _, c := range []Character{s.me.character, bob.character} {
		if c.Gold != 50 || c.count("potion") != 1 || c.count("bone_key") != 1 {
			t.Errorf("%s has %d gold and %v", c.Name, c.Gold, c.Items)
		}
	}
}

func TestATrapWarnsAndStrikesWhileItIsArmed(t *testing.T) {
	s := wired(t, `[legend]"^" = { trap = 30, every = "1s", when = "not gate" }`, "L@^.")
	trap := s.things[grid.Cell{X: 2}]
	s.walk("d")
	s.until("a warning", func() bool { return trap.Windup != nil })
	warned := s.now
	s.until("a wound", func() bool { return s.me.HP < s.me.MaxHP })
	if s.me.MaxHP-s.me.HP != 30 || s.now-warned < trapWarning {
		t.Errorf("it took %d HP after %d ms", s.me.MaxHP-s.me.HP, s.now-warned)
	}
	s.walk("aad")
	s.hears("A trap goes still")
	if s.wait(5000); s.me.MaxHP-s.me.HP != 30 {
		t.Error("it struck again")
	}
}

const ambush = `[legend]
p = { plate = "fight", stays = true }
r = { monster = "rat", when = "fight", sets = "rats" }
B = { monster = "golem", when = "rats", sets = "won" }
">" = { portal = "scene", when = ["won", "level 2"] }
[[on]]
when = "won"
says = ["The golem crumbles."]
xp = 1000
once = true
`

func TestAnAmbushComesInWavesAndStaysDeadUntilTheRoomResets(t *testing.T) {
	s := wired(t, ambush, ">@p.r.r.B")
	s.walk("a")
	s.hears("This way is shut. It stays shut while its guards live.")
	s.walk("dd")
	s.expect("..@.r.r..")
	s.slayAll()
	s.expect("..@.....g")
	s.slayAll()
	s.hears("The golem crumbles.", "+1000 XP", "The way to scene opens")
	s.wait(50_000)
	s.expect("..@......")
	if s.walk("aa"); !s.me.Leaving || !s.me.Destination.Within {
		t.Errorf("the portal led to %+v", s.me.Destination)
	}

	saved := s.Snapshot(s.me)
	s.Leave(s.me)
	saved.Place = Place{}
	s.me = s.enter(saved)
	s.expect(".@.......")
	s.walk("d")
	s.slayAll()
	s.slayAll()
	if text := s.heard(); strings.Contains(text, "crumbles") || !s.signal("won").on {
		t.Errorf("the second time, heard %q", text)
	}
}

func TestABusyRoomResetsWhatNobodyIsNearUnlessThatShutsSomeoneIn(t *testing.T) {
	far := strings.Repeat(".", 12)
	s := wired(t, "", far+"L@X.="+far)
	s.walk("ad")
	bob := s.friendAt(28, 0)
	s.wait(2 * forgetAfter)
	s.expect(far + "L.@X/" + far[1:] + "@")
	s.Leave(s.me)
	s.me = s.friendAt(0, 0)
	s.wait(2 * forgetAfter)
	s.expect("@" + far[1:] + "L.X./" + far[1:] + "@") // the crate has no plate, and so is a group of its own
	s.Leave(bob)
	s.wait(forgetAfter / 5)
	s.expect("@" + far[1:] + "L.X.#" + far)
}

func TestOneWhoIsSavedBehindAGateThatHasShutGoesToTheirCamp(t *testing.T) {
	s := wired(t, `[legend]c = { camp = true }`, "@.....c..L#..", "..........=..")
	s.walk("dddddddddsddd")
	s.hears("A camp.")
	saved := s.Snapshot(s.me)
	s.Leave(s.me)
	if p := s.enter(saved); !p.Leaving || p.Destination.Cell != (grid.Cell{X: 6}) {
		t.Errorf("from %v, she goes to %+v", saved.Cell, p.Destination)
	}

	s = wired(t, "", "@.=.L")
	if p := s.friendAt(3, 0); p.Leaving {
		t.Error("one who can reach the lever is not shut in")
	}
}

func TestStuckStartsAPrivateRoomAfreshAndThenLeaves(t *testing.T) {
	s := wired(t, "private = true\n", "@X..#")
	s.ID.Owner = 1
	s.walk("ddd")
	s.expect("..@X#")
	s.Unstick(s.me, s.now)
	if s.expect("@X..#"); s.me.Leaving {
		t.Error("it left at once")
	}
	if s.Unstick(s.me, s.now); !s.me.Leaving {
		t.Error("it did not leave")
	}
}

func TestForbiddenLeaps(t *testing.T) {
	s := wired(t, "forbid = ['jump', 'teleport']\n", "@~....")
	if s.do(rules.Jump, grid.Right) != rules.Blocked || s.do(rules.Teleport, grid.Right) != rules.Blocked {
		t.Error("one was allowed")
	}
}

func TestOneOfDrawsForEachCellAndAReloadKeepsThat(t *testing.T) {
	text := wiredText(`[legend]"?" = { one_of = ["#", ".", "X", "s"] }`, "@#"+strings.Repeat("?", 40))
	s := newScene(t, "knight", text...)
	before := s.picture()
	for _, drawn := range []string{"#", ".", "X", "s"} {
		if n := strings.Count(before, drawn); n < 3 {
			t.Errorf("%s was drawn %d times: %s", drawn, n, before)
		}
	}
	s.reload(text...)
	s.expect(before)
}

func TestAReloadKeepsSignalsCratesAndTheDead(t *testing.T) {
	s := wired(t, ambush, "L@pX..r=B")
	s.walk("add")
	s.slayAll()
	ids := s.ids()
	s.reload(wiredText("title = 'New'\n"+ambush, "L@pX..r=B")...)
	if s.expect("L..@X../g"); !slices.Equal(s.ids(), ids) {
		t.Errorf("the objects were %v and are %v", ids, s.ids())
	}
	s.reload(wiredText(ambush, "L@pX.=r.B")...)
	s.expect("L..@X/..g")
}

func TestSignalsThatFeedEachOtherCannotStallTheRoom(t *testing.T) {
	s := wired(t, `[legend]
[[on]]
when = "not gate"
sets = "gate"
xp = 1
[[on]]
when = "gate"
sets = "not gate"
`, "@..=")
	s.wait(1000)
	if s.walk("d"); s.me.character.XP < 5 || s.me.character.XP > 15 || s.me.Cell.X != 1 {
		t.Errorf("in a second, it went round %d times", s.me.character.XP)
	}
}

func TestALargeMonsterFillsItsCellsAndIsHitOnce(t *testing.T) {
	s := wired(t, `[legend]M = { monster = "crab" }`, "#######", "#..M..#", "#@....#", "#######",
		"world.toml", "[monster.crab]", "like = 'skeleton'", "name = 'Crab'", "size = 2")
	s.expect("#######", "#..mm.#", "#@.mm.#", "#######")
	s.until("a wound", func() bool { return s.me.HP < s.me.MaxHP })
	s.expect("#######", "#.mm..#", "#@mm..#", "#######")
	s.do(rules.Skill, grid.Right)
	s.do(rules.Attack, grid.Right)
	if got := s.wounds(); got[0] != 75 {
		t.Errorf("it lost %v HP", got)
	}
}

func TestInTheDarkOnlyWhatIsLitAndInSightIsSeen(t *testing.T) {
	s := wired(t, "dark = true\n[legend]\ni = { terrain = 'torch' }\nr = { monster = 'rat' }", "##################i#", "r.=L@....r.r.....r.#", "####################")
	var seen []int
	for _, m := range s.monsters {
		if s.Sees(&s.me.Object, &m.Object) {
			seen = append(seen, m.Cell.X)
		}
	}
	if !slices.Equal(seen, []int{9, 17}) || !s.Sees(&s.me.Object, &s.things[grid.Cell{X: 2, Y: 1}].Object) {
		t.Errorf("the rats on %v are seen", seen)
	}
	if s.walk("a"); !s.Sees(&s.me.Object, &s.monsters[0].Object) {
		t.Error("an open door hides what is behind it")
	}
}

// BenchmarkIdleThings shows that things which nobody is near cost a tick nothing.
func BenchmarkIdleThings(b *testing.B) {
	for _, n := range []int{0, 1000} {
		rows := []string{"@" + strings.Repeat(".", 200)}
		for range 10 {
			rows = append(rows, strings.Repeat(".", 100)+strings.Repeat("=_^d", n/40))
		}
		s := wired(b, "[legend]\n'^' = { trap = 5 }\nd = { door = 'Door' }", rows...)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				s.wait(Tick)
			}
		})
	}
}

func TestAnAmbushComesRoundCorners(t *testing.T) {
	s := wired(t, "[legend]\nm = { monster = 'skeleton', when = 'gate' }", "L@#m", "....")
	s.walk("a")
	if m := s.monsters[0]; m.target != s.me {
		t.Errorf("the skeleton is after %v", m.target)
	}
}

func TestOneWhoIsShutInIsToldTheWayOut(t *testing.T) {
	s := wired(t, "[legend]\nT = { lever = 'gate', for = '1s' }", "T@=..")
	s.walk("addd")
	s.wait(3000)
	s.walk("aa")
	s.hears("/stuck gets you out")
}

func TestAnOnThatLeadsToItsOwnRoomDoesNotHappenAgainOnArrival(t *testing.T) {
	g := groundOf(t, "+++", "[[on]]", "when = 'level 1'", "portal = 'scene'", "+++", "@..")
	s := resume(t, g, Character{ID: 1, Name: "ann", Class: "knight", Place: Place{Room: RoomID{Map: "scene"}}})
	if s.wait(Tick); !s.me.Leaving {
		t.Fatal("it has not happened")
	}
	c := s.Snapshot(s.me)
	c.Place = s.me.Destination
	s.Leave(s.me)
	s.me = s.arriving(c)
	if s.wait(Tick); s.me.Leaving {
		t.Error("it has happened again")
	}
}
