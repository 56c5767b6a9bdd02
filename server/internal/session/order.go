package session

import (
	"errors"

	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

// Order is something for every server of a world to do.
type Order struct {
	Post  *social.Post `json:",omitempty"`
	Word  *social.Word `json:",omitempty"`
	Eject *Eject       `json:",omitempty"`
	// Parcels is for the characters that it names, wherever they are.
	Parcels []store.Notice `json:",omitempty"`
	// Review has the rulings and the account of every connection looked up again.
	Review bool `json:",omitempty"`
}

// Waits reports whether carrying it out waits for the database.
func (o Order) Waits() bool { return o.Review || o.Word != nil && o.Word.Changed }

// Eject ends the connections of a character, or of a key.
type Eject struct{ Name, Key, Reason string }

// Obey carries out an order on this server.
func (h *Hub) Obey(o Order) {
	if o.Post != nil {
		h.Community.Deliver(*o.Post)
	}
	if o.Word != nil {
		h.Community.Hear(*o.Word)
	}
	if o.Parcels != nil {
		h.Travel.HearNotices(o.Parcels)
	}
	if o.Eject == nil && !o.Review {
		return
	}
	for _, s := range h.allSessions() {
		if e := o.Eject; e != nil {
			if e.Key != "" && e.Key == s.peer.Key || e.Name != "" && e.Name == s.player.Presence().Name {
				s.end(Farewell{Reason: e.Reason, AtOnce: true})
			}
		} else if s.admitted.Load() {
			s.player.DoubtParty()
			s.player.ReviewRole()
			_ = s.player.LoadAccount() // or else what it has will do
			err := s.review()
			if err == errNeedsPassword {
				err = Farewell{Reason: "Your key is no longer allowed on this server.", AtOnce: true}
			}
			// A store that cannot be reached is no reason to throw anyone out.
			if farewell, _ := errors.AsType[Farewell](err); err != nil && !farewell.Retry {
				s.end(err)
			}
		}
	}
}

// announce has an order carried out throughout the world.
func (h *Hub) announce(o Order) {
	if h.Peers != nil {
		h.Peers.Tell(o)
	}
	h.Obey(o)
}

// Post implements social.World.
func (h *Hub) Post(p social.Post) { h.announce(Order{Post: &p}) }

// Tell implements social.World.
func (h *Hub) Tell(w social.Word) { h.announce(Order{Word: &w}) }

// EjectKey implements social.World.
func (h *Hub) EjectKey(key, reason string) {
	h.announce(Order{Eject: &Eject{Key: key, Reason: reason}})
}

// EjectName implements social.World.
func (h *Hub) EjectName(name, reason string) {
	h.announce(Order{Eject: &Eject{Name: name, Reason: reason}})
}

// Review implements social.World.
func (h *Hub) Review() { h.announce(Order{Review: true}) }
