package store

import (
	"context"
	"net/netip"
	"strconv"
	"strings"
	"time"
)

// The kinds of ruling.
const (
	Ban   = "ban"
	Mute  = "mute"
	Allow = "allow"
)

// Ruling is an admin's decision about an account, a key, a range of addresses or the guests at one.
type Ruling struct {
	Kind    string
	Subject Subject
	// Label is what the admin called the subject.
	Label, Reason string
	// Author is the moderator who made it, or "" for the host.
	Author string
	// ByAdmin is set if its author was an admin.
	ByAdmin bool
	// Until is zero for a ruling that has no end.
	Until time.Time
}

// Lasts says for how long, in a player's words.
func (r Ruling) Lasts() string {
	const halfYear = 183 * 24 * time.Hour // beyond which a day alone could be taken for one that is past
	switch {
	case r.Until.IsZero():
		return "for ever"
	case time.Until(r.Until) > halfYear:
		return r.Until.UTC().Format("until Jan 2 2006 15:04 UTC")
	}
	return r.Until.UTC().Format("until Jan 2 15:04 UTC")
}

// Tell returns a sentence for the player that begins with what.
func (r Ruling) Tell(what string) string {
	if !r.Until.IsZero() {
		what += " " + r.Lasts()
	}
	if r.Reason == "" {
		return what + "."
	}
	return what + ": " + r.Reason
}

// Subject is whom a ruling is about. Its kind is kept, because a key may be any text.
type Subject struct {
	kind string
	Name string
}

// AccountSubject returns the subject that stands for an account.
func AccountSubject(id int64) Subject {
	return Subject{"account", "account:" + strconv.FormatInt(id, 10)}
}

// KeySubject returns the subject that stands for one key.
func KeySubject(key string) Subject { return Subject{"key", key} }

// RangeSubject returns the subject that stands for some addresses.
func RangeSubject(prefix netip.Prefix) Subject { return Subject{"range", prefix.String()} }

// GuestsSubject returns the subject that stands for the guests at an address, and for accounts there that are newer than the ruling.
func GuestsSubject(origin netip.Prefix) Subject { return Subject{"guests", GuestMark(origin)} }

// IsGuests reports whether GuestsSubject made s.
func (s Subject) IsGuests() bool { return s.kind == "guests" }

// Range returns the addresses that a subject stands for. It is not valid for an account or a key.
func (s Subject) Range() (prefix netip.Prefix) {
	if s.kind == "range" || s.IsGuests() {
		prefix, _ = netip.ParsePrefix(strings.TrimPrefix(s.Name, "guest:"))
	}
	return prefix
}

const selectRulings = `SELECT kind, subject_kind, subject, label, reason, author, by_admin = 1, until FROM rulings WHERE (until = 0 OR until > $1) `

func scanRuling(row scanner) (r Ruling, err error) {
	var until int64
	if err = row.Scan(&r.Kind, &r.Subject.kind, &r.Subject.Name, &r.Label, &r.Reason, &r.Author, &r.ByAdmin, &until); until != 0 {
		r.Until = time.UnixMilli(until)
	}
	return r, err
}

// Rule makes a ruling, in place of any of its kind on the same subject. It is as old as the one that it replaces.
func (s *Store) Rule(ctx context.Context, r Ruling) error {
	var until, byAdmin int64
	if r.ByAdmin {
		byAdmin = 1
	}
	if !r.Until.IsZero() {
		until = r.Until.UnixMilli()
	}
	return s.exec(ctx, `INSERT INTO rulings (kind, subject_kind, subject, label, reason, until, author, by_admin, made_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (kind, subject) DO UPDATE SET subject_kind = excluded.subject_kind, label = excluded.label, reason = excluded.reason,
		until = excluded.until, author = excluded.author, by_admin = excluded.by_admin,
		made_at = CASE WHEN rulings.until = 0 OR rulings.until > excluded.made_at THEN rulings.made_at ELSE excluded.made_at END`,
		r.Kind, r.Subject.kind, r.Subject.Name, r.Label, r.Reason, until, r.Author, byAdmin, now())
}

// Lift ends the ruling of a kind on a subject.
func (s *Store) Lift(ctx context.Context, kind string, subject Subject) error {
	return s.exec(ctx, `DELETE FROM rulings WHERE kind = $1 AND subject = $2`, kind, subject.Name)
}

// Rulings returns all that are in force.
func (s *Store) Rulings(ctx context.Context) ([]Ruling, error) {
	return query(ctx, s, scanRuling, selectRulings+`ORDER BY kind, label`, now())
}

// Standing returns, by kind, the rulings in force on a key, its account or an address.
// Of two of a kind, it is the longer. One on guests, or made in the game on an address, spares the staff.
func (s *Store) Standing(ctx context.Context, key string, ip netip.Addr) (map[string]Ruling, error) {
	all, err := query(ctx, s, scanRuling, selectRulings+`AND (subject_kind = 'range' OR subject_kind = 'key' AND subject = $2
		OR subject_kind = 'guests' AND NOT EXISTS (SELECT 1 FROM account_keys JOIN accounts ON id = account_id
			WHERE fingerprint = $2 AND (created_at <= rulings.made_at OR role & $3 <> 0))
		OR subject_kind = 'account' AND subject = (SELECT 'account:' || account_id FROM account_keys WHERE fingerprint = $2))
		AND (author = '' OR NOT EXISTS (SELECT 1 FROM account_keys JOIN accounts ON id = account_id
			WHERE fingerprint = $2 AND subject_kind = 'range' AND role & $3 <> 0))
		ORDER BY until = 0, until`, now(), key, int64(Moderator))
	standing := map[string]Ruling{}
	for _, r := range all {
		if r.Subject.kind != "range" && !r.Subject.IsGuests() || r.Subject.Range().Contains(ip) {
			standing[r.Kind] = r
		}
	}
	return standing, err
}
