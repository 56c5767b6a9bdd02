package sim

import (
	"slices"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

const (
	market = `+++
start = true
capacity = 4
[legend]
"1" = { portal = "mine", at = "2" }
"M" = { npc = "Pedlar", sells = ["potion"] }
+++
#########
#$..M..$#
#..@..1.#
#$..M..$#
#########
`
	mine = `+++
[legend]
"2" = { portal = "market", at = "1" }
+++
#########
#$.$.$.s#
#.2.@...#
#$.$.$.g#
#########
`
	// thrifty keeps wealth to what a ledger can follow, and makes deaths common.
	thrifty = `
class = { knight.hp = 40, archer.hp = 40, mage.hp = 40 }
loot = { respawn_ms = 1000, sell_percent = 100 }
monster.skeleton = { gold = 0, drops = [], respawn_ms = 2000 }
monster.golem = { gold = 0, drops = [], respawn_ms = 2000 }
`
	travellers   = 8
	travelTime   = 60_000
	longestFault = 15_000
	// calmTime outlasts a late notice of a cut, a lingering body and the slowest save.
	calmTime = 25_000
)

// trade buys and sells wherever the player is. Rooms refuse it away from a merchant.
func (p *player) trade() (stop func()) {
	return p.play(1000, func() {
		if p.ready(rules.Step) {
			p.Do(rules.Intent{Action: []rules.Action{rules.Buy, rules.Buy, rules.Sell}[p.sim.rand.IntN(3)], Item: "potion"}, p.now())
		}
	})
}

// loginAgain starts a second client, and leaves the first running.
func (p *player) loginAgain() {
	p.Present, p.token = false, 0
	p.Tell(new(proto.C_Play)) // to the old connection, so that the next is owed no acknowledgements
	p.connect()
}

// quit says goodbye.
func (p *player) quit() {
	c := p.conn
	c.link.up.carry(func() {
		c.leave(room.Quit)
		c.cut(0, p.sim.between(0, 3000))
	})
}

// closeWaitingClients ends those that loginAgain left running, and that still wait for the character.
func (p *player) closeWaitingClients() {
	for _, n := range p.sim.nodes {
		for _, c := range n.conns {
			if c.player == p && c != p.conn && c != n.accepted[p] {
				c.cut(0, 0)
			}
		}
	}
}

// mishap is something that goes wrong now and then.
type mishap struct {
	name string
	// every is the mean time between two.
	every  rules.Millis
	happen func(s *simulation)
}

func (s *simulation) anyPlayer() *player { return s.players[s.rand.IntN(len(s.players))] }

func (s *simulation) anyNode() *node {
	alive := slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return n.dead })
	return alive[s.rand.IntN(len(alive))]
}

// roughen makes a node's work take time, and one statement in twenty fail.
func (n *node) roughen() { n.travelling.lag, n.database.flaky = 40, 20 }

func (s *simulation) anyVenue(do func(*venue)) {
	if len(s.venues) > 0 {
		do(s.venues[s.rand.IntN(len(s.venues))])
	}
}

var mishaps = []mishap{
	{"second logins", 1500, func(s *simulation) { s.anyPlayer().loginAgain() }},
	{"second logins that are cut at once", 3000, func(s *simulation) {
		p := s.anyPlayer()
		p.loginAgain()
		c := p.conn
		s.after(p.weather.roundTrip/2+s.between(0, 100), func() { c.cut(0, s.between(0, longestNotice)) })
	}},
	{"goodbyes", 3000, func(s *simulation) { s.anyPlayer().quit() }},
	{"friends followed", 3000, func(s *simulation) {
		if p, friend := s.anyPlayer(), s.anyPlayer(); p.conn.visit != nil && p.conn.node.running() && friend.seat != nil {
			p.conn.visit.Follow(friend.String(), friend.seat.venue.World().ID)
		}
	}},
	{"uses of /stuck", 3000, func(s *simulation) {
		if c := s.anyPlayer().conn; c.visit != nil && c.node.running() {
			c.visit.Order(room.Order{Stuck: true})
		}
	}},
	{"gifts", 100, func(s *simulation) {
		s.anyPlayer().give(s.anyPlayer(), []string{"gold", "potion"}[s.rand.IntN(2)], 1+s.rand.IntN(2))
	}},
	{"rooms stopped", 8000, func(s *simulation) { s.anyVenue((*venue).stop) }},
	{"rooms crashed", 5000, func(s *simulation) { s.anyVenue((*venue).crash) }},
	{"saves that fail", 8000, func(s *simulation) { s.anyNode().database.cutFor(s.between(0, 6000)) }},
	{"slow saves", 5000, func(s *simulation) { s.anyNode().saving.lag = []rules.Millis{0, 50, 3000}[s.rand.IntN(3)] }},
}

// suffer lets span go by with mishaps, and counts them.
func (s *simulation) suffer(span rules.Millis, mishaps []mishap, happened map[string]int) {
	for end := s.now + span; s.now < end; s.run(s.between(1, 2*weatherStep)) {
		for _, m := range mishaps {
			happened[m.name] += 0
			if s.between(1, m.every) <= weatherStep {
				m.happen(s)
				happened[m.name]++
			}
		}
	}
}

// openMarket starts players who earn, trade, die and travel, on bad links that are often cut in a portal.
func openMarket(t *testing.T, seed uint64, nodes int, happened map[string]int) *simulation {
	s := newCluster(t, seed, parseWorld(t, map[string]string{"market": market, "mine": mine}), thrifty, nodes)
	for i := range travellers {
		p := s.add(rules.Classes[i%len(rules.Classes)], weather{roundTrip: s.between(0, 200) * rules.Millis(i%2), jitter: 10, cutEvery: 25_000})
		p.onGone = func(d room.Departure) {
			switch {
			case d.Why != room.Onward:
			case s.oneIn(4):
				happened["second logins in a portal"]++
				s.after(0, p.loginAgain)
			case s.oneIn(3):
				happened["portals cut"]++
				p.conn.cut(s.between(0, 100), s.between(0, 2000))
			}
		}
		p.node = nil
		p.roam()
		p.trade()
	}
	s.run(0)
	for _, n := range s.nodes {
		n.roughen()
	}
	s.relayLag, s.joinFails = 100, 10
	return s
}

// sendHome mends everything, and fails unless every player gets back into a room, and then out of the game.
func (s *simulation) sendHome() {
	s.joinFails = 0
	for _, n := range s.nodes {
		n.database.flaky, n.saving.lag = 0, 0
	}
	for _, p := range s.players {
		p.weather, p.onGone = weather{}, nil
	}
	s.run(longestFault)
	s.awaitParcels()
	for _, p := range s.players {
		if !s.await(calmTime, func() bool { return p.Present && !p.conn.link.cut && p.seat != nil }) {
			s.failf("all is well again, but %s is in no room, and is told %q; it was refused %d times", p, p.Halted, p.refusals)
		}
		p.away = true
		p.quit()
		p.closeWaitingClients()
	}
	s.run(calmTime)
	for _, n := range s.nodes {
		if unsaved, _ := n.store.Backlog(); !n.dead && unsaved+n.travel.Players() > 0 {
			s.failf("all have left, but %d characters are in the game and %d unsaved", n.travel.Players(), unsaved)
		}
	}
}

func (s *simulation) closeMarket(l *ledger, happened map[string]int) {
	s.sendHome()
	l.close()
	happened["gold found"] += l.found
	happened["parcels"] += s.count(`SELECT sum(parcels_sent) FROM characters`)
	happened["deaths"] += l.deaths
	happened["trades"] += l.trades
	happened["rooms entered"] += l.moves
}

func requireAll(t *testing.T, happened map[string]int) {
	t.Helper()
	t.Log(happened)
	for what, count := range happened {
		if count == 0 {
			t.Errorf("there were no %s, so this proves too little; -sim.seed was %d", what, *firstSeed)
		}
	}
}

func TestTravelLosesNothing(t *testing.T) {
	t.Parallel()
	happened := map[string]int{}
	eachSeed(t, func(seed uint64) {
		s := openMarket(t, seed, 1, happened)
		l := s.keepLedger()
		s.suffer(travelTime, mishaps, happened)
		s.closeMarket(l, happened)
	})
	requireAll(t, happened)
}

func TestADeathCountsThoughASecondLoginNeverEnters(t *testing.T) {
	t.Parallel()
	s := newSimulation(t, *firstSeed, parseWorld(t, map[string]string{"den": "#@g#\n"}), thrifty)
	p := s.add("mage", weather{})
	p.saved.Gold = 100
	s.await(10_000, func() bool { return p.seat != nil && p.truth().HP < p.truth().MaxHP })
	s.joinFails = 1
	p.loginAgain()
	p.away = true
	s.run(10)
	p.conn.cut(0, 0)
	s.run(calmTime)
	if r, _, err := s.addNode().store.Find(t.Context(), p.saved.Name); err != nil || r.Gold != 80 {
		s.failf("the save has %d gold, and should have lost a fifth of 100: %v", r.Gold, err)
	}
}
