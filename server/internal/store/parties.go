package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
)

// PartySize is the most members that a party has.
const PartySize = 4

// ErrPartyFull is returned for a party that has no place left.
var ErrPartyFull = errors.New("the party is full")

// Party is some characters who play together. Its ID is 0 for none.
type Party struct {
	ID      int64
	Members []Member
}

// Member is a character in a party. A guest's ID is negative.
type Member struct {
	ID    int64
	Name  string
	Place int
}

// partyOf selects the party of the character $1.
const partyOf = `(SELECT party_id FROM party_members WHERE character_id = $1)`

// Party returns a character's, with its members in order of place.
func (s *Store) Party(ctx context.Context, character int64) (p Party, err error) {
	p.Members, err = query(ctx, s, func(row scanner) (m Member, err error) {
		err = row.Scan(&p.ID, &m.ID, &m.Name, &m.Place)
		return m, err
	}, `SELECT party_id, character_id, name, place FROM party_members WHERE party_id = `+partyOf+` ORDER BY place`, character)
	if len(p.Members) < 2 {
		return Party{}, err
	}
	return p, err
}

// JoinParty takes a character out of its party, and puts it in the host's, which it founds if need be.
func (s *Store) JoinParty(ctx context.Context, host, joiner Member) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := leaveParty(ctx, tx, joiner.ID); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO party_members (character_id, party_id, place, name) VALUES ($1, $2, 0, $3)
			ON CONFLICT (character_id) DO NOTHING`, host.ID, newID(), host.Name); err != nil {
			return err
		}
		for place := range PartySize {
			seated, err := changed(tx.ExecContext(ctx, `INSERT INTO party_members (character_id, party_id, place, name)
				SELECT $2, party_id, $3, $4 FROM party_members WHERE character_id = $1 ON CONFLICT DO NOTHING`, host.ID, joiner.ID, place, joiner.Name))
			if seated || err != nil {
				return err
			}
		}
		return ErrPartyFull
	})
}

// LeaveParty takes a character out of its party, if it has one.
func (s *Store) LeaveParty(ctx context.Context, character int64) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error { return leaveParty(ctx, tx, character) })
}

// leaveParty ends a party that would be left with one member, so that its private rooms are not that one's for ever.
func leaveParty(ctx context.Context, tx *sql.Tx, character int64) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM party_members WHERE character_id = $1
		OR party_id = `+partyOf+` AND (SELECT count(*) FROM party_members WHERE party_id = `+partyOf+`) <= 2`, character)
	return err
}

// Names returns those of the members.
func (p Party) Names() (names []string) {
	for _, m := range p.Members {
		names = append(names, m.Name)
	}
	return names
}

// Has reports whether a character is a member.
func (p Party) Has(character int64) bool {
	return slices.ContainsFunc(p.Members, func(m Member) bool { return m.ID == character })
}
