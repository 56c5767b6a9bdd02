package social

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
)

func (p *Player) give(rest string) (err error) {
	words, count := strings.Fields(rest), 1
	for _, i := range [...]int{len(words) - 1, 1} { // the count comes after the item, or else before it
		if len(words) < 3 || !strings.ContainsAny(words[i][:1], "+-.0123456789") {
			continue
		}
		if count, err = strconv.Atoi(words[i]); err != nil || count < 1 {
			return UserError("The count must be a whole number, from 1 to as many as you have.")
		}
		words = slices.Delete(words, i, i+1)
		break
	}
	if len(words) < 2 {
		return errUsage
	}
	if p.muted() { // counts can spell, and the receiver would see the name
		return nil
	}
	gift, err := p.community.Store.Address(p.ctx, p.Presence().ID, words[0])
	if err != nil {
		return p.explainAddress(err, words[0], gift.To)
	}
	if err := p.take(gifts, ""); err != nil {
		return err
	}
	gift.Item, gift.Count = strings.Join(words[1:], " "), count
	p.conn.Order(room.Order{Gift: &gift})
	return nil
}

// explainAddress puts the store's refusal of a typed name into words. to is the character's own, if there is one.
func (p *Player) explainAddress(err error, typed, to string) error {
	switch {
	case errors.Is(err, store.ErrNoReceiver):
		if other, online := p.community.Seek(typed); online && other.ID < 0 {
			return UserError(other.Name + " is a guest and is not saved, so a gift would be lost.")
		}
		return UserError("There is no character of that name.")
	case errors.Is(err, store.ErrOwnGift):
		return UserError("You cannot give to yourself.")
	case errors.Is(err, store.ErrIgnored):
		return UserError(to + " takes no gifts from you.")
	case errors.Is(err, store.ErrTooManyBetween):
		return UserError(fmt.Sprintf("%s has yet to take %d gifts of yours, and no more can wait.", to, store.MaxParcelsBetween))
	case errors.Is(err, store.ErrTooManyFor):
		return UserError(fmt.Sprintf("%s has yet to take %d gifts, and no more can wait.", to, store.MaxParcelsFor))
	case errors.Is(err, store.ErrTooManyFrom):
		return UserError(fmt.Sprintf("%d gifts of yours have yet to be taken, and no more can wait.", store.MaxParcelsFrom))
	}
	return err
}
