package game

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// scene is the play screen with no server: the test makes up the frames, and the clock stands still.
type scene struct {
	*play
	t *testing.T
	// sent is the commands that it has given.
	sent []*proto.Command
	// chose is its last answer to an offer.
	chose int
	// said is the lines that it has sent.
	said []string
	// followed is the line of quests that it last asked for.
	followed string
}

const myID = 1

var (
	sceneTerrain = map[rune]grid.Terrain{'#': grid.Wall, '~': grid.Water, 'i': grid.Torch}
	sceneObjects = map[rune]*proto.ObjectInfo{
		'E': {Name: "Elder", TemplateId: uint32(rules.NPC)},
		'r': {Name: "Rat", TemplateId: uint32(rules.Rat), Hp: 30, MaxHp: 30},
		'G': {Name: "Golem", TemplateId: uint32(rules.Golem), Hp: 900, MaxHp: 900, Size: 2},
		'$': {Name: "Gold", TemplateId: uint32(rules.Gold)},
		'b': {Name: "bob", TemplateId: uint32(rules.Knight), Hp: 200, MaxHp: 200},
		'c': {Name: "cat", TemplateId: uint32(rules.Knight), Hp: 200, MaxHp: 200},
	}
)

// newScene enters a room at 80x24. An object's id is its glyph, so each can be there once.
func newScene(t *testing.T, rows ...string) *scene {
	t.Helper()
	s := &scene{t: t}
	c := &client.Client{Welcome: &proto.S_Welcome{Features: []proto.Feature{proto.Feature_FEATURE_THINGS, proto.Feature_FEATURE_PARTIES}}}
	c.Replica = client.NewReplica(func(m *proto.C_Play) {
		if m.GetCommand() != nil {
			s.sent = append(s.sent, m.GetCommand())
		}
		s.chose = cmp.Or(int(m.GetChoose().GetOption()), s.chose)
		s.followed = cmp.Or(m.GetFollow().GetLine(), s.followed)
	})
	s.play = newPlay(c, new(Preferences))
	s.chat.post = func(line string) bool { s.said = append(s.said, line); return true }
	s.width, s.height = 80, 24
	room := &wire.Map{Grid: grid.New(len(rows[0]), len(rows)), Title: "Yard"}
	f := &proto.S_Frame{Spawn: new(proto.S_Spawn), Me: &proto.MyState{Hp: 120, Sheet: &proto.Sheet{MaxHp: 200}}}
	for y, row := range rows {
		for x, glyph := range row {
			cell := grid.Cell{X: x, Y: y}
			room.Grid.Set(cell, cmp.Or(sceneTerrain[glyph], grid.Floor))
			at := wire.EncodePose(rules.Pose{Cell: cell, Facing: grid.Right})
			if kind := sceneObjects[glyph]; kind != nil {
				f.Spawn.Objects = append(f.Spawn.Objects, &proto.ObjectInfo{
					ObjectId: uint64(glyph), Position: at, Name: kind.GetName(), TemplateId: kind.GetTemplateId(),
					Hp: kind.GetHp(), MaxHp: kind.GetMaxHp(), Size: kind.GetSize(),
				})
			} else if glyph == '>' {
				room.Exits = append(room.Exits, wire.Exit{Cell: cell, Title: "Founder's Tomb"})
			} else if glyph == '@' {
				f.Me.Position, f.Enter = at, &proto.S_EnterGame{
					Room: "yard", Player: &proto.ObjectInfo{ObjectId: myID, Name: "ann", TemplateId: uint32(rules.Knight), Position: at},
					Kit: &proto.Kit{StepMs: 125, JumpMs: 300, TeleportCells: 4, SkillName: "Whirl"},
				}
			}
		}
	}
	s.Apply(f, room, s.Now())
	s.advance()
	s.sparks = sparks{} // no banner
	return s
}

func (s *scene) frame(f *proto.S_Frame) { s.Apply(f, nil, s.Now()) }

func (s *scene) move(id rune, x, y int) {
	s.frame(&proto.S_Frame{Move: &proto.S_Move{Places: []*proto.Placement{
		{ObjectId: uint64(id), Position: wire.EncodePose(rules.Pose{Cell: grid.Cell{X: x, Y: y}, Facing: grid.Right}), Teleported: true},
	}}})
}

// keys presses each character.
func (s *scene) keys(text string) {
	for _, r := range text {
		switch r {
		case '\t', '\r', '\x1b':
			s.press(tea.Key{Code: r})
		default:
			s.press(tea.Key{Code: r, Text: string(r)})
		}
	}
}

func (s *scene) picture() *screen.Buffer {
	s.panel.listedAt = 0
	s.advance()
	b := screen.NewBuffer(s.width, s.height)
	s.draw(b)
	return b
}

func (s *scene) want(parts ...string) {
	s.t.Helper()
	shown := s.picture().String()
	for _, part := range parts {
		if !strings.Contains(shown, part) {
			s.t.Fatalf("%q is not on the screen:\n%s", part, shown)
		}
	}
}

func (s *scene) wantNo(part string) {
	s.t.Helper()
	if shown := s.picture().String(); strings.Contains(shown, part) {
		s.t.Fatalf("%q is on the screen:\n%s", part, shown)
	}
}

// styleOf returns that of the first character of some text on the screen.
func (s *scene) styleOf(text string) screen.Style {
	s.t.Helper()
	return s.picture().At(s.find(text)).Style
}

// find returns where some text first is on the screen.
func (s *scene) find(text string) (x, y int) {
	s.t.Helper()
	s.want(text)
	lines := strings.Split(s.picture().String(), "\n")
	y = slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })
	before, _, _ := strings.Cut(lines[y], text)
	return screen.Width(before), y
}

// dots returns a stretch of floor.
func dots(n int) string { return strings.Repeat(".", n) }
