package game

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

var storyFile = flag.String("recording", "testdata/story.replay", "the `file` of real play to seek in")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// story is the first minutes of the built-in one in format 1, cut short. It must always play.
var story = sync.OnceValue(func() *replay.Recording { return must(replay.Read(must(os.ReadFile(*storyFile)))) })

// cave is a dark room with pillars and torches.
func cave() *wire.Map {
	const side = 96
	m := &wire.Map{Grid: grid.New(side, side), Title: "Cave", Dark: true}
	for i := range side * side {
		c, t := grid.Cell{X: i % side, Y: i / side}, grid.Floor
		if c.X%12 == 0 && c.Y%12 == 0 {
			t = grid.Torch
		} else if c.X%4 == 0 && c.Y%4 == 0 {
			t = grid.Wall
		}
		m.Grid.Set(c, t)
	}
	return m
}

// brawl is a fight without pause in the cave, at the most frames that a server sends. MyPlayer and a
// dozen monsters are always on the move, and blows, chat, levers and the sheet keep coming.
func brawl(length rules.Millis) []byte {
	var out bytes.Buffer
	w, dice := replay.NewWriter(&out), rand.New(rand.NewPCG(1, 2))
	me, nextID := rules.Pose{Cell: grid.Cell{X: 49, Y: 49}, Facing: grid.Right}, uint64(myID)
	near := func() grid.Cell { return grid.Cell{X: me.Cell.X + dice.IntN(17) - 8, Y: me.Cell.Y + dice.IntN(11) - 5} }
	sheet := &proto.Sheet{Level: 9, MaxHp: 200, LevelXp: 1000, Goal: "Outlast them"}
	for i := range 16 {
		sheet.Items = append(sheet.Items, &proto.ItemInfo{ItemId: fmt.Sprint("item", i), Name: fmt.Sprintf("Sword of %x", dice.Uint32()), About: "+12% damage, and burns what it hits"})
	}
	var living []uint64
	for at := rules.Millis(0); at <= length; at += 50 {
		f := &proto.S_Frame{Move: new(proto.S_Move), Spawn: new(proto.S_Spawn)}
		var packed []byte
		if at == 0 {
			packed, f.Enter = must(cave().Pack()), &proto.S_EnterGame{
				Room: "cave", Player: &proto.ObjectInfo{ObjectId: myID, Name: "ann", TemplateId: uint32(rules.Knight)}, Kit: wire.EncodeKit(rules.Kit{Step: 125}),
			}
		}
		if at%150 == 0 {
			if next := me.Cell.Step(me.Facing, 1); dice.IntN(8) > 0 && next.Within(grid.Cell{X: 48, Y: 48}, 46, 46) {
				me.Cell = next
			} else {
				me.Facing = grid.Up + grid.Dir(dice.IntN(4))
			}
			f.Me = &proto.MyState{Position: wire.EncodePose(me), Hp: 100 + dice.Int32N(100), BusyUntilMs: uint64(at + 125), SkillReadyMs: uint64(at - at%9000 + 6000)}
			if at%900 == 0 {
				f.Me.Sheet, sheet.Xp = sheet, int64(at%1000)
			}
		}
		if at%400 == 0 {
			nextID++
			o := &proto.ObjectInfo{ObjectId: nextID, Name: "Rat", Level: 3, TemplateId: uint32(rules.Rat), Position: wire.EncodePose(rules.Pose{Cell: near()}), Speed: 4, Hp: 30, MaxHp: 30}
			if nextID%9 == 0 {
				o.Name, o.TemplateId, o.On = "Lever", uint32(rules.Lever), dice.IntN(2) == 0
			} else if nextID%50 == 0 {
				o.Name, o.Hp, o.Chief = "Rat King", 20, &proto.Chief{Phases: []uint32{50}}
			}
			f.Spawn.Objects, living = append(f.Spawn.Objects, o), append(living, nextID)
			if len(living) > 12 {
				f.Despawn, living = &proto.S_Despawn{ObjectIds: living[:1]}, living[1:]
			}
		}
		var last uint64
		for _, id := range living {
			if id%9 != 0 && dice.IntN(5) == 0 {
				f.Move.Steps, last = append(f.Move.Steps, (id-last)<<7|1<<2|dice.Uint64N(4)), id
			}
		}
		switch foe := living[dice.IntN(len(living))]; dice.IntN(12) {
		case 0:
			f.Hits = []*proto.S_Hit{{ObjectId: myID, AttackerId: foe, Damage: dice.Int32N(20)}}
		case 1, 2:
			f.Hits, f.Hp = []*proto.S_Hit{{ObjectId: foe, AttackerId: myID, Damage: dice.Int32N(20)}}, []*proto.S_ChangeHp{{ObjectId: foe, Hp: dice.Int32N(30)}}
			w.Effect(at, &proto.S_Skill{Effect: proto.Effect_EFFECT_WHIRL, Position: wire.EncodePose(me), Radius: 2}, false)
		case 3:
			f.Windups = []*proto.S_Windup{{ObjectId: foe, LeftMs: 600, Cells: []*proto.Cell{wire.EncodeCell(near())}}}
		}
		w.Frame(at, f, packed)
		if at%17_000 == 0 {
			w.Chat(at, &proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_ROOM, From: "bob", Text: "it is " + at.Clock()})
			w.Chat(at, &proto.S_Chat{Party: &proto.S_Party{Members: []*proto.PartyMember{{Name: "bob", Room: "cave", Calls: uint32(at), Call: wire.EncodeCell(near())}}}})
			w.View(at, 18, 12)
		}
		if at%1000 == 0 {
			must(0, w.Flush(at))
		}
	}
	must(0, w.Close())
	return out.Bytes()
}

func paused(recording *replay.Recording, w, h int) *replayer {
	r := newReplayer(recording, new(Preferences))
	r.resize(w, h)
	r.paused = true
	return r
}

// settled returns the picture once no work is left.
func (r *replayer) settled() *screen.Buffer {
	for r.advance() != idle {
		continue
	}
	return r.picture()
}

func (r *replayer) picture() *screen.Buffer {
	b := screen.NewBuffer(r.width, r.height)
	r.draw(b)
	return b
}

func (r *replayer) keys(codes ...rune) {
	for _, code := range codes {
		r.update(tea.KeyPressMsg{Code: code})
		r.advance()
	}
}

func TestSeekingEqualsPlaying(t *testing.T) {
	t.Parallel()
	for name, recording := range map[string]*replay.Recording{"story": story(), "brawl": must(replay.Read(brawl(90_000)))} {
		for _, size := range [][2]int{{80, 24}, {40, 12}, {132, 43}} {
			// One plays through, and is drawn as often as a terminal would. The other jumps about.
			player, seeker := paused(recording, size[0], size[1]), paused(recording, size[0], size[1])
			shown, dice := map[rules.Millis]string{}, rand.New(rand.NewPCG(3, 4))
			for player.settled(); player.at < player.end; player.at = min(player.at+rules.Millis(dice.IntN(400)), player.end) {
				if b := player.settled(); dice.IntN(int(player.end/20_000)) == 0 || player.at%firstGap < 200 {
					shown[player.at] = b.ANSI(screen.Full)
				}
			}
			for at, want := range shown {
				seeker.seek(at)
				if got := seeker.settled(); got.ANSI(screen.Full) != want {
					t.Fatalf("%s at %d ms: seeking shows\n%s\nand playing\n%s", name, at, got, screen.Render(want))
				}
			}
		}
	}
}

func TestASeekAheadOfTheSurveyShowsTheRoomAtOnce(t *testing.T) {
	t.Parallel()
	r := paused(must(replay.Read(brawl(60_000))), 80, 24)
	r.seek(48_000)
	r.reel.run(r.at, time.Now().Add(time.Hour))
	if shown := r.picture().String(); !r.rough || !strings.Contains(shown, "Outlast them") || !strings.Contains(shown, "@") || !strings.Contains(shown, "Party") {
		t.Errorf("it shows\n%s", shown)
	}
	if r.settled(); r.rough {
		t.Error("it stays rough")
	}
}

func TestThinnedBookmarksStillSeekTrue(t *testing.T) {
	t.Parallel()
	r := paused(must(replay.Read(brawl(90_000))), 80, 24)
	r.seek(75_000)
	want := r.settled().String()
	r.survey.thin()
	r.seek(75_000)
	if got := r.settled().String(); got != want {
		t.Errorf("it shows\n%s\nand not\n%s", got, want)
	}
}

func TestTheKeysOfAReplay(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := newReplayer(must(replay.Read(brawl(100_000))), new(Preferences))
		r.resize(80, 24)
		r.advance()
		for _, step := range []struct {
			keys []rune
			wait time.Duration
			want string
		}{
			{nil, 2 * time.Second, "▸ 1x         0:02/1:40"},
			{[]rune{'+', '+', '+', '+', '+'}, time.Second, "▸ 16x        0:18"},
			{[]rune{' '}, time.Minute, "paused 16x   0:18"},
			{[]rune{tea.KeyDown}, 0, "paused 8x    0:18"},
			{[]rune{tea.KeyRight, tea.KeyRight, tea.KeyLeft}, 0, "paused 8x    0:23"},
			{[]rune{'5', ' ', '-', '-', '-', '-', '-', '-', '-'}, 8 * time.Second, "▸ 0.25x      0:52"},
			{[]rune{'?'}, time.Minute, "faster, slower"},
			{[]rune{'x'}, 4 * time.Second, "0:53"},
			{[]rune{tea.KeyEnd}, time.Minute, "end          1:40"},
			{[]rune{' '}, 4 * time.Second, "0:01"},
			{[]rune{tea.KeyHome, tea.KeyLeft}, 0, "0:00"},
		} {
			r.keys(step.keys...)
			time.Sleep(step.wait) // on the bubble's clock
			if r.advance(); !strings.Contains(r.picture().String(), step.want) {
				t.Fatalf("%q is not on the screen:\n%s", step.want, r.picture())
			}
		}
		if !r.update(tea.KeyPressMsg{Code: 'q'}) {
			t.Error("q does not leave")
		}
	})
}

func TestAReplaySaysWhereItWasCut(t *testing.T) {
	t.Parallel()
	whole := brawl(20_000)
	r := paused(must(replay.Read(whole[:len(whole)/2])), 40, 12)
	if r.keys(tea.KeyEnd); !strings.Contains(r.settled().String(), "cut short") {
		t.Errorf("it shows\n%s", r.picture())
	}
}

func TestWhatARecordingDoesNotReachIsDim(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@"+dots(19)+"#")
	s.want("██")
	s.dark.horizon = &proto.Viewport{X: 10, Y: 10}
	s.want("▒▒")
}

func TestACastEndsOnTheSameCells(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	recording := must(replay.Read(brawl(8000)))
	must(0, Cast(t.Context(), &out, recording, 80, 24, false))
	var header struct{ Version, Width, Height int }
	lines, term, before := json.NewDecoder(&out), termtest.New(t, 80, 24), 0.0
	if must(0, lines.Decode(&header)); header.Version != 2 || header.Width != 80 || header.Height != 24 {
		t.Fatalf("the header is %+v", header)
	}
	for lines.More() {
		var at float64
		var kind, text string
		if must(0, lines.Decode(&[]any{&at, &kind, &text})); at < before || kind != "o" {
			t.Fatalf("%v %q follows %v", at, kind, before)
		}
		before = at
		must(term.Write([]byte(text)))
	}
	r := paused(recording, 80, 24)
	r.keys(tea.KeyEnd)
	got, want := strings.Split(term.Text(), "\n"), strings.Split(r.settled().String(), "\n")
	if !slices.EqualFunc(got[:23], want[:23], func(a, b string) bool { return strings.TrimRight(a, " ") == strings.TrimRight(b, " ") }) {
		t.Errorf("the cast ends on\n%s\nand the replay on\n%s", term.Text(), r.picture())
	}
}

func TestARecordingCannotFillTheRoomWithoutEnd(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	w, f := replay.NewWriter(&out), &proto.S_Frame{Enter: new(proto.S_EnterGame), Spawn: new(proto.S_Spawn)}
	for id := range uint64(5000) {
		f.Spawn.Objects = append(f.Spawn.Objects, &proto.ObjectInfo{ObjectId: id})
	}
	w.Frame(0, f, must(cave().Pack()))
	must(0, w.Close())
	if shown := paused(must(replay.Read(out.Bytes())), 80, 24).settled().String(); !strings.Contains(shown, "too much in view") {
		t.Errorf("it shows\n%s", shown)
	}
}

// BenchmarkReplay gives the figures in docs/performance.md. Each seek includes drawing its picture.
func BenchmarkReplay(b *testing.B) {
	for name, data := range map[string][]byte{"brawl": brawl(3_600_000), "story": must(os.ReadFile(*storyFile))} {
		recording := must(replay.Read(data))
		seeking := func(b *testing.B, next func() *replayer) {
			var worst time.Duration
			for b.Loop() {
				r, began := next(), time.Now()
				r.seek(rand.N(r.end))
				r.advance()
				r.reel.run(r.at, began.Add(time.Hour))
				r.picture()
				worst = max(worst, time.Since(began))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		}
		b.Run(name+"/read", func(b *testing.B) {
			for b.Loop() {
				must(replay.Read(data))
			}
			b.ReportMetric(float64(len(data))*600/float64(recording.Length), "kB/10min")
		})
		b.Run(name+"/first-seek", func(b *testing.B) { seeking(b, func() *replayer { return paused(recording, 80, 24) }) })
		b.Run(name+"/survey", func(b *testing.B) {
			for b.Loop() {
				paused(recording, 80, 24).settled()
			}
		})
		b.Run(name+"/seek", func(b *testing.B) {
			r := paused(recording, 80, 24)
			r.settled()
			seeking(b, func() *replayer { return r })
		})
	}
}
