package sim

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// The ambush is a knight who stands between four lanes, and swings at what it
// sees going by: skeletons on patrol, or players who run to and fro.
const (
	lanes = `+++
pvp = true
[legend]
"1" = { monster = "skeleton", patrol = [[9, 4], [1, 4]] }
"2" = { monster = "skeleton", patrol = [[1, 6], [9, 6]] }
"3" = { monster = "skeleton", patrol = [[4, 1], [4, 9]] }
"4" = { monster = "skeleton", patrol = [[6, 9], [6, 1]] }
+++
###########
#.....4...#
#.........#
#.........#
#1........#
#....@....#
#........2#
#.........#
#.........#
#...3.....#
###########
`
	// Skeletons see nothing and die of one blow, so that none stops to fight. Players never die.
	quarry = `
player.regen_percent = 0
class.archer.hp = 1000000
monster.skeleton = { hp = 1, sight = 0, xp = 0, respawn_ms = 1000 }
`
	noRewind   = "rewind = { player_ms = 0, monster_ms = 0 }\n"
	ambushTime = 60_000
	// lookPause spreads the swings over the time for which a target is drawn on a cell.
	lookPause = 200
	// A picture that a stall has left so far behind may show an earlier round of a patrol, which no claim reaches.
	stalePicture = 1000
)

// ambush judges each swing by its own record of where everyone has been.
type ambush struct {
	*simulation
	knight *player
	rewind rules.Millis
	tracks map[grid.ID]*track
	// swings have been made on screen, and not yet on the server.
	swings      []swing
	attackReady rules.Millis
	// seen counts the swings at a living target on screen, and counted those that hurt.
	seen, counted int
}

// swing is an attack on a cell. target is who was drawn there, or 0.
type swing struct {
	cell   grid.Cell
	target grid.ID
	stale  bool
}

type track struct {
	cell  grid.Cell
	hp    int
	warps uint32
	// left is when it last left each cell, since its last teleport.
	left map[grid.Cell]rules.Millis
}

func newAmbush(t *testing.T, seed uint64, prey rules.Template, w weather, tuning string) *ambush {
	roomMap := lanes
	if prey == rules.Player {
		roomMap = "+++\npvp = true\n+++\n" + strings.NewReplacer("1", ".", "2", ".", "3", ".", "4", ".").Replace(lanes[strings.Index(lanes, "#"):])
	}
	s := newSimulation(t, seed, parseWorld(t, map[string]string{"lanes": roomMap}), quarry+tuning)
	a := &ambush{simulation: s, knight: s.add("knight", w), rewind: s.atlas.Rules.Rewind.Monster, tracks: map[grid.ID]*track{}}
	if prey == rules.Player {
		a.rewind = s.atlas.Rules.Rewind.Player
		for _, m := range parseWorld(t, map[string]string{"lanes": lanes}).First().Monsters {
			s.add("archer", w).shuttle(m.Patrol[0], m.Patrol[1])
		}
	}
	s.watchers = append(s.watchers, a.watch)
	return a
}

// shuttle runs between two cells in line, and rests a moment at each.
func (p *player) shuttle(from, to grid.Cell) {
	s, restUntil := p.sim, rules.Millis(0)
	p.saved.Cell, p.saved.Placed = from, true
	p.play(keyPause/4, func() {
		if here := p.Me.Body.Cell; here == to {
			from, to, restUntil = to, from, s.now+s.between(0, 500)
		} else if s.now >= restUntil {
			p.try(rules.Step, here.Toward(to))
		}
	})
}

// lurk swings at any foe that is drawn, even by half, on a cell beside the
// knight. The key arrives Backdate after the look, as it does over SSH.
func (a *ambush) lurk() {
	p, pressed, pictured := a.knight, false, rules.Millis(0)
	p.onTaken = func(f *proto.S_Frame, _ []byte) { pictured = p.last.venue.origin + rules.Millis(f.GetTimeMs()) }
	p.play(lookPause, func() {
		for _, dir := range grid.Dirs() {
			cell := p.Me.Body.Cell.Step(dir, 1)
			at := client.SpotOf(cell)
			i := slices.IndexFunc(p.Objects(), func(o *client.Object) bool {
				return p.Foe(o) && o.Shown.Row == at.Row && max(o.Shown.Column-at.Column, at.Column-o.Shown.Column) <= 1
			})
			if i >= 0 && !pressed && p.ready(rules.Attack) {
				pressed = true
				target, stale := p.Objects()[i].ID, a.now-pictured > stalePicture
				a.after(p.Backdate, func() { pressed = false; a.swing(dir, target, stale) })
			}
		}
	})
}

// lie swings anywhere, and claims anyone, as of the beginning of time.
func (a *ambush) lie() {
	p := a.knight
	p.onSend = func(m *proto.C_Play) {
		if all, cmd := p.Objects(), m.GetCommand(); cmd != nil && len(all) > 0 {
			cmd.SeenMs, cmd.GetSkill().TargetId = 0, uint64(all[a.rand.IntN(len(all))].ID)
		}
	}
	p.play(keyPause, func() { a.swing(a.anyDir(), 0, false) })
}

func (a *ambush) swing(dir grid.Dir, target grid.ID, stale bool) {
	if p := a.knight; p.try(rules.Attack, dir) {
		a.swings = append(a.swings, swing{p.Me.Body.Cell.Step(dir, 1), target, stale})
	}
}

func (a *ambush) watch(v *venue) {
	var hurt []grid.ID
	for _, o := range v.objects() {
		t := a.tracks[o.ID]
		if t == nil || t.warps != o.Warps {
			t = &track{cell: o.Cell, hp: o.HP, warps: o.Warps, left: map[grid.Cell]rules.Millis{}}
			a.tracks[o.ID] = t
		}
		if o.HP < t.hp {
			hurt = append(hurt, o.ID)
		}
		if o.Cell != t.cell {
			t.left[t.cell] = a.now
		}
		t.cell, t.hp = o.Cell, o.HP
	}
	if a.knight.seat == nil || a.knight.truth().Body.Cooled(rules.Attack) == a.attackReady {
		return
	}
	a.judge(a.swings[0], hurt)
	a.swings, a.attackReady = a.swings[1:], a.knight.truth().Body.Cooled(rules.Attack)
}

// within reports whether an object has been on a cell within the rewind limit.
func (a *ambush) within(id grid.ID, c grid.Cell) bool {
	left, ever := a.tracks[id].left[c]
	return a.tracks[id].cell == c || ever && a.now-left <= a.rewind
}

func (a *ambush) judge(s swing, hurt []grid.ID) {
	for _, id := range hurt {
		if !a.within(id, s.cell) {
			a.failf("a false or too old claim counted: object %d has not been on %v for %d ms", id, s.cell, a.rewind)
		}
	}
	if s.target == 0 || len(hurt) == 0 && a.tracks[s.target].hp == 0 {
		return
	}
	if a.seen++; len(hurt) > 0 {
		a.counted++
	} else if !s.stale && a.within(s.target, s.cell) {
		a.failf("a blow that hit object %d on screen, on %v and within the rewind limit, did not count", s.target, s.cell)
	}
}
