package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/cango/cango/server/internal/store"
)

// seasonedLevel is where a character is worth a warning before it is shared with another key.
const seasonedLevel = 3

const errGuest = userError("Guests have no account. To keep your progress, run ssh-keygen once and connect again.")

func (a *avatar) link(rest string) error {
	s := a.session
	if s.peer.Key == "" {
		return errGuest
	}
	if code, confirmation := firstWord(rest); code != "" {
		return a.redeem(code, confirmation == "confirm")
	}
	code, err := s.hub.Store.NewLinkCode(s.ctx, s.peer.Key)
	if err == nil {
		s.inform(fmt.Sprintf("Within %d minutes, play with your other key and type: /link %s", int(store.LinkLife.Minutes()), code))
		s.inform("Whoever types it gets your characters, so tell nobody.")
	}
	return err
}

func (a *avatar) redeem(code string, confirmed bool) error {
	s := a.session
	mine, err := s.hub.Store.Characters(s.ctx, s.peer.Key)
	if err != nil {
		return err
	}
	seasoned := func(r store.Record) bool { return s.hub.Rooms.Atlas().Rules.Level(r.XP) >= seasonedLevel }
	if !confirmed && slices.ContainsFunc(mine, seasoned) {
		return userError("Whoever made that code will get your characters too. If it was you, type it again with the word confirm after it.")
	}
	if !s.hub.guesses.Has(s.peer.Addr) {
		return userError("Too many wrong codes. Try again in a few minutes.")
	}
	if err = s.hub.Store.Link(s.ctx, s.peer.Key, code); errors.Is(err, store.ErrBadCode) {
		s.hub.guesses.Take(s.peer.Addr)
		return userError("That code is wrong, used or too old. Type /link with your other key for a new one.")
	} else if err == nil {
		s.log.Info("key linked", "key", s.peer.Key)
		s.inform("Linked. Leave and come back to choose from all your characters.")
	}
	return err
}

func (a *avatar) keys(string) error {
	s := a.session
	if s.peer.Key == "" {
		return errGuest
	}
	keys, err := s.hub.Store.Keys(s.ctx, s.peer.Key)
	for i, key := range keys {
		if key == s.peer.Key {
			key += " (this one)"
		}
		s.inform(fmt.Sprintf("%d. %s", i+1, key))
	}
	return err
}

func (a *avatar) unlink(which string) error {
	s := a.session
	keys, err := s.hub.Store.Keys(s.ctx, s.peer.Key)
	if err != nil {
		return err
	}
	if n, err := strconv.Atoi(which); err == nil && n >= 1 && n <= len(keys) {
		which = keys[n-1]
	}
	switch {
	case !slices.Contains(keys, which):
		return userError("Give the number of a key, as /keys lists them.")
	case which == s.peer.Key:
		return userError("You cannot remove the key that you are using.")
	}
	if err := s.hub.Store.RemoveKey(s.ctx, s.peer.Key, which); err != nil {
		return err
	}
	s.hub.Announce(Order{Eject: &Eject{Key: which, Reason: "This key was removed from the account."}})
	s.log.Info("key removed", "key", which)
	s.inform("Removed " + which + ".")
	return nil
}
