package sim

import (
	"log/slog"
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

const (
	// shortFloors pay only gold.
	shortFloors = "floors = { monsters = 8, more_monsters = 0 }\nrun.gear_percent = 0"
	pocketMoney = 1000
	// A delver meets so many storms of faults, and must finish its floor after each.
	storms, stormTime = 2, 30_000
)

// runner is a delver who finds its feet again after a fault, and the books on its runs.
type runner struct {
	*delver
	// reached and stored hold how deep each run has been, in a room and in the database.
	reached, stored map[int64]int
	last            world.Character
}

func (s *simulation) addRunner(class string, party int64) *runner {
	r := &runner{delver: &delver{hero: s.newHero(class)}, reached: map[int64]int{}, stored: map[int64]int{}}
	r.node, r.party, r.leader, r.saved.Gold = nil, party, r.delver, pocketMoney
	var me *client.MyPlayer
	r.play(thinkPause, func() {
		if r.seat == nil || r.seat.epoch != r.Me.Epoch || r.seat.venue.stopped || !r.seat.venue.World().ID.IsFloor() {
			return
		}
		if me != r.Me {
			me, r.diary, r.met = r.Me, nil, map[grid.ID]rules.Millis{}
		}
		r.think()
	})
	s.watchers = append(s.watchers, func(*venue) {
		if run := r.saved.Run; run != nil {
			r.reached[run.Room.Owner] = max(r.reached[run.Room.Owner], run.Room.Floor.Depth)
		}
	})
	return r
}

func (r *runner) order(o room.Order) {
	if c := r.conn; c.visit != nil && c.node.running() {
		c.visit.Order(o)
	}
}

// upstairs does not go by saved, where a body that a lost node left below may have had the last word.
func (r *runner) upstairs() bool {
	return r.Present && r.seat != nil && !r.seat.venue.World().ID.IsFloor()
}

// readSave fails if the database has gone back on a run.
func (r *runner) readSave(saves *store.Store) {
	s := r.sim
	record, _, err := saves.Find(s.t.Context(), r.saved.Name)
	s.must(err)
	if run := record.Run; run != nil {
		id, depth := run.Room.Owner, run.Room.Floor.Depth
		if was := r.last.Run; r.stored[id] > depth || r.stored[id] > 0 && (was == nil || was.Room.Owner != id || was.Over && !run.Over) {
			s.failf("%s is saved on floor %d of a run that had reached floor %d, or had ended", r, depth, r.stored[id])
		}
		r.stored[id] = depth
	}
	r.last = record.Character
}

// pay returns what some runs are worth.
func (r *runner) pay(depths map[int64]int) (gold int) {
	for _, depth := range depths {
		gold += r.sim.atlas.Rules.Run.Pay(depth - 1)
	}
	return gold
}

// expedition is a pair and a lone delver on three nodes.
type expedition struct {
	*simulation
	runners []*runner
	// saves never fails, and has nothing in memory.
	saves *store.Store
}

func newExpedition(t *testing.T, seed uint64, atlas *room.Atlas) *expedition {
	e := &expedition{simulation: serve(t, seed, atlas, 3)}
	for i, party := range []int64{100, 100, 0} {
		e.runners = append(e.runners, e.addRunner(rules.Classes[(i+int(seed))%3], party))
	}
	e.run(0)
	for _, n := range e.nodes {
		n.saving.lag = 0
		n.roughen()
	}
	e.relayLag, e.joinFails = 100, 10
	var err error
	e.saves, err = store.New(t.Context(), e.auditor.DB, 0, slog.New(slog.DiscardHandler), &scheduler{node: &node{sim: e.simulation, dead: true}})
	e.must(err)
	e.watchSaves()
	return e
}

func (e *expedition) watchSaves() {
	e.auditGifts()
	for _, r := range e.runners {
		r.readSave(e.saves)
	}
	e.after(savingLag, e.watchSaves)
}

func (e *expedition) anyRunner() *runner { return e.runners[e.rand.IntN(len(e.runners))] }

// summon calls a party to a new run. Those who are on one stay there.
func (e *expedition) summon(*simulation) {
	first, party := world.FirstFloor(int64(e.now), e.seed+uint64(e.rand.IntN(2)), e.oneIn(2)), e.anyRunner().party
	for _, r := range e.runners {
		if r.party == party {
			r.order(room.Order{Summons: &world.Summons{Room: first}})
		}
	}
}

// finishFloors fails unless each gets off the one that it is on.
func (e *expedition) finishFloors() {
	var floors []world.RoomID
	for _, r := range e.runners {
		r.closeWaitingClients()
		floors = append(floors, r.saved.Next().Room)
	}
	for i, r := range e.runners {
		if !e.await(longestFloor, func() bool { return r.upstairs() || r.saved.Next().Room != floors[i] }) {
			e.failf("%s is stuck on %q at %v, with the marker at %v, on %+v, and is told %q", r, r.Me.Sheet.GetGoal(), r.Me.Body.Cell, r.marker, floors[i], r.Halted)
		}
	}
}

func (e *expedition) climbOut() {
	for _, r := range e.runners {
		for end := e.now + longestFloor; !r.upstairs(); e.run(1000) {
			if r.order(room.Order{GiveUp: true}); e.now > end {
				e.failf("%s cannot climb out", r)
			}
		}
	}
}

// TestRunsOutlastFaults wants floors to stay passable, and each run to be paid once, with nothing else brought up.
func TestRunsOutlastFaults(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	atlas := newAtlas(t, parseWorld(t, map[string]string{"hall": "#@...#\n"}), shortFloors)
	happened := map[string]int{}
	eachSeed(t, func(seed uint64) {
		e := newExpedition(t, seed, atlas)
		whims := []mishap{
			{"runs asked for", 2000, e.summon},
			{"runs given up", 30_000, func(*simulation) { e.anyRunner().order(room.Order{GiveUp: true}) }},
		}
		for range storms {
			e.suffer(stormTime, slices.Concat(mishaps, clusterMishaps, whims), map[string]int{})
			e.run(longestFault)
			e.finishFloors()
		}
		e.climbOut()
		e.sendHome()
		for _, r := range e.runners {
			r.readSave(e.saves)
			has := wealthOf(&r.last)
			paid := has.gold - has.gifts.gold - pocketMoney
			if paid < r.pay(r.stored) || paid > r.pay(r.reached) || has.potions != 0 || r.last.XP != 0 || r.last.Run != nil {
				e.failf("%s was paid %d for runs worth from %d to %d, and is saved as %+v", r, paid, r.pay(r.stored), r.pay(r.reached), r.last)
			}
			happened["payments"] += min(paid, 1)
		}
	})
	requireAll(t, happened)
}
