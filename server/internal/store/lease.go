package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"
)

const (
	// renewInterval is how often a node renews its lease, and looks at the others'.
	renewInterval = time.Second
	// leaseRenewals is how many of one node's renewals go by without one of another's,
	// before that one's lease lapses. Counting those, and not time, needs no clock
	// that nodes agree on, and counts nothing while the database is away.
	leaseRenewals = 7
)

// silence is how long another node's beat has stood still.
type silence struct {
	node, beat int64
	renewals   int
}

// heldRow is a character whose holder, by the database, is this node.
type heldRow struct {
	id, fence int64
	wanted    sql.NullInt64
}

// renew extends this node's lease, ends those that have lapsed, and makes the
// database and this node agree on which characters it holds.
func (s *Store) renew() error {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	const raise = `INSERT INTO nodes (id, beat) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET beat = nodes.beat + 1`
	// A random first beat, so that a row that is made again is not taken for one that stood still.
	if _, err := s.background.ExecContext(ctx, raise, s.node, newID()); err != nil {
		return err
	}
	if err := s.endLapsed(ctx); err != nil {
		return err
	}
	return s.reconcile(ctx)
}

func (s *Store) endLapsed(ctx context.Context) error {
	others, err := collect(ctx, s.background, func(row scanner) (n silence, err error) {
		err = row.Scan(&n.node, &n.beat)
		return n, err
	}, `SELECT id, beat FROM nodes WHERE id <> $1 ORDER BY id`, s.node)
	if err != nil {
		return err
	}
	silences := map[int64]silence{}
	for _, n := range others {
		if before, known := s.silence[n.node]; known && before.beat == n.beat {
			n.renewals = before.renewals + 1
		}
		silences[n.node] = n
	}
	s.silence = silences
	for _, n := range others {
		if silences[n.node].renewals < leaseRenewals {
			continue
		}
		ended, err := changed(s.background.ExecContext(ctx, `DELETE FROM nodes WHERE id = $1 AND beat = $2`, n.node, n.beat))
		if err != nil {
			return err
		} else if ended {
			s.log.Warn("another node's lease has lapsed, so its characters can be taken")
		}
	}
	return nil
}

func (s *Store) reconcile(ctx context.Context) error {
	playing := s.playing() // first, so that a claim made meanwhile does not seem to be missing
	rows, err := collect(ctx, s.background, func(row scanner) (r heldRow, err error) {
		err = row.Scan(&r.id, &r.fence, &r.wanted)
		return r, err
	}, `SELECT id, fence, wanted FROM characters WHERE holder = $1 AND holder <> 0 ORDER BY id`, s.node)
	if err != nil {
		return err
	}
	for _, r := range playing {
		if _, held := slices.BinarySearchFunc(rows, r.ID, func(row heldRow, id int64) int { return cmp.Compare(row.id, id) }); !held {
			s.noteTaken(r)
		}
	}
	for _, row := range rows {
		s.mu.Lock()
		h, tell := s.holdings[row.id], s.hooks.wanted
		var name string
		if h != nil {
			name = h.record.Name
		}
		s.mu.Unlock()
		switch {
		case h == nil: // a claim whose answer was lost
			_, err = s.background.ExecContext(ctx, `UPDATE characters SET holder = 0 WHERE id = $1 AND fence = $2`, row.id, row.fence)
		case row.wanted.Valid:
			tell(name, uint64(row.wanted.Int64))
			_, err = s.background.ExecContext(ctx, `UPDATE characters SET wanted = NULL WHERE id = $1`, row.id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playing returns the characters between Claim and Release, in id order.
func (s *Store) playing() (all []Record) {
	s.mu.Lock()
	for _, h := range s.holdings {
		if h.playing && !h.taken {
			all = append(all, h.record)
		}
	}
	s.mu.Unlock()
	slices.SortFunc(all, func(a, b Record) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// noteTaken takes word that the database no longer has this node as the holder of a claim.
func (s *Store) noteTaken(r Record) {
	s.mu.Lock()
	h, tell := s.holdings[r.ID], s.hooks.fenced
	taken := h != nil && h.playing && h.record.Fence == r.Fence
	if taken {
		h.taken = true
	}
	s.mu.Unlock()
	if taken {
		tell(r)
	}
}

// endLease spares the others the wait for it to lapse.
func (s *Store) endLease() {
	ctx, cancel := context.WithTimeout(context.Background(), retryPause)
	defer cancel()
	_, _ = s.background.ExecContext(ctx, `DELETE FROM nodes WHERE id = $1`, s.node) // or else it lapses
}
