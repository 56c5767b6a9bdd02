package game

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// pushes taps a step to the right some times, with a gap before each, and returns how many would swap.
func (s *scene) pushes(times int, gap rules.Millis) (swaps int) {
	for range times {
		s.now += gap
		s.pad.Press(&s.prefs.keys, tea.Key{Code: 'd'}, s.now)
		if s.swapper.swaps(s.play, grid.Right) {
			swaps++
		}
		s.pad.Done(false)
	}
	return swaps
}

func TestTheSecondStepSwaps(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@b.")
	s.keys("d")
	s.want("Once more to trade places.")
	s.keys("d")
	s.wantNo("Once more")
	if len(s.sent) != 1 || !s.sent[0].GetMove().GetSwap() {
		t.Errorf("it sent %v", s.sent)
	}
}

func TestWhatDoesNotSwap(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*scene) string{
		"running":       func(*scene) string { return "DDDd" },
		"PvP":           func(s *scene) string { s.Map.PvP = true; return "ddd" },
		"an old server": func(s *scene) string { s.Welcome.Features = nil; return "ddd" },
	} {
		s := newScene(t, "@b.")
		for _, key := range prepare(s) {
			s.keys(string(key))
			s.advance()
		}
		if len(s.sent) > 0 {
			t.Errorf("%s sent %v", name, s.sent)
		}
	}
}

func TestAHeldKeyPassesEachPlayerOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@bc")
	// As if the two of them took the spot back each time.
	for round, want := range []int{1, 1, 0, 0, 0, 0, 0, 0} {
		s.move('b', 1+round%2, 0)
		s.move('c', 2-round%2, 0)
		s.move('b', 1+round%2, 0)
		if got := s.pushes(30, 30); got != want {
			t.Errorf("round %d has %d swaps", round, got)
		}
	}
	if s.now += bumpPause; s.pushes(2, 200) != 1 {
		t.Error("letting go of the key has not made it work again")
	}
}
