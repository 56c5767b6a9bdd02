package social

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/cango/cango/server/internal/store"
)

// seasonedLevel is where a character is worth a warning before it is shared with another key.
const seasonedLevel = 3

func (p *Player) link(rest string) error {
	if code, confirmation := firstWord(rest); code != "" {
		return p.redeem(code, confirmation == "confirm")
	}
	code, err := p.community.Store.NewLinkCode(p.ctx, p.key)
	if err == nil {
		p.Inform(fmt.Sprintf("Within %d minutes, play with your other key and type: /link %s", int(store.LinkLife.Minutes()), code))
		p.Inform("Whoever types it gets your characters, so tell nobody.")
	}
	return err
}

func (p *Player) redeem(code string, confirmed bool) error {
	mine, err := p.community.Store.Characters(p.ctx, p.key)
	if err != nil {
		return err
	}
	seasoned := func(r store.Record) bool { return p.community.Atlas().Rules.Level(r.XP) >= seasonedLevel }
	if !confirmed && slices.ContainsFunc(mine, seasoned) {
		return UserError("Whoever made that code will get your characters too. If it was you, type it again with the word confirm after it.")
	}
	if !p.community.Guesses.Has(p.addr) {
		return UserError("Too many wrong codes. Try again in a few minutes.")
	}
	if err = p.community.Store.Link(p.ctx, p.key, code); errors.Is(err, store.ErrBadCode) {
		p.community.Guesses.Take(p.addr)
		return UserError("That code is wrong, used or too old. Type /link with your other key for a new one.")
	} else if err == nil {
		p.log.Info("key linked", "key", p.key)
		p.community.World.Review() // since a mute, a role or an /ignore on either account is now on both
		p.Inform("Linked. Leave and come back to choose from all your characters.")
	}
	return err
}

func (p *Player) keys(string) error {
	keys, err := p.community.Store.Keys(p.ctx, p.key)
	for i, key := range keys {
		if key == p.key {
			key += " (this one)"
		}
		p.Inform(fmt.Sprintf("%d. %s", i+1, key))
	}
	return err
}

func (p *Player) unlink(which string) error {
	keys, err := p.community.Store.Keys(p.ctx, p.key)
	if err != nil {
		return err
	}
	if n, err := strconv.Atoi(which); err == nil && n >= 1 && n <= len(keys) {
		which = keys[n-1]
	}
	switch {
	case !slices.Contains(keys, which):
		return UserError("Give the number of a key, as /keys lists them.")
	case which == p.key:
		return UserError("You cannot remove the key that you are using.")
	}
	if err := p.community.Store.RemoveKey(p.ctx, p.key, which); errors.Is(err, store.ErrUnderRuling) {
		return UserError("No key can be removed while your account is muted. If one was stolen, tell the host.")
	} else if err != nil {
		return err
	}
	p.community.World.EjectKey(which, "This key was removed from the account.")
	p.log.Info("key removed", "key", which)
	p.Inform("Removed " + which + ".")
	return nil
}
