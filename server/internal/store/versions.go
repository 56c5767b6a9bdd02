package store

import (
	"context"
	"database/sql"
	"time"
)

// The history holds an evening's saves of each room. Past its size, the oldest of any room go.
const maxVersions, maxVersionBytes = 20, 64 << 20

// Version is what a room's file has been.
type Version struct {
	// Number counts the file's versions, from 1.
	Number int
	At     time.Time
	Author string
	// Data is empty for a file that was deleted.
	Data []byte
}

// AddVersion adds one to a file's history, under the next number.
func (s *Store) AddVersion(ctx context.Context, file string, v Version) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(number), 0) + 1 FROM room_versions WHERE file = $1`, file).Scan(&v.Number); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO room_versions (file, number, saved_at, author, data) VALUES ($1, $2, $3, $4, $5)`,
			file, v.Number, v.At.UnixMilli(), v.Author, append([]byte{}, v.Data...)); err != nil {
			return err
		}
		// Each counts for a kilobyte more than its data, which bounds their number too.
		_, err := tx.ExecContext(ctx, `DELETE FROM room_versions WHERE file = $1 AND number <= $2 OR (file, number) IN (SELECT file, number FROM (
			SELECT file, number, sum(length(data) + 1024) OVER (ORDER BY saved_at DESC, number DESC) AS size FROM room_versions) AS sums WHERE size > $3)`,
			file, v.Number-maxVersions, maxVersionBytes)
		return err
	})
}

// Versions returns a file's history, the newest first.
func (s *Store) Versions(ctx context.Context, file string) ([]Version, error) {
	return query(ctx, s, func(row scanner) (v Version, err error) {
		var at int64
		err = row.Scan(&v.Number, &at, &v.Author, &v.Data)
		v.At = time.UnixMilli(at)
		return v, err
	}, `SELECT number, saved_at, author, data FROM room_versions WHERE file = $1 ORDER BY number DESC`, file)
}
