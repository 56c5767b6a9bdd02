package bench

import (
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// The loads themselves are run by the scripts of cmd/cango. These tests show
// that their checks can fail, and that their sums are right.

func column(x int) grid.Cell { return grid.Cell{X: x} }

func TestLatencyRunsUntilAMoveOrALaterOneIsSeen(t *testing.T) {
	t.Parallel()
	right := func(sentAt time.Duration, x int) move { return move{sentAt: sentAt, dir: grid.Right, cell: column(x)} }
	h := history{7: {right(0, 0), right(100, 1), right(200, 2), right(300, 3), right(400, 3), right(500, 4), right(600, 5), right(700, 6)}}
	saw := func(at time.Duration, x int, entered bool) sighting {
		return sighting{who: 7, cell: column(x), at: at, facing: grid.Right, entered: entered}
	}
	sightings := []sighting{
		saw(50, 0, true),
		saw(110, 1, false),
		saw(330, 3, false), // two moves in one frame
		saw(540, 4, false), // after one that was blocked
		saw(690, 5, true),  // made out of view
		saw(705, 6, false),
	}
	if got, want := h.latencies(sightings, 0, 1000), []time.Duration{10, 130, 30, 40, 5}; !slices.Equal(got, want) {
		t.Errorf("the latencies are %v, not %v", got, want)
	}
	if got, want := h.latencies(sightings, 200, 500), []time.Duration{130, 30}; !slices.Equal(got, want) {
		t.Errorf("within a window the latencies are %v, not %v", got, want)
	}
}

func TestMismatches(t *testing.T) {
	t.Parallel()
	const me, near, edge, far, nobody = 1, 2, 3, 4, 5
	h := history{me: {{}}, near: {{cell: column(viewX)}}, edge: {{cell: column(viewX + viewSlack)}}, far: {{cell: column(viewX + viewSlack + 1)}}}
	for name, c := range map[string]struct {
		held  map[grid.ID]int
		wrong int
	}{
		"all in view":       {map[grid.ID]int{near: viewX}, 0},
		"one on the edge":   {map[grid.ID]int{near: viewX, edge: viewX + viewSlack}, 0},
		"one missing":       {nil, 1},
		"on the wrong cell": {map[grid.ID]int{near: viewX - 1}, 1},
		"one out of view":   {map[grid.ID]int{near: viewX, far: viewX + viewSlack + 1}, 1},
		"a ghost":           {map[grid.ID]int{near: viewX, nobody: 1}, 1},
	} {
		var held []*client.Object
		for id, x := range c.held {
			held = append(held, &client.Object{ID: id, Pose: rules.Pose{Cell: column(x)}})
		}
		if wrong := h.mismatches(me, held); wrong != c.wrong {
			t.Errorf("%s: %d mismatches, not %d", name, wrong, c.wrong)
		}
	}
}

func TestHoldingsMayOnlyGrow(t *testing.T) {
	t.Parallel()
	owns := holdings{xp: 70, gold: 5, "item sword": 1}
	owns.raise(screenHoldings("│ Level 2 mage │\n│ Gold     12 │\n│ r Potion  3 │"))
	if err := owns.missingFrom(holdings{xp: 90, level: 2, gold: 12, potions: 3, "item sword": 2}); err != nil {
		t.Error(err)
	}
	const want = "gold fell from 12 to 11, item sword fell from 1 to 0"
	if err := owns.missingFrom(holdings{xp: 70, level: 2, gold: 11, potions: 3}); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("the loss is %v, not %s", err, want)
	}
}

func TestADoubledKeepsakeDoesNotHideALostOne(t *testing.T) {
	t.Parallel()
	var c club
	ann, bob := c.enrol("p"), c.enrol("p")
	for kind := range keepsakeKinds {
		ann.bag[kind], bob.bag[kind] = keepsakesEach-1, keepsakesEach+1
	}
	if over, short := c.tally(); over+short != 0 {
		t.Errorf("after fair gifts %d are over and %d short", over, short)
	}
	ann.bag[0]++
	bob.bag[1]--
	if over, short := c.tally(); over != 1 || short != 1 {
		t.Errorf("%d are over and %d short, not one of each", over, short)
	}
}

func TestHistogramBoundsCoverOnlyTheWindow(t *testing.T) {
	t.Parallel()
	before := parseScrape("# HELP h x\nh_bucket{le=\"0.001\"} 0\nh_bucket{le=\"0.01\"} 0\nh_bucket{le=\"+Inf\"} 50\n")
	after := parseScrape("h_bucket{room=\"a\",le=\"0.001\"} 90\nh_bucket{room=\"b\",le=\"0.001\"} 9\nh_bucket{le=\"0.01\"} 100\nh_bucket{le=\"+Inf\"} 150\n")
	if p99, most := after.bound(before, "h", 0.99), after.bound(before, "h", 1); p99 != 1 || most != 10 {
		t.Errorf("the bounds are %v and %v ms, not 1 and 10", p99, most)
	}
}

func TestFigures(t *testing.T) {
	t.Parallel()
	got, err := json.Marshal([]Figure{0.12345, 12.345, 1234.5, Figure(math.Inf(1)), percentile(nil, 0.5), percentile([]time.Duration{3e6, 1e6, 2e6}, 0.5)})
	if want := "[0.123,12.3,1235,null,null,2]"; err != nil || string(got) != want {
		t.Errorf("the figures are %s, %v; want %s", got, err, want)
	}
}

func TestOnlyThePlayersOwnStepCounts(t *testing.T) {
	t.Parallel()
	screen := func(middle string, scroll int) picture {
		term := newTerminal(60, 4, io.Discard)
		defer term.close()
		ground := strings.Repeat("..##~~TT,,", 7)[scroll:][:58]
		_, _ = io.WriteString(term, ground+"\r\n"+middle+"\r\n"+ground)
		return term.picture()
	}
	before := screen("  @   r", 2)
	for name, c := range map[string]struct {
		after picture
		shows bool
	}{
		"the player moves":            {screen("    @ r", 2), true},
		"the camera follows":          {screen("  @ r", 4), true},
		"a rat moves":                 {screen("  @ r", 2), false},
		"the camera goes another way": {screen("  @     r", 0), false},
	} {
		if c.after.showsStep(before, grid.Right) != c.shows {
			t.Errorf("%s: showsStep is not %v", name, c.shows)
		}
	}
}

func TestTheBuiltInWorldHasARoute(t *testing.T) {
	t.Parallel()
	r, err := planRoute(maps.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	if r.portal < townSteps || r.portal == len(r.steps)-1 {
		t.Errorf("the portal is step %d of %d; want a long way before it, and some after", r.portal+1, len(r.steps))
	}
}

// cutConn is an SSH connection that has ended.
type cutConn struct{ ssh.Conn }

func (cutConn) Wait() error { return io.ErrClosedPipe }

func TestOpeningAChannelEndsWithItsConnection(t *testing.T) {
	t.Parallel()
	_, err := unlessCut(&ssh.Client{Conn: cutConn{}}, func() (*ssh.Session, error) {
		<-t.Context().Done()
		return nil, nil
	})
	if err != io.ErrClosedPipe {
		t.Errorf("the error is %v, not the connection's", err)
	}
}
