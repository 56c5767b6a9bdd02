package room

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// tape is an occupant that keeps its frames, and why it is gone.
type tape struct {
	bystander
	frames []*proto.S_Frame
	why    string
}

func (t *tape) Gone(d Departure) { t.gone, t.why = true, strings.Join(d.Notices, " ") }

func (t *tape) last() *proto.S_Frame { return t.frames[len(t.frames)-1] }

func (t *tape) Frame(encoded []byte) {
	f := new(proto.S_Frame)
	if err := protodelim.UnmarshalFrom(bytes.NewReader(encoded), f); err != nil {
		panic(err)
	}
	t.frames = append(t.frames, f)
}

func roomOf(t testing.TB, text string) *Room {
	t.Helper()
	m, err := maps.Parse("hall.map", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	all, err := maps.NewWorld(m)
	if err != nil {
		t.Fatal(err)
	}
	atlas, err := NewAtlas(all, nil)
	if err != nil {
		t.Fatal(err)
	}
	var id grid.ID
	return New(atlas, world.RoomID{Map: "hall"}, 1, func() grid.ID { id++; return id })
}

// stage is a room with ann in it.
type stage struct {
	*Room
	ann    *Member
	screen tape
	now    rules.Millis
	seq    uint32
}

func newStage(t testing.TB, r *Room, c world.Character) *stage {
	s := &stage{Room: r}
	c.ID, c.Name, c.Class = 1, "ann", "mage"
	var err error
	if s.ann, err = r.Join(Request{Snapshot: Snapshot{Character: c, Client: Client{ViewX: 2, ViewY: 2, ResumeToken: 99}}}, &s.screen, 0); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *stage) watch(w Watch, view uint32) (*tape, *Viewer) {
	seen, q := new(tape), Request{Watch: &w}
	q.Character.ID, q.Client.ViewX, q.Client.ViewY = 1, view, view
	v := s.Watch(q, seen, s.now)
	s.wait(200)
	return seen, v
}

func (s *stage) wait(span rules.Millis) {
	for end := s.now + span; s.now < end; s.now += 10 {
		s.Advance(s.now)
	}
}

func (s *stage) command(action rules.Action, d grid.Dir) *proto.C_Play {
	s.seq++
	cmd := rules.Command{Seq: s.seq, Clock: s.now, Intent: rules.Intent{Action: action, Dir: d}}
	return &proto.C_Play{Command: wire.EncodeCommand(1, cmd), FramesRead: maxUnread}
}

func (s *stage) act(action rules.Action, d grid.Dir) {
	s.Receive(s.ann, s.command(action, d), s.now)
	s.wait(200)
}

func TestAWatcherSeesThroughAPlayersEyeAndChangesNothing(t *testing.T) {
	s := newStage(t, roomOf(t, "#@..........................s.....#"), world.Character{})
	seen, v := s.watch(Watch{}, 40)
	s.receiveFromWatcher(v, s.command(rules.Step, grid.Right), s.now)
	s.seq--
	s.wait(20_000)
	first := seen.frames[0]
	if enter := first.GetEnter(); enter.GetPlayer().GetName() != "ann" || enter.GetResumeToken() != 0 || first.GetMe().GetSheet() == nil {
		t.Errorf("the first frame is %v", first)
	}
	if len(seen.frames) != 1 || len(first.GetSpawn().GetObjects()) != 1 || s.ann.player.Cell.X != 1 {
		t.Errorf("ann should stand still, and a skeleton beyond her window sleep; the frames are %v", seen.frames)
	}
	if s.screen.last().GetMe().GetWatchers() != 1 {
		t.Errorf("she was last told %v", s.screen.last())
	}
	s.act(rules.Skill, grid.Right)
	if !slices.ContainsFunc(seen.frames, func(f *proto.S_Frame) bool { return len(f.GetSkills()) == 1 && f.GetMe().GetSkillReadyMs() > 20_000 }) {
		t.Errorf("her skill and its cooldown are not in %v", seen.frames)
	}
	s.unwatch(v)
	if s.wait(200); !seen.gone || s.screen.last().GetMe().GetWatchers() != 0 {
		t.Errorf("she was last told %v", s.screen.last())
	}
}

func TestAStalledWatcherCostsABoundedNumberOfFrames(t *testing.T) {
	s := newStage(t, roomOf(t, "#@.#"), world.Character{})
	stalled, _ := s.watch(Watch{}, 5)
	for i := range 100 {
		s.act(rules.Step, []grid.Dir{grid.Right, grid.Left}[i%2])
	}
	if len(stalled.frames) != maxUnread || len(s.screen.frames) < 100 {
		t.Errorf("it has had %d frames, and she %d", len(stalled.frames), len(s.screen.frames))
	}
}

func TestAPlayerChoosesWhoMayWatch(t *testing.T) {
	s := newStage(t, roomOf(t, "#@.#"), world.Character{})
	bob, _ := s.watch(Watch{Names: []string{"bob", "bert"}}, 5)
	cat, _ := s.watch(Watch{Names: []string{"cat"}}, 5)
	s.Obey(s.ann, Order{Party: new(int64), Audience: Audience{Ignored: []string{"bert"}}}, s.now)
	if again, _ := s.watch(Watch{Names: []string{"bert"}}, 5); !bob.gone || !again.gone || again.frames != nil || cat.gone {
		t.Errorf("gone: bob %v, again %v, cat %v", bob.gone, again.gone, cat.gone)
	}
	if s.Obey(s.ann, Order{Party: new(int64), Audience: Audience{Private: true}}, s.now); cat.why != "ann would rather not be watched." || cat.why != bob.why {
		t.Errorf("cat was told %q, and bob %q", cat.why, bob.why)
	}
}

func TestWatchingAnOpponentTellsNothing(t *testing.T) {
	armed := world.Character{XP: 9000, Items: []world.Stack{{Item: "potion", Count: 3}}, Talents: []string{"chill"}}
	s := newStage(t, roomOf(t, "+++\npvp = true\n+++\n#@.#"), armed)
	seen, _ := s.watch(Watch{}, 5)
	s.act(rules.Skill, grid.Right)
	for _, f := range seen.frames {
		if me := f.GetMe(); me.GetSkillReadyMs() != 0 || me.GetSheet().GetItems() != nil || me.GetSheet().GetTalents() != nil {
			t.Errorf("a watcher is told %v", me)
		}
	}
	s = newStage(t, roomOf(t, "+++\npvp = true\ndark = true\n+++\n#@.#"), armed)
	if seen, _ := s.watch(Watch{}, 5); seen.frames != nil || !strings.Contains(seen.why, "in the dark") {
		t.Errorf("in the dark a watcher has %d frames, and is told %q", len(seen.frames), seen.why)
	}
}

func TestARunThatCountsIsHiddenFromThoseWhoHaveNotTried(t *testing.T) {
	const day = 20261225
	atlas, floor := roomOf(t, "@").atlas, world.FirstFloor(1, day, true)
	for _, c := range []struct {
		counts  bool
		untried uint64
		hidden  bool
	}{{true, day, true}, {true, 0, false}, {true, day + 1, false}, {false, day, false}} {
		var id grid.ID
		s := newStage(t, New(atlas, floor, 1, func() grid.ID { id++; return id }), world.Character{Run: world.NewRun(floor, c.counts, atlas.Rules)})
		if seen, _ := s.watch(Watch{Untried: c.untried}, 5); seen.gone != c.hidden || c.hidden == (seen.frames != nil) {
			t.Errorf("%+v: it has %d frames, and is told %q", c, len(seen.frames), seen.why)
		}
	}
}

func TestAWatcherHearsNothingOfGiftsOrCommands(t *testing.T) {
	atlas, floor := roomOf(t, "@").atlas, world.FirstFloor(1, 20261225, true)
	var id grid.ID
	s := newStage(t, New(atlas, floor, 1, func() grid.ID { id++; return id }), world.Character{Run: world.NewRun(floor, true, atlas.Rules)})
	person, _ := s.watch(Watch{}, 5)
	recorder, _ := s.watch(Watch{Recorder: true}, 5)
	s.Obey(s.ann, Order{Delivery: &world.Delivery{Parcels: []world.Parcel{{From: "bob", Goods: world.Goods{Item: "potion", Count: 1}}}}}, s.now)
	s.Obey(s.ann, Order{Gift: &world.Gift{Receiver: 2, To: "bob", Item: "potion", Count: 1}}, s.now)
	s.Obey(s.ann, Order{Stuck: true}, s.now)
	s.wait(200)
	for words, public := range map[string]bool{"It waits upstairs": false, "stays there": false, "top of the floor": true} {
		if !s.screen.has(words) || person.has(words) != public || recorder.has(words) != public {
			t.Errorf("%q reached ann: %v, a watcher: %v, the recorder: %v", words, s.screen.has(words), person.has(words), recorder.has(words))
		}
	}
}

func (t *tape) has(words string) bool {
	return slices.ContainsFunc(t.frames, func(f *proto.S_Frame) bool { return strings.Contains(f.String(), words) })
}
