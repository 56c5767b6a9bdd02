package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cango/cango/server/internal/world"
)

const (
	// batchPause gathers saves into one transaction. With the rooms' own interval
	// it stays well within the one second that a crash may lose.
	batchPause = 200 * time.Millisecond
	// retryPause spaces the tries at a full disk or an absent database.
	retryPause = time.Second
	// writeTimeout ends a try at a database that hangs.
	writeTimeout = 10 * time.Second
	// stopPatience is how long a stopping server tries before it gives up on a save.
	stopPatience = 5 * time.Second
)

// save is one version of a holding, on its way to the database.
type save struct {
	Record
	holding  *holding
	version  uint64
	playedAt int64
	handBack bool
	// at is when it was taken, so any later version is younger.
	at time.Duration
	// mail is what must be written with it, and so is its daily try if tried.
	mail  world.Mail
	tried bool
}

// Save queues the state of a character that was claimed. It never blocks.
func (s *Store) Save(r Record) {
	s.mu.Lock()
	h := s.holding(r.ID)
	s.touch(h)
	h.record, h.saved = r, h.version
	s.mu.Unlock()
	s.flushSoon()
}

// Backlog returns how many characters wait to be saved, and the longest wait.
func (s *Store) Backlog() (characters int, delay time.Duration) {
	now := s.scheduler.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range s.holdings {
		if h.dirty() {
			characters, delay = characters+1, max(delay, now-h.since)
		}
	}
	return characters, delay
}

func (s *Store) flushSoon() { s.flushAfter(batchPause) }

// flushAfter has what is waiting written in the background, again and again until nothing is.
func (s *Store) flushAfter(pause time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.flushDue || s.closed {
		return
	}
	s.flushDue = true
	s.scheduler.After(pause, func() {
		batch := s.batch()
		var results []result
		s.scheduler.Go(func() error {
			ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
			defer cancel()
			results = s.writeAll(ctx, batch)
			return nil
		}, func(error) {
			err := s.settle(batch, results)
			s.mu.Lock()
			s.flushDue = false
			s.mu.Unlock()
			if err != nil {
				s.flushAfter(retryPause)
			} else if n, _ := s.Backlog(); n > 0 {
				s.flushSoon()
			}
		})
	})
}

// Flush writes all that is waiting. What fails is logged, and stays to be tried again.
func (s *Store) Flush() error { return s.flushWithin(writeTimeout) }

func (s *Store) flushWithin(limit time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	batch := s.batch()
	return s.settle(batch, s.writeAll(ctx, batch))
}

// Drain is Flush for a server that is stopping: it tries for some seconds from its first call.
func (s *Store) Drain() error {
	s.mu.Lock()
	if s.giveUpAt.IsZero() {
		s.giveUpAt = time.Now().Add(stopPatience)
	}
	giveUpAt := s.giveUpAt
	s.mu.Unlock()
	for ; ; time.Sleep(batchPause) {
		if err := s.flushWithin(max(time.Until(giveUpAt), retryPause)); err == nil || time.Now().After(giveUpAt) {
			return err
		}
	}
}

// batch returns all that must be written.
func (s *Store) batch() (batch []save) {
	now := s.scheduler.Now()
	s.mu.Lock()
	batch, s.spareBatch = s.spareBatch, nil
	for _, h := range s.holdings {
		if h.dirty() && !s.closed {
			batch = append(batch, save{h.record, h, h.version, h.playedAt, !h.playing, now, h.newMail(), h.record.Depths.Daily != h.stored.Depths.Daily})
		}
	}
	s.mu.Unlock()
	// In id order, so that two servers never wait for each other's rows.
	slices.SortFunc(batch, func(a, b save) int { return cmp.Compare(a.ID, b.ID) })
	return batch
}

// settle books what became of a batch, which it keeps for the next, and returns its first error.
func (s *Store) settle(batch []save, results []result) (err error) {
	var failed []string
	var fenced []Record
	var losses []Loss
	var notices []Notice
	s.mu.Lock()
	for i, one := range batch {
		h := one.holding
		switch result := results[i]; {
		case result.err != nil:
			failed, err = append(failed, one.Name), cmp.Or(err, result.err)
		case one.version <= h.written:
		case !result.refused:
			h.stored, h.written, h.since = one.Record, one.version, one.at
			notices = append(notices, one.notices()...)
		case one.Fence != h.record.Fence:
			// It has been claimed here again since, and that claim has dealt with it.
		case h.playing:
			h.taken, fenced = true, append(fenced, h.record)
		default:
			h.taken, losses = true, append(losses, s.lose(h)...)
		}
		s.tidy(one.ID, h)
	}
	s.noteSaving(failed, err)
	clear(batch)
	s.spareBatch = batch[:0]
	tell := s.hooks.fenced
	s.mu.Unlock()
	for _, r := range fenced {
		tell(r)
	}
	s.report(losses)
	s.notify(notices)
	return err
}
