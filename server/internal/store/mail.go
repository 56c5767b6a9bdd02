package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/cango/cango/server/internal/world"
)

// This file has the saves that send or take parcels.

// newMail returns the part of h's mail that the database is not known to have. The caller holds mu.
func (h *holding) newMail() (m world.Mail) {
	for _, p := range h.record.Mail.Outbox {
		if p.Number > h.stored.Mail.Sent {
			m.Outbox = append(m.Outbox, p)
		}
	}
	for _, id := range h.record.Mail.Receipts {
		if !slices.Contains(h.stored.Mail.Receipts, id) {
			m.Receipts = append(m.Receipts, id)
		}
	}
	return m
}

// hasMail reports whether other rows than the character's must be written with it.
func (v save) hasMail() bool { return len(v.mail.Outbox)+len(v.mail.Receipts) > 0 || v.tried }

// writeWithMail stores some saves, and the mail of those that were not kept out, all or none.
func (s *Store) writeWithMail(ctx context.Context, batch []save) (written []int64, err error) {
	err = s.transactOn(ctx, s.background, func(tx *sql.Tx) error {
		written, err = s.writeRows(ctx, tx, batch)
		for _, one := range batch {
			if err == nil && slices.Contains(written, one.ID) {
				err = writeMail(ctx, tx, one)
			}
		}
		return err
	})
	return written, err
}

func writeMail(ctx context.Context, tx *sql.Tx, one save) error {
	for _, id := range one.mail.Receipts {
		if _, err := tx.ExecContext(ctx, `DELETE FROM parcels WHERE sender_id = $1 AND number = $2`, id.Sender, id.Number); err != nil {
			return err
		}
	}
	for _, p := range one.mail.Outbox {
		if err := insertParcel(ctx, tx, one.Account, p); err != nil {
			return err
		}
	}
	if one.tried {
		return writeTry(ctx, tx, one.Record)
	}
	return nil
}

// insertParcel stores a parcel unless it has been before, when it may have been taken since.
func insertParcel(ctx context.Context, tx *sql.Tx, account int64, p world.Parcel) error {
	first, err := changed(tx.ExecContext(ctx, `UPDATE characters SET parcels_sent = $2 WHERE id = $1 AND parcels_sent < $2`, p.Sender, p.Number))
	if !first || err != nil {
		return err
	}
	// Address could not count the parcels that had yet to be stored.
	if excess, err := checkBounds(ctx, tx, account, p.Receiver); err != nil {
		return err
	} else if excess != nil {
		p.Receiver = 0 // which returns it
	}
	goods, err := json.Marshal(p.Goods)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO parcels (sender_id, number, sender_account, sender_name, receiver_id, receiver_name, goods)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`, p.Sender, p.Number, account, p.From, p.Receiver, p.To, string(goods))
	return err
}

// flushGifts stores the parcels that a character has sent, if any wait in memory.
func (s *Store) flushGifts(character int64) error {
	s.mu.Lock()
	h := s.holdings[character]
	waiting := h != nil && len(h.newMail().Outbox) > 0
	s.mu.Unlock()
	if !waiting {
		return nil
	}
	return s.flushWithin(callTimeout)
}
