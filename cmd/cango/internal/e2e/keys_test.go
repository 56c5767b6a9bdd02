//go:build unix

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// lane is long enough for a second of walking. A step up or down only turns.
const lane = `
##########################
#@.......................#
##########################`

// waitStopped turns the player to the wall above and back, which comes after any
// steps that were waiting, and wants them to be in column x of the lane.
func (p *player) waitStopped(x int) {
	p.server.t.Helper()
	p.waitAt("@▸", x, 1)
	p.Type("w")
	p.waitAt("@▴", x, 1)
}

// column waits for MyPlayer to face a way, and returns their column of the lane.
func (p *player) column(facing string) int {
	p.server.t.Helper()
	p.WaitFor("@" + facing)
	x, _, _ := p.Find("@" + facing)
	left, _, _ := p.Find(strings.Repeat("██", 20))
	return (x - left) / 2
}

// typeSlowly types with a gap after each part. The rhythm is the input, and no wait for a result.
func (p *player) typeSlowly(gap time.Duration, parts ...string) {
	beat := time.NewTicker(gap)
	defer beat.Stop()
	for _, part := range parts {
		p.Type(part)
		<-beat.C
	}
}

func TestEveryTapIsOneStep(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, lane), "ann", usual()).play()
		ann.Type("d")
		ann.waitStopped(2)
		ann.Type("dd")
		ann.waitStopped(4)
		ann.typeSlowly(20*time.Millisecond, "d", "d", "d")
		ann.waitStopped(7)
	})
}

// The exact counts are tested on a fake clock, in the input package.
func TestAHeldKeyLeavesNoBacklog(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, lane), "ann", usual()).play()
		const repeats = 40 // in 0.8 s, which is time for 7 steps
		ann.typeSlowly(20*time.Millisecond, strings.Split(strings.Repeat("d", repeats), "")...)
		ann.holdUntil("w", "@▴")
		if x := ann.column("▴"); x < 2 || x > repeats/2 {
			t.Errorf("she walked to column %d", x)
		}
	})
}

func TestWithKittyEventsAKeyIsHeldUntilItsRelease(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, lane), "ann", usual()).play()
		if !strings.Contains(string(ann.Raw()), ansi.RequestKittyKeyboard) {
			t.Fatal("the terminal was not asked for its key events")
		}
		// The answer alone promises nothing of letters, though the arrows come up.
		ann.typeSlowly(400*time.Millisecond, "\x1b[?7u"+arrowRight+"\x1b[1;1:3C", "d")
		ann.waitStopped(3)
		ann.Type("\x1b[119;1:3u" + "d") // a letter's release, and a press with no repeats
		ann.Wait("her to walk on", func(string) bool { return ann.column("▸") > 5 })
		ann.Type("\x1b[100;1:3u" + "w\x1b[119;1:3u")
		x := ann.column("▴")
		ann.Type("a\x1b[97;1:3u")
		ann.waitAt("@◂", x-1, 1)
	})
}

func TestAMoveGoesAheadOfMashedAttacks(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, "####\n#@.#\n#g##\n####"), "ann", usual()).play()
		ann.Type(strings.Repeat(" ", 20) + "d")
		ann.waitAt("@▸", 2, 1)
		if ann.WaitFor("You hit Stone Golem"); strings.Contains(ann.Text(), "You hit Stone Golem 2") {
			t.Errorf("she struck again before she moved:\n%s", ann.Text())
		}
	})
}

func TestAnArrowIsOneStepHoweverItComes(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, lane), "ann", usual()).play()
		for i, packets := range [][]string{
			{arrowRight}, {"\x1bOC"}, {"\x1b[1;1C"}, {"\x1b[1;1:1C"}, {"\x1b[57418u"},
			{"\x1b[", "C"}, {"\x1bO", "C"}, {"\x1b[1", ";1", "C"},
		} {
			ann.typeSlowly(80*time.Millisecond, packets...)
			ann.waitStopped(2 + i)
		}
	})
}

func TestOtherLayoutsMoveAndChat(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, corridor), "ann", usual()).play()
		for i, keys := range []string{"вц", "ㅇㅈ"} {
			ann.Type(keys)
			ann.waitAt("@▴", 2+i, 2)
		}
		ann.Type(enter + "вц ㅇㅈ" + enter)
		ann.WaitFor("ann: вц ㅇㅈ")
		ann.waitAt("@▴", 3, 2)
	})
}

func TestAHugePasteOrSequenceIsCutShortAndPressesNoKeys(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, lane), "ann", usual()).play()
		flood := strings.Repeat("qd", 16<<10) // twice what a paste may hold, yet too little to be throttled
		paste := ansi.BracketedPasteStart + flood + ansi.BracketedPasteEnd
		ann.Type(paste + "\x1b]" + flood + "\a" + enter + paste + enter + "d")
		ann.WaitFor("qdqdqd")
		ann.waitStopped(2)
	})
}
