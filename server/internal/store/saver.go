package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// batchPause gathers saves into one transaction. With the rooms' own interval
	// it stays well within the one second that a crash may lose.
	batchPause = 200 * time.Millisecond
	// retryPause spaces the tries at a full disk or an absent database.
	retryPause = time.Second
	// writeTimeout ends a try at a database that hangs.
	writeTimeout = 10 * time.Second
	// closeTries is how often a stopping server tries before it gives up on a save.
	closeTries = 5
	// complaintInterval keeps a lasting fault from flooding the log.
	complaintInterval = 30 * time.Second
)

// saver holds the newest unsaved state of each character, so that its memory
// stays bounded however long the database is away.
type saver struct {
	mu      sync.Mutex
	pending map[int64]unsaved
	serial  uint64
	fenced  func(Record)

	// writing is held through each flush, and by Claim, which must not fall in the middle of one.
	writing    sync.Mutex
	complained time.Time

	// due is set from when a flush is scheduled until it is over. It belongs to the scheduler.
	due, closed bool
}

type unsaved struct {
	Record
	serial uint64
	since  time.Duration
}

// Save queues a character's state. It never blocks.
func (s *Store) Save(r Record) {
	v := &s.saver
	v.mu.Lock()
	old, waiting := v.pending[r.ID]
	if !waiting {
		old.since = s.scheduler.Now()
	}
	v.serial++
	if r.Fence >= old.Fence {
		v.pending[r.ID] = unsaved{r, v.serial, old.since}
	}
	v.mu.Unlock()
	s.scheduler.Do(func() { s.flushAfter(batchPause) })
}

// flushAfter has what is waiting written in the background, again and again until nothing is.
func (s *Store) flushAfter(pause time.Duration) {
	v := &s.saver
	if v.due {
		return
	}
	v.due = true
	s.scheduler.After(pause, func() {
		if v.closed {
			return
		}
		s.scheduler.Go(s.Flush, func(err error) {
			v.due = false
			if err != nil {
				s.flushAfter(retryPause)
			} else if n, _ := s.Backlog(); n > 0 {
				s.flushAfter(batchPause)
			}
		})
	})
}

// OnFenced names a function to be told of each save that was refused because
// the character has since been claimed elsewhere.
func (s *Store) OnFenced(tell func(Record)) {
	s.saver.mu.Lock()
	defer s.saver.mu.Unlock()
	s.saver.fenced = tell
}

// Backlog returns how many characters wait to be saved, and the longest wait.
func (s *Store) Backlog() (characters int, delay time.Duration) {
	s.saver.mu.Lock()
	defer s.saver.mu.Unlock()
	for _, u := range s.saver.pending {
		delay = max(delay, s.scheduler.Now()-u.since)
	}
	return len(s.saver.pending), delay
}

// freshest returns the unsaved state of a stored character, if there is one.
func (s *Store) freshest(stored Record) Record {
	s.saver.mu.Lock()
	defer s.saver.mu.Unlock()
	if u, ok := s.saver.pending[stored.ID]; ok && u.Fence == stored.Fence {
		stored.Character = u.Character
	}
	return stored
}

// inherit passes what the last claim left unsaved on to a new one.
func (s *Store) inherit(claimed Record) Record {
	s.saver.mu.Lock()
	defer s.saver.mu.Unlock()
	if u, ok := s.saver.pending[claimed.ID]; ok && u.Fence == claimed.Fence-1 {
		claimed.Character, u.Fence = u.Character, claimed.Fence
		s.saver.pending[claimed.ID] = u
	}
	return claimed
}

func (s *Store) stopSaver() error {
	s.scheduler.Do(func() { s.saver.closed = true })
	err := s.Flush()
	for try := 1; err != nil && try < closeTries; try++ {
		time.Sleep(batchPause)
		err = s.Flush()
	}
	if n, _ := s.Backlog(); err != nil {
		return fmt.Errorf("the last changes to %d characters could not be saved: %w", n, err)
	}
	return nil
}

// FlushNamed is Flush if the character with exactly this name is among those waiting.
func (s *Store) FlushNamed(name string) error {
	waiting := false
	s.saver.mu.Lock()
	for _, u := range s.saver.pending {
		waiting = waiting || u.Name == name
	}
	s.saver.mu.Unlock()
	if !waiting {
		return nil
	}
	return s.Flush()
}

// Flush writes all that is waiting. What fails is logged, and stays to be tried again.
func (s *Store) Flush() error {
	v := &s.saver
	v.writing.Lock()
	defer v.writing.Unlock()
	v.mu.Lock()
	batch := slices.AppendSeq(make([]unsaved, 0, len(v.pending)), maps.Values(v.pending))
	v.mu.Unlock() // which rooms wait for
	// In id order, so that two servers never wait for each other's rows.
	slices.SortFunc(batch, func(a, b unsaved) int { return cmp.Compare(a.ID, b.ID) })
	if len(batch) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	failed, err := batch, s.writeBatch(ctx, batch)
	if err != nil && len(batch) > 1 && s.db.PingContext(ctx) == nil {
		// One character's trouble must not cost the others their saves.
		err = nil
		failed = slices.DeleteFunc(batch, func(u unsaved) bool {
			fault := s.writeBatch(ctx, []unsaved{u})
			err = cmp.Or(err, fault)
			return fault == nil
		})
	}
	switch {
	case err != nil && time.Since(v.complained) > complaintInterval:
		v.complained = time.Now()
		s.log.Error("saving failed, and will be tried again", "characters", len(failed), "first", failed[0].Name, "reason", err)
	case err == nil && !v.complained.IsZero():
		v.complained = time.Time{}
		s.log.Info("saving works again")
	}
	return err
}

func (s *Store) writeBatch(ctx context.Context, batch []unsaved) error {
	if !s.shared {
		// A local disk cannot be interrupted anyway, and trying costs a goroutine for each statement.
		ctx = context.WithoutCancel(ctx)
	}
	refused, err := s.write(ctx, batch)
	if err != nil {
		return err
	}
	v := &s.saver
	v.mu.Lock()
	for _, u := range batch {
		if newer := v.pending[u.ID]; newer.serial == u.serial {
			delete(v.pending, u.ID)
		} else {
			newer.since = s.scheduler.Now()
			v.pending[u.ID] = newer
		}
	}
	tell := v.fenced
	v.mu.Unlock()
	for _, r := range refused {
		tell(r)
	}
	return nil
}
