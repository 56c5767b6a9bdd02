package input

import (
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/rules"
)

// stepTime is a player's at 8 cells a second.
const stepTime rules.Millis = 125

// walker does what its pad says on a fake clock, as MyPlayer would.
type walker struct {
	Pad
	// kitty is whether the terminal reports releases.
	kitty          bool
	now, busyUntil rules.Millis
	// room is how many more steps there are before a wall.
	room int
	// did names each thing done, and at says when.
	did []string
	at  []rules.Millis
}

func newWalker(kitty bool) *walker {
	w := &walker{Pad: Pad{Step: stepTime}, kitty: kitty, now: 1000, room: 1000}
	w.release('w') // which shows that they are reported
	return w
}

// eachTerminal runs a test with releases and without.
func eachTerminal(t *testing.T, test func(t *testing.T, w *walker)) {
	t.Run("presses only", func(t *testing.T) { test(t, newWalker(false)) })
	t.Run("with releases", func(t *testing.T) { test(t, newWalker(true)) })
}

var actionNames = map[rules.Action]string{rules.Attack: "attack", rules.Skill: "skill", rules.Teleport: "teleport", rules.Jump: "jump"}

func (w *walker) act() {
	in, at, ok := w.Next()
	if !ok || w.now < max(at, w.busyUntil) {
		return
	}
	name, moved := actionNames[in.Action], in.Action == rules.Step && w.room > 0
	if w.Done(moved); moved {
		name = in.Dir.String()
		w.room--
	}
	if name != "" {
		w.did, w.at, w.busyUntil = append(w.did, name), append(w.at, w.now), w.now+stepTime
	}
}

func (w *walker) pass(ms rules.Millis) {
	for range ms {
		w.now++
		w.act()
	}
}

func key(r rune) tea.Key {
	if unicode.IsUpper(r) {
		return tea.Key{Code: unicode.ToLower(r), Text: string(r), Mod: tea.ModShift}
	}
	return tea.Key{Code: r, Text: string(r)}
}

func (w *walker) press(r rune) {
	w.Press(new(Keymap), key(r), w.now)
	w.act()
}

func (w *walker) release(r rune) {
	if w.kitty {
		w.Release(new(Keymap), key(r))
	}
}

// tap types keys one every gap, each down for half of it.
func (w *walker) tap(keys string, gap rules.Millis) {
	for _, r := range keys {
		w.press(r)
		w.pass(gap / 2)
		w.release(r)
		w.pass(gap / 2)
	}
}

// hold keeps a key down for span, on a keyboard that repeats after delay.
func (w *walker) hold(r rune, span, delay, interval rules.Millis) {
	w.press(r)
	for held := rules.Millis(1); held <= span; held++ {
		if w.pass(1); held >= delay && (held-delay)%interval == 0 {
			w.press(r)
		}
	}
	w.release(r)
}

// want lets everything finish, and compares what was done.
func (w *walker) want(t *testing.T, want string) {
	t.Helper()
	w.pass(5000)
	if got := strings.Join(w.did, " "); got != want {
		t.Errorf("did %q; want %q", got, want)
	}
}

func TestTaps(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		keys string
		gap  rules.Millis
		want string
	}{
		"one":                  {"d", 100, "right"},
		"one slow":             {"d", 280, "right"},
		"two in one write":     {"dd", 0, "right right"},
		"three quick":          {"ddd", 60, "right right right"},
		"three wait at most":   {"dddddddd", 0, "right right right right"},
		"steady":               {"dddddd", 140, "right right right right right right"},
		"in order":             {"wasd", 0, "up left down right"},
		"actions":              {" efx", 200, "attack skill teleport jump"},
		"a move beats attacks": {strings.Repeat(" ", 20) + "a", 0, "attack left"},
		"attacks do not pile":  {strings.Repeat(" ", 20), 0, "attack attack"},
		"step, then attack":    {"dd ", 0, "right right attack"},
		"unbound":              {"z1", 100, ""},
	} {
		t.Run(name, func(t *testing.T) {
			eachTerminal(t, func(t *testing.T, w *walker) {
				w.tap(c.keys, c.gap)
				w.want(t, c.want)
			})
		})
	}
}

func TestAHeldKeyWalksSteadilyAndStops(t *testing.T) {
	t.Parallel()
	const delay = 400
	for _, kitty := range []bool{false, true} {
		for _, interval := range []rules.Millis{15, 33, 90} {
			for span := rules.Millis(900); span < 2000; span += 37 {
				w := newWalker(kitty)
				w.hold('d', span, delay, interval)
				held := len(w.did)
				w.pass(5000)
				pause, more := rules.Millis(delay), 1
				if kitty {
					pause, more = tapTime, 0
				}
				if held < 4 || len(w.did) > held+more || w.at[1]-w.at[0] != pause {
					t.Fatalf("releases %v, repeats every %d ms, let go after %d ms: stepped at %v", kitty, interval, span, w.at)
				}
				for i := 2; i < len(w.at); i++ {
					if w.at[i]-w.at[i-1] != stepTime {
						t.Fatalf("releases %v, repeats every %d ms: unsteady steps at %v", kitty, interval, w.at)
					}
				}
			}
		}
	}
}

func TestANewKeyTakesOverFromAHeldOne(t *testing.T) {
	t.Parallel()
	eachTerminal(t, func(t *testing.T, w *walker) {
		w.hold('d', 1000, 400, 33)
		w.did = nil
		w.tap("w", 60)
		w.want(t, "up")
	})
}

func TestTheEarlierOfTwoHeldKeysResumes(t *testing.T) {
	t.Parallel()
	w := newWalker(true)
	w.press('d')
	w.pass(50)
	w.hold('w', 250, 400, 33)
	w.pass(250)
	w.release('d')
	w.want(t, "right up up right right")
}

func TestShiftRuns(t *testing.T) {
	t.Parallel()
	t.Run("until blocked", func(t *testing.T) {
		eachTerminal(t, func(t *testing.T, w *walker) {
			w.room = 3
			w.tap("D", 60)
			w.pass(1000)
			w.room = 3 // the way clears, but the run is over
			w.want(t, "right right right")
		})
	})
	for other, want := range map[string]string{"w": "right right up", "z": "right right"} {
		t.Run("until "+other, func(t *testing.T) {
			eachTerminal(t, func(t *testing.T, w *walker) {
				w.tap("D"+other, 200)
				w.want(t, want)
			})
		})
	}
}

func TestLettingGoKeepsTapsAndClearingDoesNot(t *testing.T) {
	t.Parallel()
	eachTerminal(t, func(t *testing.T, w *walker) {
		w.press('d')
		w.press('w')
		w.LetGo()
		w.want(t, "right up")
		w.press('a')
		w.press('s')
		w.Clear()
		w.want(t, "right up left")
	})
}

func TestAKeyIsHeldOnlyIfItsKindIsSeenToComeUp(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		released, tapped rune
		held             bool
	}{
		"none":                  {0, 'd', false},
		"arrows, not letters":   {tea.KeyUp, 'd', false},
		"letters, not arrows":   {'w', tea.KeyRight, false},
		"an input method's":     {'w', 'ㅇ', false},
		"the pad, not the row":  {'6', '6', false},
		"a key that is no step": {'i', 'd', false},
		"letters":               {'w', 'd', true},
		"arrows":                {tea.KeyUp, tea.KeyRight, true},
		"Cyrillic":              {'в', 'в', true},
	} {
		w := newWalker(false)
		w.Release(new(Keymap), tea.Key{Code: c.released})
		w.Press(new(Keymap), tea.Key{Code: c.tapped}, w.now)
		if w.pass(1000); len(w.did) == 0 || len(w.did) > 1 != c.held {
			t.Errorf("%s: one press did %v", name, w.did)
		}
	}
}
