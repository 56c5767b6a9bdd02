package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	// ReportLife is how long a report is kept, open or closed.
	ReportLife = 30 * 24 * time.Hour
	// So many may be open: from one player, and in all.
	maxReportsFrom, maxReports = 10, 1000
)

// Why a report is not taken.
var (
	ErrReported        = errors.New("the reporter has just such a report open")
	ErrTooManyReported = errors.New("too many of the reporter's are open")
	ErrTooManyReports  = errors.New("too many reports are open")
)

// Report is one player's complaint about another.
type Report struct {
	Number                 int64
	At                     time.Time
	Reporter, ReporterMark string
	Name, Mark             string
	// Role is that of the reported account as it is now.
	Role   Role
	Reason string
	// Said has a line break after each line.
	Said string
	// ClosedBy is empty while it is open.
	ClosedBy string
}

// AddReport stores one, and returns its number.
func (s *Store) AddReport(ctx context.Context, r Report) (number int64, err error) {
	err = s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := s.takeTurn(ctx, tx, "reports"); err != nil {
			return err
		}
		var all, from, same int
		err := tx.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE reporter_mark = $1),
			count(*) FILTER (WHERE reporter_mark = $1 AND name = $2 AND reason = $3 AND said = $4)
			FROM reports WHERE closed_by = ''`, r.ReporterMark, r.Name, r.Reason, r.Said).Scan(&all, &from, &same)
		switch {
		case err != nil:
			return err
		case same > 0:
			return ErrReported
		case from >= maxReportsFrom:
			return ErrTooManyReported
		case all >= maxReports:
			return ErrTooManyReports
		}
		return tx.QueryRowContext(ctx, `INSERT INTO reports (number, made_at, reporter, reporter_mark, name, mark, reason, said)
			VALUES ((SELECT coalesce(max(number), 0) + 1 FROM reports), $1, $2, $3, $4, $5, $6, $7) RETURNING number`,
			now(), r.Reporter, r.ReporterMark, r.Name, r.Mark, r.Reason, r.Said).Scan(&number)
	})
	return number, err
}

// Reports returns the one with a number, or for 0 all that are open, the newest first.
func (s *Store) Reports(ctx context.Context, number int64) ([]Report, error) {
	return query(ctx, s, func(row scanner) (r Report, err error) {
		var at int64
		err = row.Scan(&r.Number, &at, &r.Reporter, &r.ReporterMark, &r.Name, &r.Mark, &r.Role, &r.Reason, &r.Said, &r.ClosedBy)
		r.At = time.UnixMilli(at)
		return r, err
	}, `SELECT number, made_at, reporter, reporter_mark, name, mark, coalesce(staff.role, 0), reason, said, closed_by FROM reports
		LEFT JOIN (SELECT 'account:' || id AS account, role FROM accounts WHERE role <> 0) AS staff ON staff.account = mark
		WHERE (number = $1 OR $1 = 0 AND closed_by = '') AND made_at > $2 ORDER BY number DESC`, number, now()-ReportLife.Milliseconds())
}

// CloseReport takes one off the list.
func (s *Store) CloseReport(ctx context.Context, number int64, by string) error {
	return s.exec(ctx, `UPDATE reports SET closed_by = $2 WHERE number = $1 AND closed_by = ''`, number, by)
}
