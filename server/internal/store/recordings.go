package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"
)

const (
	// keptPlaces of each board keep their recordings, while there is space.
	keptPlaces = 10
	// placesPerDay is what a day's age costs a recording, when some must go.
	placesPerDay = 2
	// A recording that has grown within liveRun is taken to be of a run that may yet go further.
	liveRun = 15 * time.Minute
	// maxRecording is some hours of one run.
	maxRecording = 16 << 20
)

// kept is the recording of one try.
type kept struct {
	Try
	account, size, endedAt int64
	// place counts from 0 among the recordings of its board.
	place int
}

// keptTries returns the tries that have recordings: the newest day first, and then the best.
func keptTries(ctx context.Context, db querier) ([]kept, error) {
	all, err := collect(ctx, db, func(row scanner) (k kept, err error) {
		err = row.Scan(&k.Day, &k.account, &k.size, &k.endedAt, &k.Run, &k.Name, &k.Class, &k.Company, &k.Depth, &k.Time)
		return k, err
	}, `SELECT r.day, r.account_id, r.size, r.ended_at, coalesce(t.run_id, 0), coalesce(t.name, ''), coalesce(t.class, ''),
			coalesce(t.company, ''), coalesce(t.depth, 0) AS deepest, coalesce(t.time_ms, 0) AS taken
		FROM (SELECT day, account_id, CAST(sum(size) AS BIGINT) AS size, max(ended_at) AS ended_at FROM recordings GROUP BY day, account_id) AS r
		LEFT JOIN daily_tries AS t ON t.day = r.day AND t.account_id = r.account_id
		ORDER BY r.day DESC, deepest DESC, taken, t.name`)
	type board struct {
		day     uint64
		parties bool
	}
	places := map[board]int{}
	for i, k := range all {
		all[i].place = places[board{k.Day, k.Company != ""}]
		places[board{k.Day, k.Company != ""}]++
	}
	return all, err
}

// KeptRuns returns up to n of the tries that have recordings: the newest day first, and then the best.
func (s *Store) KeptRuns(ctx context.Context, n int) (runs []Try, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	all, err := keptTries(ctx, s.reader)
	for _, k := range all {
		if len(runs) < n && k.Run != 0 && k.place < keptPlaces && !slices.ContainsFunc(runs, func(other Try) bool { return other.Run == k.Run }) {
			runs = append(runs, k.Try)
		}
	}
	return runs, err
}

// Recording returns that of the try which has a name on a day's board, or nil.
func (s *Store) Recording(ctx context.Context, day uint64, name string) ([]byte, error) {
	parts, err := query(ctx, s, scanBytes, `SELECT data FROM recordings WHERE day = $1 AND account_id = (SELECT min(account_id) FROM daily_tries WHERE day = $1 AND name = $2)
		ORDER BY began_at`, int64(day), name)
	return bytes.Join(parts, nil), err
}

// AddRecording adds a part to the recording of a character's daily try, unless its account is private. Then it
// drops those that are not among the best, and as many more as it must to stay within space, in bytes.
func (s *Store) AddRecording(ctx context.Context, character int64, day uint64, began time.Time, part []byte, space int64) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO recordings (day, account_id, began_at, ended_at, size, data)
			SELECT $1, a.id, $3, $4, $5, $6 FROM accounts AS a JOIN characters AS c ON c.account_id = a.id WHERE c.id = $2 AND a.private = 0
			AND (SELECT coalesce(sum(size), 0) FROM recordings WHERE day = $1 AND account_id = a.id) < $7`,
			int64(day), character, began.UnixMilli(), now(), int64(len(part)), part, int64(maxRecording))
		if err != nil {
			return err
		}
		all, err := keptTries(ctx, tx)
		for _, k := range surplus(all, space) {
			if err == nil {
				_, err = tx.ExecContext(ctx, `DELETE FROM recordings WHERE day = $1 AND account_id = $2`, int64(k.Day), k.account)
			}
		}
		return err
	})
}

// surplus returns the recordings that must go.
func surplus(all []kept, space int64) (gone []kept) {
	// rank is lower for one that is more worth keeping. A live run's is below any other, since it has yet to find its place.
	rank := func(k kept) int64 {
		age := time.Duration(now()-k.endedAt) * time.Millisecond
		if age < liveRun {
			return -int64(k.Depth) - 1
		}
		return int64(k.place) + placesPerDay*int64(age/(24*time.Hour))
	}
	slices.SortStableFunc(all, func(a, b kept) int { return cmp.Compare(rank(a), rank(b)) })
	for _, k := range all {
		if k.size > space || k.place >= keptPlaces && rank(k) >= 0 {
			gone = append(gone, k)
		} else {
			space -= k.size
		}
	}
	return gone
}
