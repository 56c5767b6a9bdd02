package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// gloom has a potion by the start, and a torch over a far sign. The rest is unlit, or behind a door.
var gloom = map[string]string{"gloom": `+++
dark = true
[legend]
"i" = { terrain = "torch" }
"?" = { sign = "Lit." }
"C" = { chest = ["potion"] }
"d" = { door = "Door" }
"r" = { monster = "rat" }
"N" = { npc = "Nan", says = ["Hello."] }
"p" = { plate = "ambush", stays = true }
"a" = { monster = "rat", when = "ambush" }
+++
##################i#
#@.!.....C........?#
#d##################
#.pN######a#r#$#####
####################`}

func TestInTheDarkOnlyWhatIsSeenIsSent(t *testing.T) {
	eachRealm(t, gloom, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		if seen := ann.kinds(); seen != "door item sign" {
			t.Errorf("from the start she sees %q", seen)
		}
		ann.do("goto 8 1")
		ann.waitKinds("chest sign")
		bob := r.robot("bob")
		bob.do("goto 1 3")
		bob.waitKinds("door+ npc plate")
		ann.waitKinds("chest sign")
		bob.do("goto 3 1")
		ann.waitKinds("chest knight sign")
	})
}

func TestTheDarkHidesEffectsAndTheOverview(t *testing.T) {
	eachRealm(t, gloom, func(t *testing.T, r *realm) {
		r.open()
		bob := r.robot("bob")
		bob.do("goto 1 3")
		bob.until("the door to shut", func() bool { return strings.HasPrefix(bob.kinds(), "door ") })
		spy := r.doors.raw().enter()
		spy.send(play, &proto.C_Play{View: &proto.Viewport{X: 40, Y: 24}, Sync: 1})
		frames := spy.framesUntil(1)
		bob.do("move right", "attack", "skill", "turn left", "teleport")
		spy.send(play, &proto.C_Play{Overview: true, Sync: 2})
		var names []string
		for _, f := range append(frames, spy.framesUntil(2)...) {
			for _, o := range slices.Concat(f.GetSpawn().GetObjects(), f.GetOverview().GetObjects()) {
				names = append(names, o.GetName())
			}
			if f.GetMove() != nil || len(f.GetSkills())+len(f.GetHits())+len(f.GetDeaths())+len(f.GetNotices()) > 0 {
				t.Errorf("a frame gives away %v", f)
			}
		}
		if slices.Sort(names); !slices.Equal(names, []string{"Door", "Potion", "Sign"}) {
			t.Errorf("it was told of %q", names)
		}
	})
}

// framesUntil reads frames up to the one that repeats a sync.
func (r *raw) framesUntil(sync uint32) (frames []*proto.S_Frame) {
	r.t.Helper()
	for len(frames) == 0 || frames[len(frames)-1].GetSync() != sync {
		frames = append(frames, new(proto.S_Frame))
		check(r.t, r.stream(play).Read(frames[len(frames)-1]))
		r.send(play, &proto.C_Play{FramesRead: 1})
	}
	return frames
}

func TestABlowFromTheDarkIsAnnounced(t *testing.T) {
	eachRealm(t, map[string]string{
		"world.toml": "[player]\nprotection_ms = 0\n[monster.hexer]\nroam = 0\ndamage = 1",
		"gloom":      "+++\ndark = true\n[legend]\nh = { monster = \"hexer\" }\n+++\n#@~~~~~~h#\n#.########",
	}, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		ann.until("a warning", func() bool { return len(ann.Objects) > 0 })
		if o := ann.Objects[0]; o.Kind != "unseen" || o.Name != "" || o.MaxHP != 0 || o.X == 8 || !slices.Contains(o.Danger, [2]int{1, 0}) {
			t.Errorf("she was warned by %+v", o)
		}
		ann.until("the blow", func() bool { return len(ann.Objects) == 0 && ann.Me.HP < ann.Me.MaxHP })

		// A client that knows no things is warned too, by what blocks no cell.
		ann.leave()
		old := r.doors.raw().enter()
		old.send(play, &proto.C_Play{View: &proto.Viewport{X: 20, Y: 12}})
		var f proto.S_Frame
		for len(f.GetWindups()) == 0 {
			check(t, old.stream(play).Read(&f))
		}
		// ann left in a fight, so her body may come in the same frame.
		warner := slices.DeleteFunc(slices.Clone(f.GetSpawn().GetObjects()), func(o *proto.ObjectInfo) bool { return o.GetName() == "ann" })
		if len(warner) != 1 || rules.Template(warner[0].GetTemplateId()) != rules.Item {
			t.Errorf("an old client was sent %v", &f)
		}
	})
}

func TestGotoGivesUpOnAWayThatIsBarredOnlyWhileInSight(t *testing.T) {
	t.Parallel()
	// Each way round the block has a rat in it, which cannot be seen from the other.
	s := serve(t, "", func(s *host.Settings) {
		s.Maps = draw(t, map[string]string{
			"world.toml": "[player]\nspeed = 20.0\n[monster.rat]\nroam = 0",
			"ring":       "+++\ndark = true\n[legend]\nr = { monster = \"rat\" }\n+++\n#.r.#\n#.#.#\n#@#.#\n#.#.#\n#.r.#",
		})
	})
	s.robot("ann").bump("goto 3 2")
}
