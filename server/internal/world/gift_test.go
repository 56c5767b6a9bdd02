package world

import (
	"reflect"
	"slices"
	"testing"

	"github.com/cango/cango/internal/rules"
)

func (s *scene) sendGift(item string, count int) {
	s.SendGift(s.me, Gift{Receiver: 2, To: "bob", Item: item, Count: count}, s.now)
}

func TestWhatCanBeGiven(t *testing.T) {
	bag := []Stack{{"potion", 120}, {"iron_weapon", 2}, {"bone_key", 1}, {"amulet", 1}, {"relic", 1}}
	for _, c := range []struct {
		item  string
		count int
		says  string
		sent  Goods
	}{
		{"GOLD", 50, "You send 50 gold to bob.", Goods{Item: "gold", Count: 50}},
		{"potions", 99, "You send Potion x99 to bob.", Goods{Item: "potion", Count: 99}},
		{"iron SWORD", 1, "Iron Sword to bob", Goods{Item: "iron_weapon", Count: 1}},
		{"iron_weapon", 1, "Iron Sword to bob", Goods{Item: "iron_weapon", Count: 1}},
		{item: "iron sword", count: 2, says: "Take it off"},
		{item: "iron sword", count: 3, says: "You have only 2."},
		{item: "gold", count: 51, says: "You have only 50 gold."},
		{item: "gold", count: -1, says: "at least one"},
		{item: "potion", count: 100, says: "more than 99"},
		{item: "elixir", count: 1, says: "nothing of that name"},
		{item: "bone key", count: 1, says: "cannot be given"},
		{item: "amulet", count: 1, says: "cannot be given"},
		{item: "relic", count: 1, says: "no longer knows your relic"},
	} {
		s := wired(t, "", "@", keyRules)
		me := &s.me.character
		me.Gold, me.Items, me.Weapon = 50, bag, "iron_weapon"
		s.sendGift(c.item, c.count)
		s.hears(c.says)
		if c.sent.Count > 0 {
			if want := []Parcel{{ParcelID{1, 1}, 2, "ann", "bob", c.sent, false}}; !reflect.DeepEqual(me.Mail.Outbox, want) {
				t.Errorf("%s: the outbox has %+v", c.item, me.Mail.Outbox)
			}
			s.putGoods(s.me, c.sent)
		}
		if me.Gold != 50 || !slices.Equal(me.Items, bag) || me.Weapon != "iron_weapon" {
			t.Errorf("%s: with what was sent put back, she has %d gold and %v, and holds %q", c.item, me.Gold, me.Items, me.Weapon)
		}
	}
}

func TestGivingStopsWhileNothingIsStored(t *testing.T) {
	s := wired(t, "", "@")
	s.me.character.Gold = 100
	for range maxOutbox + 1 {
		s.sendGift("gold", 1)
	}
	s.hears("still being saved")
	s.Deliver(s.me, Delivery{Stored: 1}, s.now)
	s.sendGift("gold", 1)
	if s.sendGift("gold", 1); s.me.character.Gold != 100-maxOutbox-1 {
		t.Errorf("she has %d gold", s.me.character.Gold)
	}
}

func TestAParcelIsTakenOnceAndOnlyWhole(t *testing.T) {
	s := wired(t, "", "@")
	me := &s.me.character
	d := Delivery{Parcels: []Parcel{
		{ParcelID: ParcelID{2, 1}, From: "bob", Goods: Goods{Item: "potion", Count: 60}},
		{ParcelID: ParcelID{2, 2}, From: "bob", Goods: Goods{Item: "potion", Count: 40}},
		{ParcelID: ParcelID{2, 3}, From: "bob", Goods: Goods{Item: "relic", Count: 1}},
		{ParcelID: ParcelID{1, 1}, To: "cat", Goods: Goods{Item: "iron_weapon", Count: 1}, Returned: true},
	}}
	s.Deliver(s.me, d, s.now)
	s.hears("bob has sent you Potion x60.", "x40. It waits until you have room.", "no longer knows your relic", "Your gift to cat has come back: Iron Sword.")
	d.Known = []ParcelID{{2, 2}}
	if s.Deliver(s.me, d, s.now); s.heard() != "" || me.Weapon != "iron_weapon" {
		t.Errorf("she is told again, or holds %q", me.Weapon)
	}
	me.adjust("potion", -1)
	s.Deliver(s.me, Delivery{Parcels: d.Parcels[1:2]}, s.now)
	if !slices.Equal(me.Items, []Stack{{"potion", 99}, {"relic", 1}, {"iron_weapon", 1}}) || !slices.Equal(me.Mail.Receipts, d.Known) {
		t.Errorf("she has %v, and the receipts %v", me.Items, me.Mail.Receipts)
	}
}

func TestTheFallenNeitherGiveNorTake(t *testing.T) {
	for _, downed := range []bool{false, true} {
		s := wired(t, "", "@...")
		friend := s.friendAt(3, 0)
		if downed {
			s.me.Party, friend.Party = 7, 7
		}
		s.me.character.Items, s.me.HP, s.me.State = []Stack{{"potion", 1}}, 0, rules.Dead
		s.fell(s.me, &friend.Object)
		s.sendGift("potion", 1)
		s.hears("until you are on your feet")
		s.Deliver(s.me, Delivery{Parcels: []Parcel{{Goods: Goods{Item: "potion", Count: 5}}}}, s.now)
		if n := s.me.character.count("potion"); n != 1 || s.me.Downed() != downed {
			t.Errorf("she has %d potions; downed is %v, and should be %v", n, s.me.Downed(), downed)
		}
	}
}
