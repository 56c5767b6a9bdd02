package sim

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/room"
)

var (
	firstSeed = flag.Uint64("sim.seed", 1, "the first seed to simulate")
	seedCount = flag.Uint64("sim.long", 1, "how many seeds to simulate")
)

// eachSeed plays a scene once for each seed that the flags ask for.
func eachSeed(t *testing.T, play func(seed uint64)) {
	t.Helper()
	for i := range *seedCount {
		play(*firstSeed + i)
	}
}

// simulation is a server with its rooms, and the players who connect to it.
type simulation struct {
	clock
	t       *testing.T
	seed    uint64
	rand    *rand.Rand
	atlas   *room.Atlas
	cluster bool
	sqlite  sqliteConn
	// auditor is a way to that database which never fails.
	auditor *database
	nodes   []*node
	venues  []*venue
	players []*player
	lastID  grid.ID
	// relayLag is the longest that a room's word takes to reach a node. One join in joinFails goes wrong; 0 is none.
	relayLag  rules.Millis
	joinFails int
	// watchers are called after everything that a room does.
	watchers []func(*venue)
}

// newSimulation serves a world, with tuning laid over the built-in rules.
func newSimulation(t *testing.T, seed uint64, all *maps.World, tuning string) *simulation {
	return newCluster(t, seed, all, tuning, 1)
}

// newCluster is newSimulation with any number of nodes.
func newCluster(t *testing.T, seed uint64, all *maps.World, tuning string, nodes int) *simulation {
	return serve(t, seed, newAtlas(t, all, tuning), nodes)
}

func newAtlas(t *testing.T, all *maps.World, tuning string) *room.Atlas {
	t.Helper()
	atlas, err := room.NewAtlas(all, []byte(tuning))
	if err != nil {
		t.Fatal(err)
	}
	return atlas
}

// serve is newCluster with an atlas, which many simulations may share.
func serve(t *testing.T, seed uint64, atlas *room.Atlas, nodes int) *simulation {
	s := &simulation{clock: clock{due: map[rules.Millis][]func(){}}, t: t, seed: seed, rand: rand.New(rand.NewPCG(seed, 0)), atlas: atlas}
	s.cluster, s.auditor = nodes > 1, s.openDatabase()
	for range nodes {
		s.addNode()
	}
	return s
}

// parseWorld returns the world of some map texts, keyed by name.
func parseWorld(t *testing.T, texts map[string]string) *maps.World {
	t.Helper()
	var parsed []*maps.Map
	for name, text := range texts {
		roomMap, err := maps.Parse(name+".map", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, roomMap)
	}
	all, err := maps.NewWorld(parsed...)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// failf ends the test, and says how to see the same again. Its arguments are those of Printf.
func (s *simulation) failf(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("%s\nat %d ms; repeat with -run '^%s$' -sim.seed %d", fmt.Sprintf(format, args...), s.now, s.t.Name(), s.seed)
}

func (s *simulation) must(err error) {
	if err != nil {
		s.t.Helper()
		s.failf("%v", err)
	}
}

func (s *simulation) between(low, high rules.Millis) rules.Millis {
	return low + rules.Millis(s.rand.Int64N(int64(high-low+1)))
}

func (s *simulation) oneIn(n int) bool { return s.rand.IntN(n) == 0 }

func (s *simulation) anyDir() grid.Dir { return grid.Dirs()[s.rand.IntN(4)] }
