package sim

import (
	"slices"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// ledger keeps its own books on gold and items, from what it sees on the boards.
// It supposes that all wealth comes from the maps' piles, and that merchants pay in full.
type ledger struct {
	sim      *simulation
	accounts map[*player]*account
	// safeAt is, for each node, a time before which it has saved everything.
	safeAt map[*node]rules.Millis
	piles  map[*venue][]*world.Object
	// found is the gold in all the piles that were taken, and lost what deaths and crashes took.
	found, lost int

	deaths, trades, moves, rollbacks, seizures int
}

// account is a character as it was last seen on a board.
type account struct {
	wealth
	seat *seat
	dead bool
	// before lists what it had earlier, and until when.
	before []past
	// seized is set once it has been taken from a node, which had saved all before safeAt,
	// until its new node has saved it.
	seized                      bool
	safeAt, seizedAt, arrivedAt rules.Millis
}

// wealth is what a character has, and how much of that it has been given, less what it gave.
type wealth struct {
	purse
	gifts purse
}

type purse struct{ gold, potions int }

type past struct {
	wealth
	until rules.Millis
}

func wealthOf(c *world.Character) wealth {
	w := wealth{purse{gold: c.Gold}, giftsOf(c)}
	for _, s := range c.Items {
		w.potions += s.Count
	}
	return w
}

// worth leaves gifts out, for auditGifts has those.
func (l *ledger) worth(w wealth) int {
	return w.gold - w.gifts.gold + (w.potions-w.gifts.potions)*l.sim.atlas.Rules.Items["potion"].Price
}

// keepLedger makes the simulation fail as soon as a character is in two places,
// or enters a room with more or less than it left the last one with.
func (s *simulation) keepLedger() *ledger {
	l := &ledger{sim: s, accounts: map[*player]*account{}, piles: map[*venue][]*world.Object{}}
	for _, p := range s.players {
		l.accounts[p] = &account{wealth: wealthOf(&p.saved)}
		p.onSeized = func(from *node) { l.seize(p, from) }
	}
	l.safeAt = map[*node]rules.Millis{}
	l.watchSaving()
	s.watchGifts()
	s.watchers = append(s.watchers, l.watch)
	return l
}

// What docs/cluster.md promises: a node that can reach the database is at most a second behind.
const savingLag = 1000

func (l *ledger) watchSaving() {
	s := l.sim
	for _, n := range s.nodes {
		// One that has just thawed has yet to hear what its rooms said meanwhile.
		if _, delay := n.store.Backlog(); !n.dead && s.now >= n.thawAt+savingLag && delay < savingLag*time.Millisecond/2 {
			l.safeAt[n] = s.now - savingLag
		}
	}
	for p, a := range l.accounts {
		if a.seized && a.arrivedAt > a.seizedAt && l.safeAt[p.accepted.node] > a.arrivedAt && a.seat.conn.node == p.accepted.node {
			a.seized = false
		}
	}
	s.after(weatherStep, l.watchSaving)
}

func (l *ledger) seize(p *player, from *node) {
	a := l.accounts[p]
	if !a.seized || l.safeAt[from] < a.safeAt {
		a.safeAt = l.safeAt[from]
	}
	a.seized, a.seizedAt = true, l.sim.now-1
	l.seizures++
}

func (l *ledger) watch(v *venue) {
	taken := l.countPiles(v)
	for _, p := range l.sim.players {
		a := l.accounts[p]
		if a.seat != nil && a.seat.venue == v {
			l.follow(a, taken)
		}
		if p.seat != nil && p.seat != a.seat && p.seat.venue == v {
			l.arrive(p, a)
		}
	}
}

// countPiles returns the cells from which piles have been taken since it last looked.
func (l *ledger) countPiles(v *venue) (taken []grid.Cell) {
	var piles []*world.Object
	for _, o := range v.objects() {
		if o.Template == rules.Gold {
			piles = append(piles, o)
		}
	}
	for _, o := range l.piles[v] {
		if !o.OnBoard {
			taken = append(taken, o.Cell)
			l.found += l.sim.atlas.Rules.Loot.Pile
		}
	}
	l.piles[v] = piles
	return taken
}

// follow books what has happened to a character in its room.
func (l *ledger) follow(a *account, taken []grid.Cell) {
	truth := a.seat.member.Player()
	now, dead := wealthOf(truth.Character()), truth.State == rules.Dead
	if dead && !a.dead {
		l.deaths++
		l.lost += l.worth(a.wealth) - l.worth(now)
		if slices.Contains(taken, truth.Cell) {
			l.lost += l.sim.atlas.Rules.Loot.Pile // it died as it took one
		}
	}
	if now.potions != a.potions && now.gifts == a.gifts {
		l.trades++
	}
	if now != a.wealth {
		a.before = append(a.before, past{a.wealth, l.sim.now})
	}
	a.wealth, a.dead = now, dead
}

func (l *ledger) arrive(p *player, a *account) {
	truth := p.truth()
	if old := a.seat; old != nil && old.lostAt == 0 && !a.seized && old.member.Player() != truth && old.member.Player().OnBoard {
		l.sim.failf("%s is in %v, and still in %v", p, p.seat.venue.World().ID, old.venue.World().ID)
	}
	l.settle(p, a, wealthOf(truth.Character()))
	a.seat, a.dead, a.arrivedAt = p.seat, false, l.sim.now
	l.moves++
}

// settle fails unless a character that has been on no board has what it last had
// on one. A room that is lost may take what happened since its last update, and
// a node that is lost what it had not saved.
func (l *ledger) settle(p *player, a *account, has wealth) {
	if has == a.wealth {
		return
	}
	since := l.sim.now + 1
	if a.seat != nil && a.seat.lostAt > 0 {
		since = a.seat.lostAt - world.Tick
	}
	if a.seized {
		since = min(since, a.safeAt)
	}
	if !slices.ContainsFunc(a.before, func(b past) bool { return b.wealth == has && b.until >= since }) && !l.ownedUp(p, a.gold-has.gold) {
		l.sim.failf("%s had %+v, and now has %+v", p, a.wealth, has)
	}
	a.before = append(a.before, past{a.wealth, l.sim.now})
	l.rollbacks++
	l.lost += l.worth(a.wealth) - l.worth(has)
	a.wealth = has
}

// ownedUp reports whether a node has logged the loss of just so much gold, and strikes that from its list.
// A node whose lease had lapsed can lose a character to a login that the player never saw end.
func (l *ledger) ownedUp(p *player, gold int) bool {
	for _, n := range l.sim.nodes {
		if i := slices.IndexFunc(n.losses, func(loss store.Loss) bool { return loss.Name == p.saved.Name && loss.Gold == gold }); i >= 0 {
			n.losses = slices.Delete(n.losses, i, i+1)
			return true
		}
	}
	return false
}

// close fails unless the database holds all that was found and not lost. Everyone must have left.
func (l *ledger) close() {
	s, total := l.sim, 0
	s.auditGifts()
	reader := s.addNode().store // which has nothing in memory
	for _, p := range s.players {
		r, _, err := reader.Find(s.t.Context(), p.saved.Name)
		s.must(err)
		l.settle(p, l.accounts[p], wealthOf(&r.Character))
		total += l.worth(wealthOf(&r.Character))
	}
	if total != l.found-l.lost {
		s.failf("%d gold was found and %d lost, but the saves are worth %d", l.found, l.lost, total)
	}
}
