package world

import (
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// visit returns a room of the built-in world, without its monsters, and with me on a cell.
func visit(t *testing.T, room string, x, y int) *scene {
	t.Helper()
	all := maps.Builtin()
	tuning, err := rules.Load(all.Rules(), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := sceneOn(t, groundIn(all, all.Map(room), tuning))
	s.me = s.friendAt(x, y)
	return s.still()
}

func (s *scene) wantChest(gold int) {
	s.t.Helper()
	if c := s.me.character; len(c.Done) != 1 || c.Gold != gold {
		s.t.Errorf("%s: on %v she has opened %q, and has %d gold; want %d", s.Map.Name, s.me.Cell, c.Done, c.Gold, gold)
	}
}

func TestEachSecretBeginsAQuest(t *testing.T) {
	for _, secret := range []struct {
		room       string
		x, y, gold int
		keys, line string
	}{
		{"crypt", 71, 8, 60, "dddddd", "Page Ninety-One"},
		{"cavern", 40, 29, 100, "aaaaaaa", "The Soup"},
		{"keep", 7, 18, 150, "wwwwaaa", "The Last Laugh"},
	} {
		s := visit(t, secret.room, secret.x, secret.y)
		s.walk(secret.keys)
		s.wantChest(secret.gold)
		s.hears("A secret!", "New quest: "+secret.line)
	}
}

func TestEachAreaHasSomethingForTwo(t *testing.T) {
	for _, pair := range []struct {
		room         string
		x, y, gold   int
		friend       grid.Cell
		friendsStep  grid.Dir
		first, after string
	}{
		{"crypt", 24, 16, 200, grid.Cell{X: 40, Y: 27}, grid.Right, "w", "ssssssaaaaaa"},
		{"cavern", 23, 31, 350, grid.Cell{X: 7, Y: 37}, grid.Left, "", "wwww"},
		{"keep", 23, 19, 500, grid.Cell{X: 46, Y: 29}, grid.Right, "a", "wwwwwwa"},
	} {
		for _, alone := range []bool{true, false} {
			s := visit(t, pair.room, pair.x, pair.y)
			s.walk(pair.first)
			if !alone {
				s.give(s.friendAt(pair.friend.X, pair.friend.Y), rules.Intent{Action: rules.Step, Dir: pair.friendsStep})
			}
			s.walk(pair.after)
			if !alone {
				s.wantChest(pair.gold)
			} else if len(s.me.character.Done) > 0 {
				t.Errorf("%s: one player is enough", pair.room)
			}
		}
	}
}

func TestTheBonusCratesCanBeSolved(t *testing.T) {
	s := visit(t, "workings", 5, 7)
	s.walk("ss" + "sdsdsddwwasdsawaaawaasddddssdsaaddddwdwaaadwwassswwass" + "wdddssssaa")
	s.wantChest(250)
}

func TestTheRecordGateTakesATeleport(t *testing.T) {
	s := visit(t, "bellows", 30, 9)
	s.walk("sd")
	for _, action := range []rules.Action{rules.Teleport, rules.Jump, rules.Jump} {
		s.do(action, grid.Left)
	}
	s.walk("aaaaaa")
	s.wantChest(200)
}

func TestTheArmourerGivesOneThingOrTheOther(t *testing.T) {
	for option, line := range []string{"A Smith Comes Home", "An Empty Chair"} {
		s := visit(t, "gaol", 25, 7)
		s.move(&s.me.Object, grid.Cell{X: 4, Y: 7})
		s.me.Body.Cell = s.me.Cell
		s.walk("a")
		s.Choose(s.me, 0, 1, s.now)
		s.Choose(s.me, 0, option+1, s.now)
		s.hears("New quest: " + line)
		s.walk("a")
		if armed := s.me.character.Weapon == "last_work"; armed != (option == 1) || len(s.me.offer.Choices) != 1 || s.me.offer.Choices[0].Goto != "" {
			t.Errorf("after option %d she is %+v, and is offered %+v", option+1, s.me.character, s.me.offer)
		}
	}
}

func TestTheMarkerGoesTheLongWayToALeverBehindItsOwnGate(t *testing.T) {
	s := wired(t, "[legend]\nM = { lever = 'side' }\nS = { door = 'Side', when = 'side' }", "M.@=.L", "#.###.", "#..S..",
		"world.toml\n[[story.quest]]\nid = 'q'\ngoal = 'Pull'\nroom = 'scene'\nuntil = 'gate'")
	s.wantGoal("Pull 0,0")
	s.walk("aa")
	s.wantGoal("Pull 5,0")
}

func TestEntrantsStartApartAndAwayFromTheExit(t *testing.T) {
	all := maps.Builtin()
	for _, n := range []int{2, maxEntrants} {
		s := sceneOn(t, groundIn(all, all.Map("arena"), rules.Default()))
		for i := range n {
			s.enter(Character{ID: int64(i + 1), Class: "knight", Place: Place{Beside: ">"}})
		}
		exit, _ := s.Map.Find(">")
		for _, stage := range []Stage{Countdown, Fight, Countdown, Fight} {
			s.until(string(stage), func() bool { return s.match.Stage == stage })
			for i, p := range s.players {
				near := func(other *Player) bool { return other.Cell.Distance(p.Cell) < max(24/n, startGap) }
				if slices.ContainsFunc(s.players[:i], near) || p.Cell.Distance(exit) < 10 || p.Body.Cell != p.Cell {
					t.Fatalf("the %s begins with\n%s", stage, s.picture())
				}
			}
			for range 10 {
				s.give(s.players[0], rules.Intent{Action: rules.Step, Dir: grid.Up})
			}
		}
	}
}
