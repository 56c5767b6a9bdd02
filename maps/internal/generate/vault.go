package generate

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/wiring"
)

// MaxWidth and MaxHeight of a vault let it lie on a floor whichever way it is turned.
const MaxWidth, MaxHeight = 25, 17

// The roles of vaults, beside those that are a kind of floor.
const (
	Side = "side"
	Way  = "way"
	Key  = "key"
	Boss = "boss"
)

// Roles lists where a vault can go. The first is the default.
var Roles = []string{Side, Way, Key, wiring.ShopStair, wiring.RestStair, wiring.TreasureStair, wiring.EliteStair, Boss}

// Placing is what a vault's front matter says of where it goes. What it leaves out is zero.
type Placing struct {
	Role                string
	Shallowest, Deepest int
	Boss                string
}

// Vault is a drawn room from which floors are made. It is only read once made.
type Vault struct {
	Placing
	Grid *grid.Grid
	*wiring.Room
	// Liquid holds the cells that take the theme's.
	Liquid []grid.Cell
}

// WaysIn returns a cell of each stretch of floor on the vault's border.
func (v *Vault) WaysIn() (cells []grid.Cell) {
	for _, p := range v.ports() {
		cells = append(cells, p.cell)
	}
	return cells
}

func (v *Vault) ports() (ports []port) {
	all, seen := whole(v.Grid), reach.NewSet(v.Grid)
	open := func(c grid.Cell) bool { return v.Grid.Walkable(c) && !all.grow(-1).has(c) && !v.At(c).Kind.Fixed() }
	for first := range all.cells() {
		if !open(first) || seen.Has(first) {
			continue
		}
		stretch := slices.Collect(reach.Flood(first, open, seen))
		c, dirs := stretch[len(stretch)/2], grid.Dirs()
		out := slices.IndexFunc(dirs[:], func(d grid.Dir) bool { return !all.has(c.Step(d, 1)) })
		ports = append(ports, port{cell: c, out: dirs[out]})
	}
	return ports
}

func (v *Vault) monsters() (n int) {
	for _, t := range v.Things {
		if t.Kind == wiring.Monster {
			n++
		}
	}
	return n
}

// deal returns the vaults of a role to try on this floor, of which it uses so many.
// A run goes through them as through a pack of cards, so that it seldom meets one twice.
func (f *floor) deal(role string, each int) []*Vault {
	const spare, triesEach = 2, 8
	if f.try >= bareFrom && role != Boss {
		return nil
	}
	pack := shuffled(newDice(f.Seed), slices.DeleteFunc(slices.Clone(f.Vaults), func(v *Vault) bool { return v.Role != role }))
	if len(pack) > 0 {
		cut := ((f.Depth-1)*(each+1) + f.try/triesEach) % len(pack)
		pack = slices.Concat(pack[cut:], pack[:cut])
	}
	pack = slices.DeleteFunc(pack, func(v *Vault) bool { return !f.allows(v) })
	// A boss may need the levers of its own hall.
	if slices.ContainsFunc(pack, func(v *Vault) bool { return v.Boss != "" }) {
		pack = slices.DeleteFunc(pack, func(v *Vault) bool { return v.Boss == "" })
	}
	return pack[:min(len(pack), each+spare)]
}

// allows reports whether a vault is meant for this floor, and has space for its boss.
func (f *floor) allows(v *Vault) bool {
	size := max(f.Rules.Monsters[f.theme.Boss].Size, 1)
	cramped := func(t wiring.Thing) bool {
		return t.Kind == wiring.Monster && t.Name == bossStandIn && !box(t.Cell.X, t.Cell.Y, size, size).all(v.Grid.Walkable)
	}
	return f.Depth >= v.Shallowest && f.Depth <= cmp.Or(v.Deepest, f.Depth) && cmp.Or(v.Boss, f.theme.Boss) == f.theme.Boss && !slices.ContainsFunc(v.Things, cramped)
}
