package session

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/store"
)

// A suggested name counts up for tidyAttempts, and then takes random numbers until maxAttempts.
const tidyAttempts, maxAttempts = 9, 40

// suggest returns a name that a new character could have, as near as may be to the client's wish.
func (s *session) suggest() (name string, err error) {
	wish := s.wish
	for _, plainer := range []string{"", "player", "p"} {
		if s.hub.Words.Check(names.Suggest(wish, 1)) != nil {
			wish = plainer
		}
	}
	for attempt := 1; attempt <= maxAttempts; attempt++ {
		number := attempt
		if attempt > tidyAttempts {
			number += rand.IntN(100 * attempt)
		}
		name = names.Suggest(wish, number)
		if s.hub.Words.Check(name) != nil || s.hub.Travel.holdsAlike(name) {
			continue
		}
		if err := s.hub.Store.CheckName(s.ctx, name); !errors.Is(err, store.ErrNameTaken) {
			return name, err
		}
	}
	return name, nil // which entering will refuse, with the reason
}

// adviseOnName returns words for one who may have come with the wrong key, or "". mine are the peer's
// characters. One who has any, not counting an "ann2" that was made for want of "ann", needs no advice.
func (s *session) adviseOnName(mine []store.Record) (string, error) {
	wish, err := names.Clean(s.wish)
	settled := func(r store.Record) bool {
		number, begins := strings.CutPrefix(names.Key(r.Name), names.Key(wish))
		return !begins || number == "" || strings.Trim(number, "0123456789") != ""
	}
	if err != nil || slices.ContainsFunc(mine, settled) {
		return "", nil
	}
	other, found, err := s.hub.Store.Find(s.ctx, wish)
	switch {
	case !found:
		return "", err
	case s.peer.Native:
		return other.Name + " belongs to another key. If it is yours, type /link where you play as " + other.Name + ", and then /link CODE here.", nil
	}
	return other.Name + " belongs to another key. If it is yours, add this to your ssh command: -o IdentitiesOnly=yes -i ~/.ssh/THAT_KEY", nil
}

// holdsAlike reports whether anyone is in the game through this server, guests included, whose name could pass for this one.
func (t *Travel) holdsAlike(name string) (held bool) {
	t.do(func() { held = t.hasAlike(name, func(j *journey) bool { return j.held }) })
	return held
}

func (t *Travel) hasAlike(name string, counts func(*journey) bool) bool {
	key, look := names.Key(name), names.Look(name)
	for _, j := range t.journeys {
		if counts(j) && (j.nameKey == key || j.look == look && names.Alike(name, j.visit.login.Name)) {
			return true
		}
	}
	return false
}
