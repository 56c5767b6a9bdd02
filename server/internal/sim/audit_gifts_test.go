package sim

import (
	"slices"

	"github.com/cango/cango/server/internal/world"
)

// The ledger writes what each character has been given, less what it gave, in two tallies that no
// quest has. So the books share the fate of the bag in every snapshot, rollback and save.
const goldGifts, potionGifts = "gifts of gold", "gifts of potion"

func giftsOf(c *world.Character) (gifts purse) {
	for _, tally := range c.Tallies {
		switch tally.Item {
		case goldGifts:
			gifts.gold = tally.Count
		case potionGifts:
			gifts.potions = tally.Count
		}
	}
	return gifts
}

// bookGifts puts down to gifts whatever a character gains or loses until done is called.
func bookGifts(c *world.Character) (done func()) {
	before := wealthOf(c)
	return func() {
		if after := wealthOf(c); after != before {
			others := slices.DeleteFunc(slices.Clone(c.Tallies), func(s world.Stack) bool { return s.Item == goldGifts || s.Item == potionGifts })
			c.Tallies = append(others,
				world.Stack{Item: goldGifts, Count: before.gifts.gold + after.gold - before.gold},
				world.Stack{Item: potionGifts, Count: before.gifts.potions + after.potions - before.potions})
		}
	}
}

// auditPause is about that between two batches of saves.
const auditPause = 200

func (s *simulation) watchGifts() {
	s.auditGifts()
	s.after(auditPause, s.watchGifts)
}

// auditGifts fails unless, in the database, all that has been given is either in a parcel or with its receiver.
func (s *simulation) auditGifts() {
	for _, item := range []string{"gold", "potion"} {
		if excess := s.count(`SELECT coalesce(sum(n), 0) FROM (
			SELECT value->>'count' AS n FROM characters, json_each(belongings, '$.tallies') WHERE value->>'item' = 'gifts of ' || $1
			UNION ALL SELECT goods->>'count' FROM parcels WHERE goods->>'item' = $1)`, item); excess != 0 {
			s.failf("gifts have made %+d %s", excess, item)
		}
	}
}

// awaitParcels fails unless all are taken, with everyone playing.
func (s *simulation) awaitParcels() {
	for end := s.now + 2*calmTime; s.count(`SELECT count(*) FROM parcels`) > 0; s.run(auditPause) {
		if s.now > end {
			s.failf("all is well again, but parcels still wait")
		}
	}
}
