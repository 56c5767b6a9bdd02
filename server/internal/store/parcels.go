package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/world"
)

// How many parcels may wait: for one character, from one account, and from one
// account for one character. The last keeps a pest from using up the first.
const (
	MaxParcelsFor     = 100
	MaxParcelsFrom    = 100
	MaxParcelsBetween = 10
)

// Why a gift cannot be addressed.
var (
	ErrNoReceiver     = errors.New("no character has that name")
	ErrOwnGift        = errors.New("the receiver is the sender")
	ErrIgnored        = errors.New("the receiver ignores the sender")
	ErrTooManyFor     = errors.New("too many parcels wait for the receiver")
	ErrTooManyFrom    = errors.New("too many parcels wait from the sender")
	ErrTooManyBetween = errors.New("too many parcels wait from the sender for the receiver")
)

// returned is true of a parcel p that is for its sender again. Nothing is written to
// bring that about, so it holds too for one that was stored as its receiver was deleted.
const returned = `NOT EXISTS (SELECT 1 FROM characters WHERE id = p.receiver_id)`

// Address returns a gift, as yet of nothing, from a character to the one with a name.
func (s *Store) Address(ctx context.Context, sender int64, name string) (gift world.Gift, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var account int64
	var ignored bool
	err = s.reader.QueryRowContext(ctx, `SELECT r.id, r.name, s.account_id,
		EXISTS (SELECT 1 FROM ignores WHERE account_id = r.account_id AND account_id <> s.account_id AND (name_key = s.name_key
			OR mark = 'account:' || s.account_id OR mark IN (SELECT 'key:' || fingerprint FROM account_keys WHERE account_id = s.account_id)))
		FROM characters AS s, characters AS r WHERE s.id = $1 AND r.name_key = $2`, sender, names.Key(name)).Scan(&gift.Receiver, &gift.To, &account, &ignored)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return gift, ErrNoReceiver
	case err != nil:
		return gift, err
	case gift.Receiver == sender:
		return gift, ErrOwnGift
	case ignored:
		return gift, ErrIgnored
	}
	excess, err := checkBounds(ctx, s.reader, account, gift.Receiver)
	if err != nil {
		return gift, err
	}
	return gift, excess
}

// checkBounds returns the bound that one more parcel would exceed, if any.
func checkBounds(ctx context.Context, db querier, account, receiver int64) (excess, err error) {
	var between, to, from int
	err = db.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM parcels WHERE sender_account = $1 AND receiver_id = $2),
		(SELECT count(*) FROM parcels WHERE receiver_id = $2), (SELECT count(*) FROM parcels WHERE sender_account = $1)`,
		account, receiver).Scan(&between, &to, &from)
	switch {
	case between >= MaxParcelsBetween:
		excess = ErrTooManyBetween
	case to >= MaxParcelsFor:
		excess = ErrTooManyFor
	case from >= MaxParcelsFrom:
		excess = ErrTooManyFrom
	}
	return excess, err
}

// Delivery returns all that waits for a character.
func (s *Store) Delivery(ctx context.Context, character int64) (d world.Delivery, err error) {
	stored, err := query(ctx, s, scanNumber, `SELECT parcels_sent FROM characters WHERE id = $1`, character)
	if len(stored) == 0 || err != nil {
		return d, err
	}
	d.Stored = stored[0]
	d.Parcels, err = query(ctx, s, scanParcel, `SELECT sender_id, number, sender_name, receiver_id, receiver_name, goods, receiver_id <> $1
		FROM parcels AS p WHERE receiver_id = $1 OR sender_id = $1 AND `+returned+` ORDER BY sender_id, number`, character)
	return d, err
}

func scanParcel(row scanner) (p world.Parcel, err error) {
	var goods string
	if err := row.Scan(&p.Sender, &p.Number, &p.From, &p.Receiver, &p.To, &goods, &p.Returned); err != nil {
		return p, err
	}
	if err := json.Unmarshal([]byte(goods), &p.Goods); err != nil {
		return p, fmt.Errorf("a parcel from %s to %s is damaged: %w", p.From, p.To, err)
	}
	return p, nil
}

// abandonParcels follows the deletion of a character. It deletes the parcels that are
// now for nobody, and returns word of those that go back to their senders.
func abandonParcels(ctx context.Context, tx *sql.Tx, character int64) ([]Notice, error) {
	if _, err := tx.ExecContext(ctx, `DELETE FROM parcels AS p WHERE (sender_id = $1 OR receiver_id = $1) AND `+returned+`
		AND NOT EXISTS (SELECT 1 FROM characters WHERE id = p.sender_id)`, character); err != nil {
		return nil, err
	}
	return collect(ctx, tx, scanNotice, `SELECT sender_name, sender_id, number FROM parcels WHERE receiver_id = $1 ORDER BY sender_id, number`, character)
}
