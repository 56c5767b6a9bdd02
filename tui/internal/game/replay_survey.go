package game

import (
	"time"

	"github.com/cango/cango/internal/rules"
)

const (
	// firstGap between bookmarks takes a few milliseconds to play through.
	firstGap rules.Millis = 20_000
	// maxBookmarkBytes is reached after some hours. Every other bookmark then goes.
	maxBookmarkBytes = 64 << 20
)

// survey plays a recording through unseen, and keeps bookmarks: copies of the screen with all
// that it remembers. So a seek shows just what playing up to there would, in a window of the same size.
type survey struct {
	scout *reel
	// reached is how far the scout has played. Bookmark i is at i gaps.
	reached, gap rules.Millis
	bookmarks    []*reel
	bytes        int
}

func newSurvey(start *reel) *survey {
	return &survey{scout: start, gap: firstGap, bookmarks: []*reel{start.clone()}}
}

// run goes on toward the end until a deadline.
func (s *survey) run(end rules.Millis, deadline time.Time) {
	for s.reached < end {
		next := rules.Millis(len(s.bookmarks)) * s.gap
		if !s.scout.run(min(next, end), deadline) {
			return
		}
		s.reached = next
		s.bookmarks, s.bytes = append(s.bookmarks, s.scout.clone()), s.bytes+s.scout.weight()
		for s.bytes > maxBookmarkBytes && len(s.bookmarks) > 1 {
			s.thin()
		}
	}
}

func (s *survey) thin() {
	var kept []*reel
	s.bytes = 0
	for i := 0; i < len(s.bookmarks); i += 2 {
		kept, s.bytes = append(kept, s.bookmarks[i]), s.bytes+s.bookmarks[i].weight()
	}
	s.bookmarks, s.gap = kept, 2*s.gap
}

// covers reports whether there is a bookmark shortly before a time.
func (s *survey) covers(at rules.Millis) bool { return int(at/s.gap) < len(s.bookmarks) }

// before returns a copy of the bookmark before a time that it covers.
func (s *survey) before(at rules.Millis) *reel { return s.bookmarks[at/s.gap].clone() }
