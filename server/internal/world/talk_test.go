package world

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const hermit = `[legend]
H = { npc = "Hermit", talk = "hermit" }
a = { item = "amulet" }
D = { door = "Bone Door", key = "bone_key" }
C = { chest = ["bone_key"] }
[talk.hermit]
says = ["Will you help?"]
choices = [
  { say = "Yes", when = "not me.helping", sets = "me.helping", gives = ["potion"] },
  { say = "Here it is", when = "has amulet", takes = ["amulet"], xp = 20, goto = "thanks" },
  { say = "Soup", gold = -5, gives = ["potion"] },
]
[talk.thanks]
says = ["Bless you."]
choices = [{ say = "And you", once = true, gold = 1 }]
`

func (s *scene) wantOptions(want ...string) {
	s.t.Helper()
	var got []string
	if s.me.offer != nil {
		for _, c := range s.me.offer.Choices {
			got = append(got, c.Say)
		}
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("the options are %q, want %q", got, want)
	}
}

func TestATalkOffersWhatItsConditionsAllow(t *testing.T) {
	s := wired(t, hermit, "H@.a", keyRules)
	s.walk("a")
	s.wantOptions("Yes", "Soup")
	s.Choose(s.me, 0, 2, s.now)
	s.hears("Will you help?", "You need 5 more gold.")
	asked := s.me.offer.ID
	s.Choose(s.me, asked, 1, s.now)
	s.wantOptions()
	s.walk("a")
	s.wantOptions("Soup")
	s.walk("dd")
	s.wantOptions()
	s.walk("aaa")
	s.wantOptions("Here it is", "Soup")
	asked = s.me.offer.ID
	s.Choose(s.me, asked, 1, s.now)
	s.Choose(s.me, asked, 1, s.now) // a key pressed twice
	s.hears("Bless you.")
	s.wantOptions("And you")
	s.Choose(s.me, 0, 1, s.now)
	if c := s.me.character; c.XP != 20 || c.Gold != 1 || c.count("potion") != 1 || c.count("amulet") != 0 || len(c.Done) != 1 {
		t.Errorf("she is %+v", c)
	}
}

const errand = keyRules + `
[[story.quest]]
id = "amulet"
line = "Errand"
when = "me.helping"
goal = "Find the amulet"
until = "has amulet"
[[story.quest]]
id = "return"
line = "Errand"
goal = "Bring it back"
room = "scene"
talk = "Hermit"
takes = ["amulet"]
gold = 30
[[story.quest]]
id = "gate"
goal = "Open the gate"
room = "scene"
until = "gate"
`

func TestAnOfferThatAFriendHasOvertakenCloses(t *testing.T) {
	s := newScene(t, "knight", "+++", "[legend]", "H = { npc = 'Hermit', talk = 'hermit' }", "[talk.hermit]",
		"choices = [{ say = 'Begin', when = 'not begun', sets = 'begun' }, { say = 'Bye' }]", "+++", "@H.")
	friend := s.friendAt(2, 0)
	s.walk("d")
	s.give(friend, rules.Intent{Action: rules.Step, Dir: grid.Left})
	s.Choose(friend, 0, 1, s.now)
	s.Choose(s.me, 0, 1, s.now)
	if s.hears("It is too late for that."); s.me.Offer() != nil {
		t.Error("the offer is still open")
	}
	s.walk("d")
	s.wantOptions("Bye")
}

func (s *scene) wantGoal(want string) {
	s.t.Helper()
	if text, mark := s.Goal(s.me); fmt.Sprint(text, " ", mark.Cell) != want {
		s.t.Errorf("the goal is %q at %v, want %q", text, mark.Cell, want)
	}
}

func TestLinesRunSideBySideAndTheMarkLeadsRoundLockedDoors(t *testing.T) {
	s := wired(t, hermit, "H@.Da", "#C.##", "##L##", errand)
	s.wantGoal("Open the gate 2,2")
	s.walk("a")
	s.Choose(s.me, 0, 1, s.now)
	s.hears("New quest: Errand")
	s.Follow(s.me, "Errand")
	s.wantGoal("Find the amulet 1,1")
	s.walk("s")
	s.wantGoal("Find the amulet 4,0")
	s.walk("dddd")
	s.wantGoal("Bring it back 0,0")
	s.walk("aass")
	if pages := s.Journal(s.me); len(pages) != 2 || !pages[0].Followed || pages[1].Goal != "" || pages[1].Done != 1 {
		t.Errorf("the journal is %+v", pages)
	}
	s.walk("waa")
	if c := s.me.character; c.Gold != 30 || c.count("amulet") != 0 {
		t.Errorf("she is %+v", c)
	}
}

func TestAQuestThatNamesWhatIsNotThereStopsOnlyItsLine(t *testing.T) {
	s := wired(t, hermit, "H@L", errand+"[[story.quest]]\nid = 'lost'\nline = 'Lost'\ngoal = 'Ask'\nroom = 'scene'\ntalk = 'hermit'")
	if s.wantGoal("Open the gate 2,0"); len(s.Story.Broken) != 1 {
		t.Errorf("broken: %q", s.Story.Broken)
	}
}

func TestTheMarkMeansTheNearestMonster(t *testing.T) {
	s := wired(t, "", "s..@......s", "world.toml", "[[story.quest]]", "id = 'a'", "goal = 'Slay'", "room = 'scene'", "kill = 'skeleton'")
	if _, mark := s.Goal(s.me); mark.Monster != &s.monsters[0].Object || mark.Cell != (grid.Cell{}) {
		t.Errorf("the mark is %+v", mark)
	}
}

func TestAMonsterThatHasStrayedIsMarkedWhereItIsAndWalksHome(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", 20) + "#" + strings.Repeat(".", 20)}, 30)
	rows[0], rows[29] = "s"+rows[0][1:40]+"@", strings.Repeat(".", 41)
	s := wired(t, "", append(rows, "world.toml", "[[story.quest]]", "id = 'a'", "goal = 'Slay'", "room = 'scene'", "kill = 'skeleton'")...)
	s.me.ViewX, s.me.ViewY, s.me.protectedUntil = 50, 30, 1<<40
	m := s.monsters[0]
	s.move(&m.Object, grid.Cell{X: 22})
	s.refreshGoal(s.me)
	s.wantGoal("Slay 22,0")
	s.wait(60_000)
	s.wantGoal("Slay 0,0")
}

func TestAQuestThatWasPutInIsSkippedByThosePastIt(t *testing.T) {
	l := line{quests: []*rules.Quest{{ID: "a"}, {ID: "new", After: "a"}, {ID: "b", Count: 5}, {ID: "c"}}}
	for done, want := range map[int]string{0: "a", 1: "new", 2: "c"} {
		if got := l.next(&Character{Quests: []string{"a", "b"}[:done]}); got.ID != want {
			t.Errorf("after %d of release 1's quests comes %s, want %s", done, got.ID, want)
		}
	}
	s := newScene(t, "knight", "@.")
	s.Story = &Story{lines: []line{l}}
	if p := s.enter(Character{ID: 2, Class: "mage", Quests: []string{"a"}, Tallies: []Stack{{Count: 3}}}); !slices.Equal(p.character.Tallies, []Stack{{"b", 3}}) {
		t.Errorf("release 1's tally became %v", p.character.Tallies)
	}
}
