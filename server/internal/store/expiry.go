package store

import (
	"context"
	"time"
)

// expiries each remove what is older than its life, given the time at which that began.
var expiries = []struct {
	life      time.Duration
	statement string
}{
	{ReportLife, `DELETE FROM reports WHERE made_at <= $1`},
	{draftLife, `DELETE FROM drafts WHERE kept_at < $1`},
	{guestMarkLife, `UPDATE ignores SET mark = '' WHERE mark LIKE 'guest:%' AND made_at < $1`},
	{0, `DELETE FROM rulings WHERE until <> 0 AND until <= $1`},
	{0, `DELETE FROM link_codes WHERE expires_at < $1`},
}

// Expire removes what is not to be kept beyond a time.
func (s *Store) Expire(ctx context.Context, at time.Time) error {
	for _, e := range expiries {
		if err := s.exec(ctx, e.statement, at.Add(-e.life).UnixMilli()); err != nil {
			return err
		}
	}
	return nil
}
