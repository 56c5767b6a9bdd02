package maps

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
)

var floorSeeds = flag.Int("floors", 150, "how many seeds TestFloors tries")

func depthsOf(t testing.TB, w *World, hostRules string) *Depths {
	t.Helper()
	d, err := NewDepths(w, []byte(hostRules))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// sample returns the depth and the kind at which a seed is tried. Each 150 in a row have every pair once.
func sample(seed int) (depth int, kind string) { return 1 + seed%30, wiring.FloorKinds[seed/30%5] }

// soundFloor returns a floor, having checked what holds for all.
func soundFloor(t *testing.T, d *Depths, seed, depth int, kind string) *Map {
	t.Helper()
	m, text, err := d.Floor(uint64(seed), depth, kind)
	if err != nil {
		t.Fatalf("seed %d, depth %d, %s: %v", seed, depth, kind, err)
	}
	if fault := floorFault(m, kind); fault != "" {
		t.Fatalf("%s:\n%s", fault, text)
	}
	if findings := (Checker{}).CheckText("floor.map", text, nil).Findings; len(findings) > 0 {
		t.Fatalf("%v:\n%s", findings, text)
	}
	return m
}

func thingsOf(m *Map, is func(wiring.Thing) bool) (found []wiring.Thing) {
	for t := range wiring.Of(m).Possible() {
		if is(t) {
			found = append(found, t)
		}
	}
	return found
}

func floorFault(m *Map, kind string) string {
	stairs := thingsOf(m, func(t wiring.Thing) bool { return t.Stair != "" })
	threats := thingsOf(m, func(t wiring.Thing) bool {
		return (t.Kind == wiring.Monster || t.Kind == wiring.Trap) && (t.Cell.Within(m.Start, 10, 10) || m.Grid.InSight(m.Start, t.Cell))
	})
	cramped := slices.ContainsFunc([]grid.Dir{grid.Up, grid.Down, grid.Left, grid.Right}, func(d grid.Dir) bool { return !m.Grid.Walkable(m.Start.Step(d, 1)) })
	switch {
	case m.Name != "depths" || !wiring.Of(m).Private || len(m.Portals) > 0:
		return "it is not a private room called depths, with no portal"
	case len(stairs) != 2 || stairs[0].Stair == stairs[1].Stair || stairs[0].Cell.Distance(stairs[1].Cell) < 2:
		return "it lacks two different stairs, apart"
	case stairs[0].When == nil || stairs[1].When == nil:
		return "a stair is not shut"
	case len(threats) > 0 || cramped:
		return "the start is not safe"
	case kind == wiring.ShopStair && !slices.ContainsFunc(m.NPCs, func(n NPC) bool { return len(n.Sells) > 0 }):
		return "it has no shop"
	case kind == wiring.RestStair && !slices.ContainsFunc(m.NPCs, func(n NPC) bool { return n.Heals }):
		return "it has no healer"
	}
	return ""
}

// hasLoop reports whether one can walk round a mass of rock that is larger than any within a room.
func hasLoop(g *grid.Grid) bool {
	const pillars = 14 // the width and the height of the largest of those, together
	solid, seen := func(c grid.Cell) bool { return g.Contains(c) && !g.At(c).Crossable() }, reach.NewSet(g)
	for first := range rules.Footprint(grid.Cell{}, g.Width()) {
		if !solid(first) || seen.Has(first) {
			continue
		}
		left, right, bottom := first.X, first.X, first.Y
		for c := range reach.Flood(first, solid, seen) {
			left, right, bottom = min(left, c.X), max(right, c.X), max(bottom, c.Y)
		}
		if first.Y > 0 && right-left+bottom-first.Y+2 > pillars {
			return true
		}
	}
	return false
}

func TestFloors(t *testing.T) {
	t.Parallel()
	d, tally := depthsOf(t, Builtin(), ""), map[string]int{}
	count := func(what string, is bool) {
		if is {
			tally[what]++
		}
	}
	var monsters []int
	for seed := range *floorSeeds {
		depth, kind := sample(seed)
		m, boss := soundFloor(t, d, seed, depth, kind), depth%rules.BossEvery == 0
		has := func(is func(wiring.Thing) bool) bool { return thingsOf(m, is) != nil }
		if has(func(t wiring.Thing) bool { return t.Name == d.rules.Floors.Theme(depth).Boss }) != boss || depth == 1 && wiring.Of(m).Dark {
			t.Errorf("seed %d: floor %d has the wrong boss, or is dark too soon", seed, depth)
		}
		count("plain", !boss)
		count("works", !boss && has(func(t wiring.Thing) bool {
			return slices.Contains([]wiring.Kind{wiring.Door, wiring.Plate, wiring.Lever, wiring.Trap}, t.Kind)
		}))
		count("loop", hasLoop(m.Grid))
		count("dark", wiring.Of(m).Dark)
		count("key", has(func(t wiring.Thing) bool { return t.Key == rules.FloorKey }))
		count("secret", has(func(t wiring.Thing) bool { return t.Hidden }))
		count("timed", has(func(t wiring.Thing) bool { return t.For > 0 }))
		count("ambush", has(func(t wiring.Thing) bool { return t.Kind == wiring.Monster && t.When != nil }))
		count("fall-back", m.Grid.Width() == 80 && m.Grid.Height() == 34 && m.Start == grid.Cell{X: 6, Y: 5} && !hasLoop(m.Grid))
		monsters = append(monsters, len(m.Monsters))
	}
	slices.Sort(monsters)
	t.Logf("of %d floors: %v; monsters from %d to %d, and %d in the middle", *floorSeeds, tally, monsters[0], monsters[len(monsters)-1], monsters[len(monsters)/2])
	if tally["fall-back"] > 0 {
		t.Errorf("%d floors are the plain fall-back", tally["fall-back"])
	}
	for what, least := range map[string]int{"works": tally["plain"] * 9 / 10, "loop": *floorSeeds * 9 / 10, "dark": 1, "key": 1, "secret": 1, "timed": 1, "ambush": 1} {
		if tally[what] < least {
			t.Errorf("%d floors have %s; want %d or more", tally[what], what, least)
		}
	}
}

func TestFloorsAtAnyDepthOfAnyWorld(t *testing.T) {
	t.Parallel()
	m, err := Parse("a.map", strings.NewReader("@.\n"))
	if err != nil {
		t.Fatal(err)
	}
	w, _ := NewWorld(m)
	d := depthsOf(t, w, "")
	for seed, depth := range []int{1, 5, 99, 1000, limits.Depth - 1, limits.Depth} {
		soundFloor(t, d, seed, depth, "")
	}
	for depth, kind := range map[int]string{0: "", limits.Depth + 1: "", 1: wiring.DailyStair} {
		if _, _, err := d.Floor(1, depth, kind); err == nil {
			t.Errorf("there is a floor %d of the kind %q", depth, kind)
		}
	}
}

func TestTheFallBackIsSound(t *testing.T) {
	t.Parallel()
	huge := "[floors]\nmonsters = 60\nmost_monsters = 60\n[monster.ogre]\nlike = \"golem\"\nsize = 4\n" +
		`[[floors.theme]]` + "\n" + strings.ReplaceAll(`title = "Big";look = "keep";liquid = "lava";weak = ["ogre"];strong = ["ogre"];heavy = ["ogre"];boss = "ogre"`, ";", "\n")
	for _, file := range []string{"", huge} {
		tuning := depthsOf(t, Builtin(), file).rules
		for seed := 0; seed < 150; seed += 32 {
			depth, kind := sample(seed)
			text, _ := generate.Floor(generate.Order{Seed: uint64(seed), Depth: depth, Kind: kind, Rules: tuning}, func([]byte) bool { return false })
			if r := checkGenerated(text, tuning); len(r.Findings) > 0 || floorFault(r.Map, kind) != "" || bytes.Count(text, []byte("sets =")) == 0 {
				t.Fatalf("%v %s:\n%s", r.Findings, floorFault(r.Map, kind), text)
			}
		}
	}
}

func BenchmarkFloor(b *testing.B) {
	d := depthsOf(b, Builtin(), "")
	d.vaults()
	var times []time.Duration
	for b.Loop() {
		depth, kind := sample(len(times))
		began := time.Now()
		if _, _, err := d.Floor(uint64(len(times)), depth, kind); err != nil {
			b.Fatal(err)
		}
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	for _, percentile := range []int{50, 99} {
		b.ReportMetric(times[len(times)*percentile/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percentile))
	}
}

func BenchmarkVaults(b *testing.B) {
	for b.Loop() {
		depthsOf(b, Builtin(), "").vaults()
	}
}
