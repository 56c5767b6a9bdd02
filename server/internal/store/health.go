package store

import (
	"cmp"
	"time"
)

const (
	// complaintInterval keeps a lasting fault from flooding the log.
	complaintInterval = 30 * time.Second
	// slowSave is how far saving may fall behind, without an error, before that is a fault.
	slowSave = 10 * time.Second
	// idleInterval is how often a server on its own looks for trouble while nobody plays.
	idleInterval = 5 * time.Second
	// riskyDelay is how long a change may go unsaved before players are told.
	riskyDelay = 3 * time.Second
)

// health is what is wrong with a store. Each fault is logged as it begins and ends.
type health struct {
	missing, saving, lease, slow string
	// wokeAt is when this process last came out of a pause, for which saving is not to blame.
	complainedAt, wokeAt time.Duration
	// risky is set while players have been told that their progress is at risk.
	risky                  bool
	failures, lost, seized int
	lastLoss               Loss
}

// Health is how a store stands.
type Health struct {
	// Trouble is what is wrong, in the log's words, or "".
	Trouble string
	// AtRisk is set while players should know that their progress is not being saved.
	AtRisk bool
	// Since the start: the tries at saving that failed, the losses, and the characters taken from lapsed nodes.
	Failures, Lost, Seized int
	LastLoss               Loss
}

// Health returns how the store stands.
func (s *Store) Health() Health {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := &s.health
	return Health{cmp.Or(h.missing, h.saving, h.lease, h.slow), h.risky, h.failures, h.lost, h.seized, h.lastLoss}
}

// Safe reports whether all that was saved of a character is in the database.
func (s *Store) Safe(id int64) bool {
	s.mu.Lock()
	h := s.holdings[id]
	unsaved := h != nil && h.unsaved()
	s.mu.Unlock()
	return !unsaved
}

// watch renews the lease and looks for trouble, once a second until the store is closed.
func (s *Store) watch() {
	interval := renewInterval
	s.mu.Lock()
	if !s.shared() && len(s.holdings) == 0 {
		interval = idleInterval
	}
	s.mu.Unlock()
	due := s.scheduler.Now() + interval
	s.scheduler.After(interval, func() {
		s.mu.Lock()
		if now := s.scheduler.Now(); now > due+renewInterval {
			s.health.wokeAt = now
		}
		closed := s.closed
		s.mu.Unlock()
		if closed {
			return
		}
		var missing bool
		s.scheduler.Go(func() error {
			missing = s.Missing()
			if s.shared() {
				return s.renew()
			}
			return nil
		}, func(err error) {
			s.review(missing, err)
			s.watch()
		})
	})
}

func (s *Store) review(missing bool, leaseErr error) {
	_, delay := s.Backlog()
	var gone, lease, slow string
	if missing {
		gone = s.file.path + " has been deleted or replaced, so nothing is being kept. " +
			"Run cango admin backup FILE, stop the server, and serve from what cango admin restore FILE --data NEW_FOLDER makes"
	}
	if leaseErr != nil {
		lease = "the database cannot be reached: " + leaseErr.Error()
	}
	s.mu.Lock()
	h := &s.health
	if !h.risky {
		delay = min(delay, s.scheduler.Now()-h.wokeAt)
	}
	if delay > slowSave && h.saving == "" {
		slow = "saving is more than " + slowSave.String() + " behind"
	}
	s.noteFault(&h.missing, gone, "the saves are back in their place")
	s.noteFault(&h.lease, lease, "the database can be reached again")
	s.noteFault(&h.slow, slow, "saving is no longer slow")
	was, tell := h.risky, s.hooks.risk
	risky := missing || delay > riskyDelay || was && h.saving != ""
	h.risky = risky
	s.mu.Unlock()
	if risky != was {
		tell(risky)
	}
}

// noteFault sets one of health's faults, and logs its beginning or its end. The caller holds mu.
func (s *Store) noteFault(fault *string, now, mended string) {
	switch {
	case s.closed:
	case now != "" && *fault == "":
		s.log.Error(now)
	case now == "" && *fault != "":
		s.log.Info(mended)
	}
	*fault = now
}

// noteSaving takes the names in a batch whose saves failed. The caller holds mu.
func (s *Store) noteSaving(failed []string, err error) {
	const failure = "saving failed, and will be tried again"
	h, now := &s.health, s.scheduler.Now()
	if s.closed {
		return
	}
	if err == nil {
		s.noteFault(&h.saving, "", "saving works again")
		return
	}
	if h.saving == "" || now-h.complainedAt > complaintInterval {
		h.complainedAt = now
		s.log.Error(failure, "characters", len(failed), "first", failed[0], "reason", err)
	}
	h.saving, h.failures = failure+": "+err.Error(), h.failures+1
}
