package maps

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
)

// floorFile is what every floor is called.
const floorFile = "depths.map"

// Depths makes the floors of a world's Depths. It is safe for concurrent use.
type Depths struct {
	rules *rules.Rules
	// vaults returns the sound ones. They are checked when first needed, which many a server never does.
	vaults func() []*generate.Vault
}

// NewDepths returns the Depths of a world, under a host's rules file, which may be nil.
// Broken vaults are left out: the error is for faulty rules.
func NewDepths(w *World, hostRules []byte) (*Depths, error) {
	tuning, err := rules.Load(w.rules, hostRules)
	if err != nil {
		return nil, err
	}
	tuning = storyless(tuning)
	return &Depths{tuning, sync.OnceValue(func() []*generate.Vault { return soundVaults(w.vaults, tuning) })}, nil
}

// soundVaults returns those of a world, and the built-in ones of each role for which it has none.
func soundVaults(files map[string][]byte, tuning *rules.Rules) []*generate.Vault {
	own, _ := readVaults("", files, tuning)
	builtIn, _ := readVaults("", builtinVaults(), tuning)
	return append(own, slices.DeleteFunc(builtIn, func(v *generate.Vault) bool {
		return slices.ContainsFunc(own, func(other *generate.Vault) bool {
			return other.Role == v.Role && (other.Boss == "" || other.Boss == v.Boss)
		})
	})...)
}

// Floor returns a floor and its text, which are the same for the same arguments on every platform.
// The depth is from 1 to 1,000,000, and the kind "plain" or "", "shop", "elite", "rest" or "treasure".
func (d *Depths) Floor(seed uint64, depth int, kind string) (*Map, []byte, error) {
	kind = cmp.Or(kind, wiring.PlainStair)
	switch {
	case depth < 1 || depth > limits.Depth:
		return nil, nil, fmt.Errorf("there is no floor %d; give a depth from 1 to %d", depth, limits.Depth)
	case !slices.Contains(wiring.FloorKinds, kind):
		return nil, nil, fmt.Errorf("unknown kind of floor %s; %s", quote(kind), suggest.Hint(kind, wiring.FloorKinds))
	}
	var report Report
	text, accepted := generate.Floor(generate.Order{Seed: seed, Depth: depth, Kind: kind, Rules: d.rules, Vaults: d.vaults()}, func(text []byte) bool {
		report = checkGenerated(text, d.rules)
		return len(report.Findings) == 0
	})
	if !accepted {
		report = checkGenerated(text, d.rules)
	}
	if err := report.Err(); err != nil {
		return nil, nil, err
	}
	// What only the check needs is most of a floor's memory.
	report.Map.source = source{file: floorFile, firsts: report.Map.source.firsts}
	return report.Map, text, nil
}
