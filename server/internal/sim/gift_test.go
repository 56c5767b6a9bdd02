package sim

import (
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// give does what /give does.
func (p *player) give(to *player, item string, count int) {
	if c := p.conn; c.visit != nil && c.node.running() {
		if gift, err := c.node.store.Address(p.sim.t.Context(), p.saved.ID, to.saved.Name); err == nil {
			gift.Item, gift.Count = item, count
			c.visit.Order(room.Order{Gift: &gift})
		}
	}
}

// giveUnchecked is give for a gift that was addressed just before the database went away.
func (p *player) giveUnchecked(to *player, item string, count int) {
	p.conn.visit.Order(room.Order{Gift: &world.Gift{Receiver: to.saved.ID, To: to.saved.Name, Item: item, Count: count}})
}

// giving is ann, with gold and potions, on the first of three nodes, and bob, with a full bag, on the last.
type giving struct {
	*simulation
	ann, bob *player
}

func newGiving(t *testing.T) giving {
	s := newCluster(t, *firstSeed, parseWorld(t, map[string]string{"hall": "#@...#\n"}), "", 3)
	g := giving{simulation: s, ann: s.add("knight", weather{}), bob: s.add("mage", weather{})}
	g.ann.saved.Gold, g.ann.saved.Items = 100, []world.Stack{{Item: "potion", Count: 5}}
	g.bob.node, g.bob.saved.Items = s.nodes[2], []world.Stack{{Item: "potion", Count: 99}}
	s.watchGifts()
	s.run(2000)
	return g
}

func (g giving) want(limit rules.Millis, p *player, has purse) {
	g.t.Helper()
	if !g.await(limit, func() bool { return wealthOf(&p.saved).purse == has }) {
		g.failf("%s has %+v; want %+v", p, wealthOf(&p.saved).purse, has)
	}
}

func TestAGiftIsPromptAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	g := newGiving(t)
	for gold := 1; gold <= 30; gold++ {
		g.ann.give(g.bob, "gold", 1)
		g.want(500, g.bob, purse{gold, 99})
	}
	g.run(1000)
	if sent, taken := g.ann.saved.Mail, g.bob.saved.Mail; len(sent.Outbox)+len(taken.Receipts) > 0 {
		g.failf("their mail is still %+v and %+v", sent, taken)
	}
}

func TestAGiftArrivesWithoutNATS(t *testing.T) {
	t.Parallel()
	g := newGiving(t)
	g.nodes[2].deaf = true
	g.ann.give(g.bob, "gold", 10)
	g.want(5500, g.bob, purse{10, 99})
}

func TestAParcelWaitsForRoomAndCostsNoQueries(t *testing.T) {
	t.Parallel()
	g := newGiving(t)
	queries := func() int {
		before := g.nodes[2].database.statements
		g.run(20_000)
		return g.nodes[2].database.statements - before
	}
	idle := queries()
	g.ann.give(g.bob, "potion", 2)
	g.run(1000)
	if waiting := queries(); waiting != idle {
		g.failf("there were %d statements with a parcel waiting, and %d without", waiting, idle)
	}
	g.bob.give(g.ann, "potion", 1)
	g.run(1000)
	g.want(0, g.bob, purse{0, 98})
	g.nodes[2].database.cutFor(3000)
	g.bob.giveUnchecked(g.ann, "potion", 1)
	g.want(6000, g.bob, purse{0, 99})
}

// Two nodes each hold an unsaved ann, and only the first has given anything away.
func TestOfTwoUnsavedLivesOnlyOneCounts(t *testing.T) {
	t.Parallel()
	for _, firstSavesLate := range []bool{false, true} {
		g := newGiving(t)
		first, second, id := g.nodes[0], g.nodes[1], g.ann.saved.ID
		first.database.outages, first.deaf = 1, true
		g.ann.giveUnchecked(g.bob, "gold", 10)
		g.run(200)
		g.ann.away = true
		g.ann.quit()
		g.run(lease + 2000)

		other, err := second.store.Claim(t.Context(), id)
		g.must(err)
		second.database.outages, other.Revision = 1, other.FirstRevision()+1
		second.store.Save(other)
		g.run(lease + 2000)

		first.database.outages = 0
		if firstSavesLate { // after a claim whose answer was lost
			_, err = first.database.Exec(`UPDATE characters SET seized = fence, fence = fence + 1, holder = 1 WHERE id = $1`, id)
		} else {
			_, err = first.store.Claim(t.Context(), id)
		}
		g.must(err)
		first.store.Release(id)
		g.must(first.store.Flush())
		first.kill()
		g.run(lease + 2000)

		second.database.outages = 0
		_, err = second.store.Claim(t.Context(), id)
		g.must(err)
		g.run(6000)
		r, _, err := second.store.Find(t.Context(), g.ann.saved.Name)
		if g.must(err); r.Gold+g.bob.saved.Gold != 100 {
			g.failf("of 100 gold, ann has %d and bob %d", r.Gold, g.bob.saved.Gold)
		}
	}
}
