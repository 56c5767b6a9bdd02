package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

const (
	// A delver stops for breathPause after a fight, and at each thing that it opens.
	breathPause = 1000
	// It goes on after a foe for grudge once that is out of sight.
	grudge = 3000
	// It goes up to errandRange strides out of its way for a chest, and gives up on one after errandTime.
	errandRange, errandTime = 30, 30_000
	// hallReach is how far from where a boss lives its hall is sure to go.
	hallReach = 8
	// maxChain is how many steps back it works out what would open a chest.
	maxChain = 4
)

// temper is a kind of delver.
type temper struct {
	name string
	reflexes
	// A wise one chooses its boons, talents and stairs. Any other draws lots.
	wise bool
}

var good, random, novice = temper{"good", practised, true}, temper{"random", practised, false}, temper{"novice", unpractised, false}

// delver is a hero on a run. It knows each floor's map and which of its doors are shut, as if it never lost its way.
type delver struct {
	*hero
	wise bool
	// leader works the levers for a party, and may be the delver itself.
	leader *delver
	// diary has a page for each floor that it has entered.
	diary []*page

	doors []*world.Object
	// lair is where the last boss lives.
	lair grid.Cell
	// errands is what it means to walk into before it follows the marker again, and seen the chests that it has thought about.
	errands    []grid.Cell
	errandFrom rules.Millis
	seen       map[grid.Cell]bool
	// foe is whom it fights, last seen to threaten at foeAt.
	foe   grid.ID
	foeAt rules.Millis
	// met holds when it first fought each monster.
	met   map[grid.ID]rules.Millis
	stair *grid.Cell
}

// page is what a floor has cost a delver. Its level, gold and potions are those that it came with.
type page struct {
	world.Floor
	level, gold, potions int
	began, time, duel    rules.Millis
	wounds               float64
	boss                 string
}

// addDelvers returns a party, whose first member starts a run.
func (s *simulation) addDelvers(kind temper, classes ...string) (party []*delver) {
	for _, class := range classes {
		d := &delver{hero: s.newHero(class), wise: kind.wise, met: map[grid.ID]rules.Millis{}}
		party = append(party, d)
		d.reflexes, d.leader = kind.reflexes, party[0]
		if len(classes) > 1 {
			d.party = 1
		}
		d.play(thinkPause, d.think)
	}
	s.run(1000)
	for _, d := range party {
		d.conn.visit.Order(room.Order{Summons: &world.Summons{Room: world.FirstFloor(0, 0, false)}})
	}
	return party
}

func (d *delver) page() *page { return d.diary[len(d.diary)-1] }

func (d *delver) think() {
	depth := int(d.Me.Sheet.GetRun().GetDepth())
	if depth > len(d.diary) {
		d.arrive()
	}
	if depth == 0 {
		return
	}
	d.write()
	d.marker, _ = d.GoalCell()
	d.red = d.danger()
	d.barDoors()
	if d.react(d.red) || d.engage() || d.sim.now < d.idleUntil {
		return
	}
	if !d.choosePerk() && !d.improve() && !d.gather() && !d.shop() && !d.runErrand() {
		d.follow()
	}
}

// arrive forgets the last floor, and makes for the shop or the healer if this one has either.
func (d *delver) arrive() {
	v, sheet := d.last.venue, d.Me.Sheet
	d.diary = append(d.diary, &page{Floor: v.World().ID.Floor, level: int(sheet.GetLevel()), gold: int(sheet.GetGold()), potions: d.carried(), began: d.sim.now})
	d.floor, d.bought, d.way, d.loot, d.stair, d.errands = v.roomMap, nil, nil, spot{}, nil, nil
	d.seen, d.idleUntil, d.errandFrom = map[grid.Cell]bool{}, d.sim.now+readingPause, d.sim.now
	clear(d.barred)
	d.doors = slices.DeleteFunc(v.objects(), func(o *world.Object) bool { return d.wired().At(o.Cell).Kind != wiring.Door })
	for _, t := range d.wired().Things {
		if t.Kind.Fixed() {
			d.barred[spot{d.Room, t.Cell}] = true
		}
		if t.Signal == "won" {
			d.lair = t.Cell
		}
		if t.Heals || t.Sells != nil {
			d.errands = append(d.errands, t.Cell)
		}
	}
}

// write brings the floor's page up to date.
func (d *delver) write() {
	p, before := d.page(), d.wounds
	d.tally()
	passed := d.sim.now - p.began - p.time
	p.time, p.wounds = p.time+passed, p.wounds+d.wounds-before
	if o := d.Object(grid.ID(d.Me.Sheet.GetGoalObjectId())); o != nil && o.Chief != nil && o.HP < o.MaxHP {
		p.boss = o.Name
	}
	if p.boss != "" && d.Me.Sheet.GetGoal() != stairGoal {
		p.duel += passed
	}
}

const stairGoal = "Choose a stair"

// barDoors notes those that will not open. It seeks no secrets, unless the key is behind one.
func (d *delver) barDoors() {
	for _, o := range d.doors {
		door := d.wired().At(o.Cell)
		shut := o.Terrain == grid.Wall
		d.barred[spot{d.Room, o.Cell}] = shut && (o.Template == rules.Gate || door.Key != "" && !d.hasKey() ||
			door.Hidden && (door.When == nil || d.wired().At(d.marker).Kind != wiring.Chest))
	}
}

// engage fights the nearest threat, and reports whether there is one that it can get at.
func (d *delver) engage() bool {
	foe := d.nearest(func(o *client.Object) bool { return d.threatens(o) && !d.letsLie(o) })
	if foe != nil {
		d.foe, d.foeAt, d.met[foe.ID] = foe.ID, d.sim.now, cmp.Or(d.met[foe.ID], d.sim.now)
	} else if foe = d.Object(d.foe); !d.Foe(foe) || d.sim.now > d.foeAt+grudge || d.tiredOf(foe) {
		return false
	}
	if !d.enterHall(foe) && !d.lure(foe) && !d.keepOffTraps(foe) && !d.fight(foe, d.red) {
		return false
	}
	d.idleUntil = d.sim.now + breathPause
	return true
}

// letsLie reports whether a monster is one to walk past: it sleeps, or cannot follow.
func (d *delver) letsLie(o *client.Object) bool {
	monsters := d.sim.atlas.Rules.Monsters
	return o.Name == monsters["deep_dog"].Name && o.HP == o.MaxHP || d.wired().At(o.Cell).Name == "deep_gargoyle" || d.tiredOf(o)
}

// tiredOf reports whether a long fight with a monster has come to nothing, as with one that has leapt to an island.
func (d *delver) tiredOf(o *client.Object) bool {
	met, known := d.met[o.ID]
	return known && d.sim.now > met+errandTime && o.HP == o.MaxHP && o.Cell.Distance(d.Me.Body.Cell) > 1 &&
		len(o.Danger) == 0 && len(d.way) > 0 && uint64(o.ID) != d.Me.Sheet.GetGoalObjectId()
}

// enterHall leaves the doorway of a boss between two attacks, and reports whether it has to.
func (d *delver) enterHall(foe *client.Object) bool {
	inside := func(c grid.Cell) bool { return c.Within(d.lair, hallReach, hallReach) }
	if foe.Chief == nil || d.page().boss != foe.Name || d.page().Depth%rules.BossEvery != 0 || d.ready(rules.Attack) {
		return false
	}
	return d.advance(d.findWay(fightSearch, d.red, inside))
}

// lure leads a chief off the ground that heals it, and reports whether it is on any.
func (d *delver) lure(foe *client.Object) bool {
	loam := d.sim.atlas.Rules.Grounds["deep_loam"].Name
	rooted := foe.Chief != nil && slices.ContainsFunc(d.Objects(), func(o *client.Object) bool { return o.Name == loam && foe.Nearest(o.Cell) == o.Cell })
	return rooted && d.advance(d.findWay(fightSearch, d.red, func(c grid.Cell) bool {
		return c.Distance(foe.Nearest(c)) >= guardRange && d.inTouch(c, foe)
	}))
}

// keepOffTraps moves from an armed one to a near cell that reaches a foe, and reports whether there is one.
func (d *delver) keepOffTraps(foe *client.Object) bool {
	armed := func(c grid.Cell) bool {
		return d.wired().At(c).Kind == wiring.Trap && slices.ContainsFunc(d.Objects(), func(o *client.Object) bool {
			return o.Cell == c && o.Template == rules.Trap && o.On
		})
	}
	return armed(d.Me.Body.Cell) && !d.ready(rules.Attack) &&
		d.advance(d.findWay(detour, d.red, func(c grid.Cell) bool { return d.reaches(rules.Attack, c, foe) && !armed(c) }))
}

// runErrand goes to the next thing that it means to use, and reports whether there is one.
func (d *delver) runErrand() bool {
	here := d.Me.Body.Cell
	if len(d.errands) == 0 {
		d.noticeChest()
		return len(d.errands) > 0
	}
	to := d.errands[0]
	d.travel(to)
	arrived := here == to || here.Distance(to) == 1 && d.wired().At(to).Kind != wiring.Plate
	if arrived || here.Distance(to) > 1 && len(d.way) == 0 || d.sim.now > d.errandFrom+errandTime {
		d.errands, d.errandFrom, d.idleUntil = d.errands[1:], d.sim.now, d.sim.now+breathPause
	}
	return true
}

// noticeChest makes errands of one that is in sight and not far off, and of what would open it.
func (d *delver) noticeChest() {
	chest := d.nearest(func(o *client.Object) bool {
		return o.Template == rules.Chest && !d.seen[o.Cell] && d.Board().InSight(d.Me.Body.Cell, o.Cell)
	})
	if chest == nil {
		return
	}
	d.seen[chest.Cell] = true
	entry := d.wired().At(chest.Cell)
	if !slices.Contains(entry.Gives, rules.FloorKey) && d.findWay(errandRange, nil, func(c grid.Cell) bool { return c.Distance(chest.Cell) == 1 }) != nil {
		d.plan(entry.When, maxChain)
		d.errands, d.errandFrom = append(d.errands, chest.Cell), d.sim.now
	}
}

// plan adds the levers, plates and dens that bring a condition about to the errands.
func (d *delver) plan(wanted wiring.Condition, depth int) {
	if depth == 0 {
		return
	}
	for _, term := range wanted {
		for _, trigger := range d.wired().Triggers {
			if trigger.Brings(term) {
				d.plan(trigger.When, depth-1)
			}
		}
		for _, t := range d.wired().Things {
			if t.Kind != wiring.NPC && !d.seen[t.Cell] && d.wired().Brings(t.Entry, term) {
				d.seen[t.Cell] = true
				d.plan(t.When, depth-1)
				d.errands = append(d.errands, t.Cell)
			}
		}
	}
}

// follow does what the marker asks.
func (d *delver) follow() {
	sheet := d.Me.Sheet
	switch quarry := d.CreatureAt(d.marker); {
	case sheet.GetGoal() == stairGoal && d.wired().At(d.marker).Stair != "":
		d.descend()
	case d.Foe(quarry) && d.fight(quarry, d.red):
	case quarry != nil && uint64(quarry.ID) == sheet.GetOffer().GetObjectId():
		d.Choose(1 + d.sim.rand.IntN(len(sheet.GetOffer().GetOptions())))
		d.idleUntil = d.sim.now + readingPause
	case d.leader != d && !d.leader.down && d.wired().At(d.marker).Kind == wiring.Lever:
		if ahead := d.leader.Me.Body.Cell; d.Me.Body.Cell.Distance(ahead) > 2 {
			d.travel(ahead)
		}
	default:
		d.push(d.marker)
	}
}

// descend chooses a stair, and makes for it. If friends differ, the first to stand on one has their way.
func (d *delver) descend() {
	if d.stair == nil {
		d.stair, d.idleUntil = new(d.chooseStair()), d.sim.now+readingPause
	} else if d.Me.Body.Cell != *d.stair {
		d.push(*d.stair)
	}
}

// push is travel, but goes for a monster if one blocks the only way.
func (d *delver) push(to grid.Cell) {
	d.travel(to)
	if foe := d.nearest(d.Foe); foe != nil && len(d.way) == 0 && d.Me.Body.Cell.Distance(to) > 1 {
		d.foe, d.foeAt = foe.ID, d.sim.now
	} else if len(d.way) == 0 && d.free(to) && !d.roomy(to) { // a marked one has leapt to an island, out of sight
		d.advance(d.findWay(math.MaxInt, nil, func(c grid.Cell) bool { return c.Distance(to) == 2 }))
	}
}
