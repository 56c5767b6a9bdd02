package world

import (
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/light"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// scene is a world with one player, me, whose command clock is the world's.
type scene struct {
	*Room
	t  testing.TB
	me *Player
}

func newScene(t testing.TB, class string, lines ...string) *scene {
	t.Helper()
	s := sceneOn(t, groundOf(t, lines...))
	s.me = s.enter(Character{ID: 1, Name: "ann", Class: class})
	return s
}

func sceneOn(t testing.TB, g Setup) *scene {
	var id grid.ID
	return &scene{Room: New(Config{ID: RoomID{Map: g.Map.Name}, Setup: g, Seed: 1, NextID: func() grid.ID { id++; return id }}, 0), t: t}
}

// groundOf reads a map, which may be followed by a line "world.toml" and then that file.
func groundOf(t testing.TB, lines ...string) Setup {
	t.Helper()
	text, worldRules, _ := strings.Cut(strings.Join(lines, "\n"), "\nworld.toml\n")
	m, err := maps.Parse("scene.map", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	all, err := maps.NewWorld(m)
	if err != nil {
		t.Fatal(err)
	}
	tuning := rules.Default()
	if worldRules != "" {
		if tuning, err = rules.Load([]byte(worldRules), nil); err != nil {
			t.Fatal(err)
		}
	}
	return groundIn(all, m, tuning)
}

func groundIn(all *maps.World, m *maps.Map, tuning *rules.Rules) Setup {
	g := Setup{Map: m, Free: FreeCells(m, Entrances(m, all), tuning.Player.TeleportCells), Maps: all, Story: NewStory(tuning, all), Rules: tuning}
	if wiring.Of(m).Dark {
		g.Light = light.New(m.Grid)
	}
	return g
}

func (s *scene) enter(c Character) *Player {
	s.t.Helper()
	p, err := s.Enter(c, Carry{Facing: grid.Right}, c.Place, s.now)
	if err != nil {
		s.t.Fatal(err)
	}
	p.ViewX, p.ViewY, p.protectedUntil = 20, 12, 0
	return p
}

// still keeps every monster where it is, as a target.
func (s *scene) still() *scene {
	for _, m := range s.monsters {
		m.actAt = 1 << 40
		kind := *m.den.kind
		kind.Attacks, kind.Sight, m.Step = nil, 0, 1<<40
		m.den.kind = &kind
	}
	return s
}

func (s *scene) wait(span rules.Millis) {
	for end := s.now + span; s.now < end; {
		s.Update(s.now - s.now%Tick + Tick)
	}
}

func (s *scene) until(what string, done func() bool) {
	s.t.Helper()
	for end := s.now + 120_000; !done(); s.wait(Tick) {
		if s.now > end {
			s.t.Fatalf("never saw %s:\n%s", what, s.picture())
		}
	}
}

// do has me act as soon as the last action is over.
func (s *scene) do(action rules.Action, d grid.Dir) rules.Refusal {
	return s.give(s.me, rules.Intent{Action: action, Dir: d})
}

func (s *scene) give(p *Player, in rules.Intent) rules.Refusal {
	s.wait(p.Body.BusyUntil - s.now)
	return s.Command(p, rules.Command{Intent: in, Clock: s.now, Seen: s.now}, s.now)
}

func (s *scene) picture() string {
	glyphs := map[rules.Template]byte{
		rules.Skeleton: 's', rules.Werewolf: 'w', rules.Golem: 'g', rules.Monster: 'm', rules.Rat: 'r',
		rules.NPC: '&', rules.Lever: 'L', rules.Crate: 'X', rules.Chest: 'C', rules.Sign: '?',
	}
	var rows []string
	for y := range s.board.Height() {
		row := make([]byte, s.board.Width())
		for x := range row {
			c := grid.Cell{X: x, Y: y}
			row[x] = map[grid.Terrain]byte{grid.Floor: '.', grid.Wall: '#', grid.Water: '~', grid.Doorway: '/'}[s.board.At(c)]
			if o := s.creatureAt(c); o != nil {
				if row[x] = glyphs[o.Template]; o.player != nil {
					row[x] = '@'
				}
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "\n")
}

func (s *scene) expect(rows ...string) {
	s.t.Helper()
	if got, want := s.picture(), strings.Join(rows, "\n"); got != want {
		s.t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// wounds returns the HP that each monster has lost, in reading order.
func (s *scene) wounds() (lost []int) {
	for _, m := range s.monsters {
		lost = append(lost, m.MaxHP-m.HP)
	}
	return lost
}

func (s *scene) hurt(target, by *Object, damage int) { s.wound(target, blow{by: by}, damage) }
