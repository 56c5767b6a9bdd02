package store

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// Loss is changes to a character that will never be saved.
type Loss struct {
	Name string
	// Span is how long ago the first of them was, and At when they were given up.
	Span time.Duration
	At   time.Time
	// XP, Gold, Items and Quests are how many more it had than its save has.
	XP, Gold, Items, Quests int
}

// Matters reports whether more was lost than a place and some HP.
func (l Loss) Matters() bool { return l.XP != 0 || l.Gold != 0 || l.Items != 0 || l.Quests != 0 }

func (l Loss) String() string {
	return fmt.Sprintf("%+d XP, %+d gold, %+d items and %+d quests", l.XP, l.Gold, l.Items, l.Quests)
}

// lose gives up what h has not saved, if anything, and logs and counts that. The caller holds mu, and then calls report.
func (s *Store) lose(h *holding) []Loss {
	if !h.unsaved() {
		return nil
	}
	why := "a save was refused, because another node had taken the character"
	if s.closed {
		why = "a save was given up, because the server is stopping"
	}
	l := Loss{
		Name: h.record.Name, Span: s.scheduler.Now() - h.since, At: time.Now(),
		XP: h.record.XP - h.stored.XP, Gold: h.record.Gold - h.stored.Gold, Quests: len(h.record.Quests) - len(h.stored.Quests),
		Items: len(h.record.Gear) - len(h.stored.Gear),
	}
	for _, stack := range h.record.Items {
		l.Items += stack.Count
	}
	for _, stack := range h.stored.Items {
		l.Items -= stack.Count
	}
	s.log.Error(why, "name", l.Name, "unsaved_for", l.Span.Round(time.Millisecond), "xp", l.XP, "gold", l.Gold, "items", l.Items, "quests", l.Quests)
	s.health.lost++
	s.health.lastLoss, h.written, h.record = l, h.version, Record{}
	return []Loss{l}
}

// report has the players told of losses. It never blocks.
func (s *Store) report(losses []Loss) {
	for _, l := range losses {
		s.mu.Lock()
		tell := s.hooks.lost
		s.mu.Unlock()
		s.scheduler.Go(func() error { tell(l); return nil }, func(error) {})
	}
}

// abandon logs all that a closed store has not saved, and returns of how many characters.
func (s *Store) abandon() (characters int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(s.holdings)) {
		characters += len(s.lose(s.holdings[id]))
	}
	return characters
}
