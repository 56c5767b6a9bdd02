package world

import (
	"slices"

	"github.com/cango/cango/internal/rules"
)

// maxOutbox bounds a snapshot while saves fail. It is more than a burst of chat can fill.
const maxOutbox = 20

// Gift is a /give whose receiver has been found.
type Gift struct {
	Receiver int64
	To       string
	// Item is as the player typed it.
	Item  string
	Count int
}

// SendGift moves goods from p's bag to its outbox.
func (r *Room) SendGift(p *Player, gift Gift, now rules.Millis) {
	r.now = now
	mail := &p.character.Mail
	var goods Goods
	var obstacle string
	switch {
	case p.State == rules.Dead:
		obstacle = "You cannot give anything until you are on your feet."
	case p.run != nil:
		obstacle = "What is found in the Depths stays there, and your own things are upstairs."
	case len(mail.Outbox) >= maxOutbox:
		obstacle = "Your last gifts are still being saved. Please try again shortly."
	default:
		goods, obstacle = r.takeGoods(p, gift.Item, gift.Count)
	}
	if obstacle != "" {
		r.reply(p, obstacle)
		return
	}
	mail.Sent++
	mail.Outbox = append(slices.Clip(mail.Outbox), Parcel{
		ParcelID: ParcelID{p.character.ID, mail.Sent}, Receiver: gift.Receiver, From: p.Name, To: gift.To, Goods: goods,
	})
	r.reply(p, "You send "+r.describeGoods(p, goods)+" to "+gift.To+".")
	r.settle()
}

// Deliver hands p the parcels that it has yet to take and has room for. One who is
// dead, downed or on a run takes none. Deliveries must come in the order in which they were read.
func (r *Room) Deliver(p *Player, d Delivery, now rules.Millis) {
	r.now = now
	r.pruneMail(p, d)
	c := &p.character
	for _, parcel := range d.Parcels {
		news := parcel.From + " has sent you " + r.describeGoods(p, parcel.Goods) + "."
		if parcel.Returned {
			news = "Your gift to " + parcel.To + " has come back: " + r.describeGoods(p, parcel.Goods) + "."
		}
		switch fits := c.HasRoomFor(parcel.Goods, r.Rules); {
		case slices.Contains(c.Mail.Receipts, parcel.ParcelID):
		case p.run != nil && !slices.Contains(d.Known, parcel.ParcelID):
			r.reply(p, news+" It waits upstairs.")
		case p.run != nil:
		case fits && p.State != rules.Dead:
			r.reply(p, news)
			r.putGoods(p, parcel.Goods)
			c.Mail.Receipts = append(slices.Clip(c.Mail.Receipts), parcel.ParcelID)
		case !fits && !slices.Contains(d.Known, parcel.ParcelID):
			r.reply(p, news+" It waits until you have room.")
		}
	}
	r.settle()
}

// pruneMail forgets what the store has dealt with.
func (r *Room) pruneMail(p *Player, d Delivery) {
	mail := &p.character.Mail
	before := len(mail.Outbox) + len(mail.Receipts)
	mail.Outbox = slices.DeleteFunc(slices.Clone(mail.Outbox), func(sent Parcel) bool { return sent.Number <= d.Stored })
	mail.Receipts = slices.DeleteFunc(slices.Clone(mail.Receipts), func(id ParcelID) bool {
		return !slices.ContainsFunc(d.Parcels, func(waiting Parcel) bool { return waiting.ParcelID == id })
	})
	if len(mail.Outbox)+len(mail.Receipts) < before {
		r.earn(p)
	}
}
