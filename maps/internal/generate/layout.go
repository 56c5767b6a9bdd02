package generate

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// The percent of floors that have a vault on the way, and that have a key.
	wayPercent, keyPercent = 55, 45
	// maxSides is the most vaults that a floor has at its sides.
	maxSides = 2
	// leastWay is the fewest steps from the start to the hall. A loop may save a quarter of them.
	leastWay = 56
)

// layOut digs the whole floor, and reports whether all that it needs has found a place.
func (f *floor) layOut() bool {
	if !f.placeHall() || !f.layWay() || !f.placeOwnVault() {
		return false
	}
	f.lockHall()
	f.branch(2)
	if !f.placeSides() || !f.startIsSafe() {
		return false
	}
	f.branch(min(2+2*f.Depth, 8))
	return f.addLoops()
}

// branch adds rooms off the way, smaller and smaller, until so many have been tried.
func (f *floor) branch(tries int) {
	for try := range tries {
		f.attach(f.chamber(min(try, 4)), f.hosts(), true)
	}
}

// placeHall puts the hall of the exits at one end of the floor.
func (f *floor) placeHall() bool {
	p := f.newRoom(f.dice.between(13, 16), f.dice.between(9, 11), (*floor).litter)
	if f.hasBoss() {
		p = f.shaped(19, 13, (*floor).rotunda)
		if halls := f.deal(Boss, 1); len(halls) > 0 {
			p = f.adapt(halls[0])
		}
	}
	for range maxPlacings {
		at := f.dice.pose()
		bounds := at.area(whole(p.ground))
		spare := grid.Cell{X: f.ground.Width() - (bounds.max.X - bounds.min.X) - 2, Y: f.ground.Height() - (bounds.max.Y - bounds.min.Y) - 2}
		at.origin = grid.Cell{X: pick(f.dice, []int{1, spare.X}) - bounds.min.X, Y: f.dice.between(1, spare.Y) - bounds.min.Y}
		if f.fits(p, at) && f.suits(p, placing{pose: at, own: -1}) {
			f.way = []*room{f.stamp(p, at)}
			f.way[0].noBranches = true
			return true
		}
	}
	return false
}

// layWay leads away from the hall, and ends in the room of the start.
func (f *floor) layWay() bool {
	const fewest, most = 3, 6 // rooms between the two
	vaultAt := 0
	if !f.hasBoss() && f.plans(Way, wayPercent) {
		vaultAt = f.dice.between(2, 3)
	}
	for step := 1; step <= most && (step <= max(fewest, vaultAt+1) || f.stepsTo(f.way[step-1].cells[0]) < leastWay); step++ {
		if step == vaultAt && slices.ContainsFunc(f.deal(Way, 1), func(v *Vault) bool { return f.extend(f.adapt(v)) }) {
			continue
		}
		if !f.extend(f.chamber(0)) && !f.extend(f.chamber(3)) {
			break
		}
	}
	landing := f.shaped(f.dice.between(7, 9), f.dice.between(6, 7), pick(f.dice, []shape{(*floor).rotunda, (*floor).cross, (*floor).niches}))
	if len(f.way) <= fewest || !f.extend(landing) {
		return false
	}
	f.start = f.startRoom().bounds.middle()
	f.wayLength = f.stepsTo(f.start)
	return f.wayLength >= leastWay && f.startIsSafe()
}

// plans reports whether the floor is to have a vault of a role, as so many percent do. It says the same for the
// first few tries, or floors with what is hard to fit would be rarer than they are meant to be.
func (f *floor) plans(role string, percent int) bool {
	const triesAlike = 4
	return newDice(f.Seed, f.Depth, slices.Index(Roles, role), f.try/triesAlike).chance(percent)
}

// stepsTo returns how far a cell is from the hall.
func (f *floor) stepsTo(c grid.Cell) int { return f.distances(f.hallEntrance())[f.index(c)] }

// hallEntrance returns the cell by which the hall is entered.
func (f *floor) hallEntrance() grid.Cell { return f.passages[0].cell }

func (f *floor) startRoom() *room { return f.way[len(f.way)-1] }

// extend adds a piece to the way, in whichever of two places is further from the hall.
func (f *floor) extend(p *piece) bool {
	end := f.way[len(f.way)-1:]
	at, found := f.findPlacing(p, end, true)
	if !found {
		return false
	}
	far := func(at placing) int { return at.pose.area(whole(p.ground)).middle().Distance(f.way[0].bounds.middle()) }
	if other, found := f.findPlacing(p, end, true); found && far(other) > far(at) {
		at = other
	}
	f.way = append(f.way, f.place(p, at))
	return true
}

// hosts returns the rooms from which others may branch.
func (f *floor) hosts() []*room {
	return slices.DeleteFunc(slices.Clone(f.rooms), func(r *room) bool { return r.noBranches })
}

// placeOwnVault places the one that the floor's kind promises. A shop or a rest is beside the start.
func (f *floor) placeOwnVault() bool {
	hosts := f.hosts()
	if f.isHaven() {
		hosts = []*room{f.startRoom()}
	}
	vaults := f.deal(f.Kind, 1)
	return len(vaults) == 0 || f.placeVault(vaults, hosts)
}

func (f *floor) isHaven() bool { return f.Kind == wiring.ShopStair || f.Kind == wiring.RestStair }

// placeVault places the first of some vaults that fits.
func (f *floor) placeVault(vaults []*Vault, hosts []*room) bool {
	for _, v := range vaults {
		if r := f.attach(f.adapt(v), hosts, false); r != nil {
			f.joinUp(r)
			return true
		}
	}
	return false
}

// joinUp leads each other way into a vault to a room that is there already, or else to a new one.
func (f *floor) joinUp(vault *room) {
	for range len(vault.ports) {
		if slices.ContainsFunc(f.hosts(), func(r *room) bool { return f.link(vault, r, maxLink) }) {
			continue
		}
		for _, p := range []*piece{f.chamber(3), f.closet(goldPile)} {
			if r := f.attach(p, []*room{vault}, false); r != nil {
				r.noBranches = true
				break
			}
		}
	}
}

// lockHall may put a locked door before the hall. Its key lies on this side of any vault on the way, which need not let anyone back.
func (f *floor) lockHall() {
	if f.hasBoss() || !f.plans(Key, keyPercent) {
		return
	}
	hosts := f.way[1 : len(f.way)-1]
	if i := slices.IndexFunc(hosts, func(r *room) bool { return r.vault != nil }); i >= 0 {
		hosts = hosts[:i]
	}
	if vaults := f.deal(Key, 1); f.placeVault(vaults, hosts[1:]) || f.placeVault(vaults, hosts[:1]) {
		f.putAcross(f.passages[0].section(1), &wiring.Entry{Kind: wiring.Door, Glyph: 'K', Name: "Locked Door", Key: rules.FloorKey})
	}
}

func (f *floor) putAcross(section area, e *wiring.Entry) {
	for c := range section.cells() {
		f.put(c, e)
	}
}

// placeSides places vaults off the way, while they leave half the floor's monsters for its rooms.
// It reports whether every way into every vault is then joined up.
func (f *floor) placeSides() bool {
	placed := 0
	for _, v := range f.deal(Side, maxSides) {
		hosts := slices.DeleteFunc(f.hosts(), func(r *room) bool { return r == f.startRoom() })
		if placed < maxSides && f.countMonsters()+v.monsters() <= max(f.monstersWanted()/2, 1) && f.placeVault([]*Vault{v}, hosts) {
			placed++
		}
	}
	return !slices.ContainsFunc(f.rooms, func(r *room) bool { return r.vault != nil && len(r.ports) > 0 })
}
