package store

import (
	"fmt"
	"net/netip"
	"testing"
)

// fillers make n accounts with a character each. Half are in parties of four, a tenth have tried the day's run, and a hundredth are muted.
var fillers = []string{
	`INSERT INTO accounts (id, created_at) SELECT i, 0 FROM n`,
	`INSERT INTO account_keys (fingerprint, account_id, added_at) SELECT 'key' || i, i, 0 FROM n`,
	`INSERT INTO characters (id, account_id, name, name_key, look, class, played_at, xp) SELECT i, i, 'p' || i, 'p' || i, 'p' || i, 'mage', 0, i * 7919 % 50000 FROM n`,
	`INSERT INTO party_members (character_id, party_id, place, name) SELECT i, 1 + i / 8, i % 8, 'p' || i FROM n WHERE i % 8 < 4`,
	`INSERT INTO daily_tries SELECT 1, i, i, 'p' || i, 'mage', '', i % 23, i FROM n WHERE i % 10 = 0`,
	`INSERT INTO rulings (kind, subject_kind, subject, label, reason, until) SELECT 'mute', 'account', 'account:' || i, '', '', 0 FROM n WHERE i % 100 = 0`,
}

// BenchmarkAVisit is what one visit reads: the title, entering, a party, and both boards.
func BenchmarkAVisit(b *testing.B) {
	for _, accounts := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(accounts), func(b *testing.B) {
			ctx := b.Context()
			s := get(OpenSQLite(ctx, b.TempDir(), quiet))
			for _, filler := range fillers {
				get(s.db.ExecContext(ctx, `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) `+filler, accounts))
			}
			for i := 0; b.Loop(); i++ {
				id := 1 + i*7919%accounts
				key := fmt.Sprint("key", id)
				get(s.Standing(ctx, key, netip.MustParseAddr("192.0.2.1")))
				get(s.Characters(ctx, key))
				get(s.Account(ctx, key))
				get(s.Options(ctx, key))
				get(s.Ignored(ctx, key))
				get(s.Party(ctx, int64(id)))
				get(s.Delivery(ctx, int64(id)))
				get(s.Leader(ctx, 1))
				get(s.Board(ctx, 1, false, 10))
				get(s.Top(ctx, 10))
				if err := s.CheckName(ctx, "newcomer"); err != nil {
					b.Fatal(err)
				}
			}
			if err := s.Close(); err != nil {
				b.Fatal(err)
			}
		})
	}
}
