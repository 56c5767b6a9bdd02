package sim

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

func (n *node) deafenFor(span rules.Millis) {
	if !n.deaf {
		n.deaf = true
		n.sim.after(span, func() { n.deaf = false })
	}
}

func (s *simulation) anySpan() rules.Millis { return s.between(0, longestFault) }

var clusterMishaps = []mishap{
	{"nodes killed", 20_000, func(s *simulation) { s.anyNode().kill(); s.addNode().roughen() }},
	{"nodes frozen", 20_000, func(s *simulation) { s.anyNode().freeze(s.anySpan()) }},
	{"nodes cut off from both services", 20_000, func(s *simulation) {
		n, span := s.anyNode(), s.anySpan()
		n.database.cutFor(span)
		n.deafenFor(span)
	}},
	{"outages of the database", 30_000, func(s *simulation) {
		span := s.anySpan() / 2
		for _, n := range s.nodes {
			n.database.cutFor(span)
		}
	}},
	{"outages of NATS", 20_000, func(s *simulation) {
		span := s.anySpan()
		for _, n := range s.nodes {
			n.deafenFor(span)
		}
	}},
}

func TestAClusterLosesOnlyWhatItMay(t *testing.T) {
	t.Parallel()
	happened := map[string]int{}
	eachSeed(t, func(seed uint64) {
		s := openMarket(t, seed, 3, happened)
		l := s.keepLedger()
		s.suffer(3*travelTime, slices.Concat(mishaps, clusterMishaps), happened)
		s.closeMarket(l, happened)
		happened["seizures"] += l.seizures
	})
	requireAll(t, happened)
}

// handOver is a player on the first of two nodes, beside a pile of gold.
type handOver struct {
	*simulation
	p           *player
	first, next *node
}

func newHandOver(t *testing.T) handOver {
	s := newCluster(t, *firstSeed, parseWorld(t, map[string]string{"hall": "#@$.#\n"}), "loot.pile = 50", 2)
	h := handOver{s, s.add("knight", weather{}), s.nodes[0], s.nodes[1]}
	s.run(2000)
	return h
}

func (h handOver) earn() {
	h.p.try(rules.Step, grid.Right)
	h.run(500)
}

// move logs in by the next node, and returns how long that took.
func (h handOver) move(limit rules.Millis) rules.Millis {
	began := h.now
	h.p.node = h.next
	h.p.loginAgain()
	if !h.await(limit, func() bool { return h.p.Present }) {
		h.failf("after %d ms the player is still told %q", limit, h.p.Halted)
	}
	return h.now - began
}

func (h handOver) wantGold(gold int64) {
	h.t.Helper()
	if got := h.p.Me.Sheet.GetGold(); got != gold {
		h.failf("the player has %d gold; want %d", got, gold)
	}
}

func TestAnOutageOfBothServicesCountsForNothing(t *testing.T) {
	t.Parallel()
	const outage = 60_000
	for _, later := range []rules.Millis{0, 2000, 4500} {
		h := newHandOver(t)
		h.first.deaf = true
		h.next.database.cutFor(outage)
		h.first.database.cutFor(outage + later)
		h.earn()
		h.p.away = true
		h.p.quit()
		h.run(outage)
		h.move(later + 2000)
		h.wantGold(50)
	}
}

func TestTheDatabaseAloneCarriesAHandOver(t *testing.T) {
	t.Parallel()
	h := newHandOver(t)
	h.first.deaf = true
	h.earn()
	h.move(2000)
	h.wantGold(50)
}

func TestAHolderThatComesBackTooLateOwnsUp(t *testing.T) {
	t.Parallel()
	h := newHandOver(t)
	h.first.database.cutFor(20_000)
	h.earn()
	h.p.away = true
	h.p.quit()
	told := false
	h.after(1000, func() { told = strings.Contains(h.p.Halted, "Waiting for your last server") })
	if took := h.move(10_000); took < lease-1500 || !told || len(h.p.told) != 1 {
		h.failf("it took %d ms; told why: %v; and then told %q", took, told, h.p.told)
	}
	h.wantGold(0)
	h.run(15_000)
	if losses := h.first.losses; len(losses) != 1 || losses[0].Gold != 50 || h.first.store.Health().Lost != 1 {
		h.failf("the first node owns up to %+v", losses)
	}
}

func TestAKilledNodesCharactersAreFreeWithinTenSeconds(t *testing.T) {
	t.Parallel()
	for _, phase := range []rules.Millis{0, 250, 499, 500, 501, 999} {
		h := newHandOver(t)
		h.earn()
		h.run(phase)
		id := h.p.Me.ID
		h.p.node = h.next
		h.first.kill()
		h.run(1)
		if !h.await(9000, func() bool { return h.p.Present }) || h.p.Me.ID != id {
			h.failf("the player is told %q, and is object %d, not %d", h.p.Halted, h.p.Me.ID, id)
		}
		h.wantGold(50)
	}
}
