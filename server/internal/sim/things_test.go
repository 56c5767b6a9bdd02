package sim

import (
	"strings"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

const (
	// gates has doors that are open for good, and doors that a lone player never opens.
	gates = `+++
[legend]
"L" = { lever = "pulled" }
"O" = { door = "Open Gate", when = "not pulled" }
"S" = { door = "Shut Gate", when = "pulled" }
"K" = { door = "Locked Door", key = "key" }
"H" = { door = "Secret", when = "pulled", looks = "wall" }
"C" = { chest = ["key"] }
"?" = { sign = "Mind the gates." }
+++
###########
#..O.S..#C#
#O#?#.#K###
#.@.O.O.#L#
#S#O#H#O###
#..K..O..##
###########
`
	// works has every kind of thing, close together.
	works = `+++
start = true
[legend]
"d" = { door = "Door" }
"h" = { door = "Secret", looks = "wall" }
"K" = { door = "Locked Door", key = "key" }
"C" = { chest = ["key"] }
"L" = { lever = "pulled", for = "2s" }
"G" = { door = "Gate", when = "pulled" }
"c" = { crate = true }
"_" = { plate = "weight" }
"W" = { door = "Grate", when = "weight" }
"^" = { trap = 5, every = "1s", when = "not pulled" }
"a" = { monster = "skeleton", when = "weight" }
"B" = { monster = "brute" }
"x" = { monster = "hexer" }
"i" = { terrain = "torch" }
"o" = { one_of = ["#", "~", "c"] }
+++
####i#######C######i##
#..c..d...G..#.......#
#.@._.#.^.#..K...B...#
#..c..W...h..#.......#
#L.o..#.a.#..d..~~~~~#
#..c..G.c...o#..~.x..#
######################
`
	thingRules = `
class = { knight.hp = 60, archer.hp = 50, mage.hp = 40 }
item.key = { name = "Key", kind = "key" }
monster.brute = { like = "golem", name = "Brute", glyph = "b", colour = "red", size = 2 }
`
)

func TestDoorsArePredicted(t *testing.T) {
	t.Parallel()
	happened := map[string]int{"passing an open door": 0, "facing a shut one": 0}
	eachSeed(t, func(seed uint64) {
		s := newSimulation(t, seed, parseWorld(t, map[string]string{"gates": gates}), thingRules)
		p := s.add("knight", s.badWeather())
		stop, books := p.roam(), s.audit()[0]
		p.play(keyPause, func() {
			body := p.Me.Body
			if door := p.DoorAt(body.Cell); door != nil {
				happened["passing an open door"]++
			} else if door = p.DoorAt(body.Cell.Step(body.Facing, 1)); door != nil && !door.On {
				happened["facing a shut one"]++
			}
		})
		if s.await(3*crowdTime, func() bool { return p.Me != nil && p.Me.Corrections > 0 }) {
			s.failf("no door has moved, but %s was corrected at %v", p, p.Me.Body.Cell)
		}
		stop()
		s.settle()
		books.frames.checkAgreed()
	})
	requireAll(t, happened)
}

func TestACrowdAmongThingsEndsInAgreement(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"lit": works, "dark": strings.Replace(works, "start = true", "dark = true", 1)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			happened := map[string]int{"open doors": 0, "open gates": 0, "pushed crates": 0}
			if name == "dark" {
				happened["warnings from the dark"] = 0
			}
			eachSeed(t, func(seed uint64) { crowdAmongThings(t, seed, text, happened) })
			requireAll(t, happened)
		})
	}
}

func crowdAmongThings(t *testing.T, seed uint64, text string, happened map[string]int) {
	s := newSimulation(t, seed, parseWorld(t, map[string]string{"works": text}), thingRules)
	var stops []func()
	for i := range crowdSize / 3 {
		p := s.add(rules.Classes[i%len(rules.Classes)], s.badWeather())
		p.view = &proto.Viewport{X: uint32(3 + s.rand.IntN(12)), Y: uint32(2 + s.rand.IntN(5))}
		stops = append(stops, p.roam(), p.play(glancePause, func() { p.noteThings(happened) }))
	}
	all := s.audit()
	s.run(2 * crowdTime)
	for _, stop := range stops {
		stop()
	}
	s.settle()
	for _, b := range all {
		b.frames.checkAgreed()
	}
}

// noteThings counts what is on the player's screen that the map does not begin with.
func (p *player) noteThings(happened map[string]int) {
	for _, o := range p.Objects() {
		switch {
		case o.Template == rules.Door && o.On:
			happened["open doors"]++
		case o.Template == rules.Gate && o.On:
			happened["open gates"]++
		case o.Template == rules.Crate && (o.Cell.X == 2 || o.Cell.X == 4):
			happened["pushed crates"]++
		case o.Template == rules.Unseen:
			happened["warnings from the dark"]++
		}
	}
}
