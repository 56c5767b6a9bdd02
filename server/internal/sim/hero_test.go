package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

// How a hero resembles a person.
const (
	// lapse is how much longer it takes, now and then, to react to a wind-up. That is too late for most.
	lapse = 1000
	// thinkPause is the longest between two decisions.
	thinkPause = 80
	// It stops for readingPause at each new goal, and for shopPause at each purchase.
	readingPause, shopPause = 3000, 1000
	// It starts a private room afresh if nothing has come of lostAfter in it.
	lostAfter = 45_000
	// It waits bumpPause to see what comes of walking into something.
	bumpPause = 400
	// It drinks below thirstPercent of its HP, or waryPercent in sight of a chief, and likes to carry potionStock potions.
	thirstPercent, waryPercent, potionStock = 45, 55, 4
	// It fights what comes within guardRange, and fetches loot within lootRange.
	guardRange, lootRange = 5, 8
)

// reflexes are the least and the most that a hero takes to react to a wind-up, and in how many it has one lapse.
type reflexes struct {
	quickest, slowest rules.Millis
	lapseEvery        int
}

var practised, unpractised = reflexes{250, 400, 5}, reflexes{350, 550, 3}

// slowDisk spaces out the saves, which are otherwise half the cost of a story. Play never waits for one.
const slowDisk = 20_000

// hero plays the story. It knows the maps and the rules, and otherwise only
// what its client shows in an 80x24 window.
type hero struct {
	*player
	reflexes
	// floor is the map of the Depths that it is on, or nil, and bought what it has had from the shop there.
	floor  *maps.Map
	bought []string
	// A reckless hero never dodges, though it drinks and knows each chief's idea.
	reckless bool
	// A plain one only leaves red cells, drinks and attacks. It uses no skill, and does not know any chief's idea.
	plain bool
	// An old one has only what release 1's client has keys for: the first skill, and no talents.
	old bool
	// build holds which of each three talents it picks, from 0, and uses counts its skills, teleports and jumps.
	build [4]int
	uses  map[rules.Action]int
	// movedOnAt is when its marker last moved.
	movedOnAt rules.Millis
	// quest is the index of the goal on screen, and past the last at the end.
	quest                  int
	deaths, falls, potions int
	// wounds is all the HP that it has lost, in full health bars, and hp what it last had.
	wounds float64
	hp     int
	// fellows is its whole party, if it has one.
	fellows []*hero

	down, dead         bool
	idleUntil, soberAt rules.Millis
	warnings           map[grid.ID]warning
	// red is the cells that it knows to be in danger just now.
	red []grid.Cell
	// way is what is left of the way to destination.
	way         []stride
	destination grid.Cell
	// barred holds the doors that it has found shut on its way to marker.
	barred map[spot]bool
	marker grid.Cell
	// loot is what it is fetching, which the dark may hide on the way.
	loot spot
}

// warning is a wind-up, and when the hero will have noticed it.
type warning struct{ lands, noticed rules.Millis }

func (s *simulation) addHero(class string) *hero {
	h := s.newHero(class)
	h.play(thinkPause, h.think)
	return h
}

// newHero returns one that has yet to be given anything to think.
func (s *simulation) newHero(class string) *hero {
	h := &hero{
		player: s.add(class, weather{roundTrip: 100}), reflexes: practised,
		warnings: map[grid.ID]warning{}, barred: map[spot]bool{}, uses: map[rules.Action]int{},
	}
	h.view = &proto.Viewport{X: 14, Y: 9}
	h.node.saving.lag = slowDisk
	return h
}

func (h *hero) roomMap() *maps.Map {
	if h.floor != nil {
		return h.floor
	}
	return h.sim.atlas.Maps.Map(h.Room)
}

func (h *hero) wired() *wiring.Room { return wiring.Of(h.roomMap()) }

// tally counts wounds, falls and deaths.
func (h *hero) tally() {
	if lost := h.hp - h.Me.HP; lost > 0 {
		h.wounds += float64(lost) / float64(h.Me.Sheet.GetMaxHp())
	}
	h.hp = h.Me.HP
	wasDead, wasDown := h.dead, h.down
	h.down = h.Me.Body.Doing == rules.Dead
	h.dead = h.down && h.Me.Fall == nil
	if h.dead && !wasDead {
		h.deaths++
	}
	if h.down && !wasDown {
		h.falls++
	}
}

// react does what cannot wait, and reports whether there is anything.
func (h *hero) react(danger []grid.Cell) bool {
	return !h.ready(rules.Step) || h.drink() || h.breakBlow() || h.dodge(danger) || h.raise() || h.unguard(danger)
}

// seeksWound reports whether its goal is to be hit, and then to drink.
func (h *hero) seeksWound() bool {
	quests := h.sim.atlas.Rules.Story.Quests
	return h.floor == nil && h.quest < len(quests) && quests[h.quest].Do == "potion"
}

func (h *hero) think() {
	h.tally()
	h.noteDoors()
	q, danger := h.readGoal(), h.danger()
	if q == nil || h.react(danger) {
		return
	}
	if foe := h.nearest(h.threatens); foe != nil {
		if !h.stopHealer(foe, danger) {
			h.fight(foe, danger)
		}
		return
	}
	if h.sim.now >= h.idleUntil && !h.improve() && !h.gather() && !h.shop() && !h.keepCompany() {
		h.pursue(q, danger)
	}
}

// readGoal returns the quest whose goal is on screen, or nil if the story is over.
func (h *hero) readGoal() *rules.Quest {
	quests := h.sim.atlas.Rules.Story.Quests
	for ; h.quest < len(quests); h.quest++ {
		if q := &quests[h.quest]; strings.HasPrefix(h.Me.Sheet.GetGoal(), q.Goal) {
			return q
		}
		h.idleUntil = h.sim.now + readingPause
	}
	return nil
}

// pursue does what the goal says, or follows its marker.
func (h *hero) pursue(q *rules.Quest, danger []grid.Cell) {
	quarry := h.nearest(func(o *client.Object) bool {
		wanted := q.Do == "potion" || o.Cell == h.marker || q.Kill != "" && o.Name == h.sim.atlas.Rules.Monsters[q.Kill].Name
		return h.Room == q.Room && h.Foe(o) && wanted && (o.Cell == h.marker || h.Board().InSight(h.Me.Body.Cell, o.Cell))
	})
	switch marker, marked := h.GoalCell(); {
	case quarry != nil && h.fight(quarry, danger):
	case len(h.Me.Sheet.GetOffer().GetOptions()) > 0:
		h.Choose(1)
		h.idleUntil = h.sim.now + readingPause
	case marked && h.sim.now > h.movedOnAt+lostAfter && h.wired().Private:
		h.conn.visit.Order(room.Order{Stuck: true})
		h.movedOnAt = h.sim.now
	case marked:
		h.travel(marker)
	case q.Do == "potion":
		h.travel(h.roomMap().Monsters[0].Cell)
	default:
		deeds := map[string]rules.Action{"skill": rules.Skill, "skill2": rules.Skill2, "skill3": rules.Skill3, "teleport": rules.Teleport, "jump": rules.Jump}
		deed := rules.Intent{Action: deeds[q.Do], Dir: h.sim.anyDir()}
		if after, _ := h.Predict(deed, h.now()); h.free(after.Cell) { // and not down a stair
			h.try(deed.Action, deed.Dir)
		}
	}
}

// nearest returns the nearest object in view that suits, or nil.
func (h *hero) nearest(suits func(*client.Object) bool) (best *client.Object) {
	here := h.Me.Body.Cell
	for _, o := range h.Objects() {
		if (best == nil || here.Distance(o.Cell) < here.Distance(best.Cell)) && suits(o) {
			best = o
		}
	}
	return best
}

// gather heads for loot that is a short walk away, and reports whether there is any.
func (h *hero) gather() bool {
	here := h.Me.Body.Cell
	full := h.gear() >= int(h.Me.Sheet.GetBag())
	loot := h.nearest(func(o *client.Object) bool { return o.Template.Family() == rules.Item && (o.Trait == "" || !full) })
	if loot != nil && h.loot.room != h.Room && loot.Cell.Distance(here) <= lootRange {
		h.loot = spot{h.Room, loot.Cell}
	}
	if h.loot.room != h.Room || !h.advance(h.findWay(lootRange, nil, func(c grid.Cell) bool { return c == h.loot.cell })) {
		h.loot = spot{}
	}
	return h.loot != spot{}
}

// shop deals with a merchant in view, and reports whether there is anything to buy.
func (h *hero) shop() bool {
	merchant := h.nearest(func(o *client.Object) bool { return o.Template == rules.Merchant })
	if merchant == nil || h.floor != nil && h.Me.Body.Cell.Distance(merchant.Cell) > 1 { // a delver's errands lead there
		return false
	}
	if slices.ContainsFunc(h.Me.Sheet.GetItems(), (*proto.ItemInfo).GetJunk) && h.Me.Body.Cell.Distance(merchant.Cell) <= rules.TradeReach {
		h.Do(rules.Intent{Action: rules.Sell, Item: "junk"}, h.now())
		h.idleUntil = h.sim.now + shopPause
		return true
	}
	for _, npc := range h.roomMap().NPCs {
		// The dearest things come last on a merchant's list.
		for _, id := range slices.Backward(npc.Sells) {
			if npc.Cell != merchant.Cell || !h.wants(id) {
				continue
			}
			if h.Me.Body.Cell.Distance(npc.Cell) > 1 {
				h.travel(npc.Cell)
			} else {
				h.Do(rules.Intent{Action: rules.Buy, Item: id}, h.now())
				h.bought = append(h.bought, id)
				h.idleUntil = h.sim.now + shopPause
			}
			return true
		}
	}
	return false
}

// wants reports whether an item is affordable, and beats all that the hero has.
func (h *hero) wants(id string) bool {
	kinds, sheet := h.sim.atlas.Rules.Items, h.Me.Sheet
	kind := kinds[id]
	if int64(kind.Price) > sheet.GetGold() || h.floor != nil && slices.Contains(h.bought, id) {
		return false
	}
	if kind.Heal > 0 {
		return h.floor != nil || id == "potion" && h.carried() < potionStock
	}
	return !slices.ContainsFunc(sheet.GetItems(), func(item *proto.ItemInfo) bool {
		owned := kinds[cmp.Or(item.GetBaseId(), item.GetItemId())]
		return owned.Weapon >= kind.Weapon && owned.Armour >= kind.Armour
	})
}

// carried returns how many potions of any kind the hero has.
func (h *hero) carried() (count int) {
	for _, item := range h.Me.Sheet.GetItems() {
		if rules.Template(item.GetTemplateId()) == rules.Potion {
			count += int(item.GetCount())
		}
	}
	return count
}
