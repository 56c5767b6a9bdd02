package sim

import (
	"fmt"
	"hash/fnv"
	"strings"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

const (
	field = `+++
start = true
[legend]
"1" = { portal = "pit", at = "2" }
+++
####################################
#..........#.........~~~......s....#
#..@....1..#...s.....~~~...........#
#....................~.~....###....#
#....##..............~~~....#w.....#
#....##....#................#......#
#..........#....T..T...............#
#.s........#..............g.....w..#
####################################
`
	pit = `+++
pvp = true
[legend]
"2" = { portal = "field", at = "1" }
+++
##################
#.....~....#.....#
#..2..~..@.......#
#..........#..g..#
#..s..~..........#
##################
`
	// deadly makes deaths and hatchings common in a short run.
	deadly = `
class = { knight.hp = 60, archer.hp = 50, mage.hp = 40 }
monster = { skeleton.respawn_ms = 2000, werewolf.respawn_ms = 2000, golem.respawn_ms = 2000 }
`
	crowdSize = 18
	crowdTime = 40_000
	// settleTime outlasts a cut that is noticed late, and a cheat's longest backlog.
	settleTime = 12_000
)

// withoutMonsters turns a map's monsters into floor.
func withoutMonsters(text string) string {
	rows := strings.Index(text, "#")
	return text[:rows] + strings.NewReplacer("s", ".", "w", ".", "g", ".").Replace(text[rows:])
}

func (s *simulation) badWeather() weather {
	return weather{roundTrip: s.between(0, 400), jitter: s.between(0, 60), stallEvery: 6000, cutEvery: 25_000}
}

// gather fills two rooms with players of every class and habit, on bad links.
func gather(t *testing.T, seed uint64) (s *simulation, stop func()) {
	s = newSimulation(t, seed, parseWorld(t, map[string]string{"field": field, "pit": pit}), deadly)
	var stops []func()
	for i := range crowdSize {
		p := s.add(rules.Classes[i%len(rules.Classes)], s.badWeather())
		p.view = &proto.Viewport{X: uint32(3 + s.rand.IntN(12)), Y: uint32(2 + s.rand.IntN(5))}
		p.drift = s.between(-5, 5)
		switch i / len(rules.Classes) {
		case 0:
			stops = append(stops, p.forge().race())
		case 1:
			stops = append(stops, p.forge().babble())
		case 2:
			p.NoPredict, p.Backdate = s.oneIn(2), s.between(0, 200)
			fallthrough
		default:
			stops = append(stops, p.roam())
		}
	}
	return s, func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// settle makes every link perfect, and runs on to just before a tick, when the
// monsters are still and every frame has arrived.
func (s *simulation) settle() {
	for _, p := range s.players {
		p.weather = weather{}
	}
	s.run(settleTime - s.now%world.Tick - 1)
}

func TestCrowdOnBadLinks(t *testing.T) {
	t.Parallel()
	happened := map[string]int{}
	eachSeed(t, func(seed uint64) {
		s, stop := gather(t, seed)
		all := s.audit()
		s.run(crowdTime)
		stop()
		for _, p := range s.players {
			p.onSend = func(m *proto.C_Play) {
				if m.GetCommand() != nil {
					s.failf("%s is idle, but sent a command", p)
				}
			}
		}
		s.settle()
		for i, b := range all {
			b.frames.checkAgreed()
			happened["actions"] += b.commands.actions
			happened["portals and respawns"] += b.commands.journeys
			happened["resumes"] += b.commands.resumes
			happened["frames"] += b.frames.frames
			happened["sightings on the fringe"] += b.frames.fringe
			happened["corrections"] += s.players[i].Me.Corrections
			happened["cheats cut off"] += s.players[i].rejections
			happened["experience"] += s.players[i].saved.XP
		}
	})
	requireAll(t, happened)
}

func TestSameSeedSameEnd(t *testing.T) {
	t.Parallel()
	// play returns a digest of every frame sent, and of the final state.
	play := func(seed uint64) (*simulation, uint64) {
		s, _ := gather(t, seed)
		digest := fnv.New64()
		for _, p := range s.players {
			p.onGiven = func(rules.Millis) {}
			p.onFrame = func(encoded []byte) func() {
				_, _ = digest.Write(encoded)
				return func() {}
			}
		}
		s.run(crowdTime / 4)
		for _, v := range s.venues {
			for _, o := range v.objects() {
				_, _ = fmt.Fprintln(digest, o.ID, o.Pose, o.HP, o.Level)
			}
		}
		return s, digest.Sum64()
	}
	eachSeed(t, func(seed uint64) {
		s, first := play(seed)
		if _, again := play(seed); again != first {
			s.failf("the same seed ended in two ways")
		}
		if _, other := play(seed + 1); other == first {
			s.failf("the next seed ended in the same way")
		}
	})
}
