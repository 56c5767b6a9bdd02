package input

import (
	"math/rand/v2"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
)

func TestEachLayoutWalksAndRunsFromTheSamePlace(t *testing.T) {
	t.Parallel()
	for layout, keys := range []string{"wasdWASD", "zqsdZQSD", ",aoe<AOE", "warsWARS"} {
		m := Keymap{layout: layout}
		for i, r := range keys {
			want := [...]grid.Dir{grid.Up, grid.Left, grid.Down, grid.Right}[i%4]
			if c, shift := m.Control(key(r)); c.Intent().Dir != want || shift != (i >= 4) {
				t.Errorf("on %s, %c is %q with Shift %v", Layouts[layout], r, c, shift)
			}
		}
	}
}

func TestNoBindingLosesAControl(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	keys := append([]rune("abcdefghijklmnopqrstuvwxyz ,.;'?/15éù"), 0, tea.KeyEnter, tea.KeyEscape, tea.KeyUp, tea.KeyF2, tea.KeyF5, tea.KeyTab, tea.KeyHome)
	var m Keymap
	for range 5000 {
		c, r := Up+Control(random.IntN(int(Count-Up))), keys[random.IntN(len(keys))]
		if random.IntN(20) == 0 {
			m.SetLayout(random.IntN(len(Layouts)))
		} else if _, ok := m.Bind(c, r); ok && m.find(r) != c {
			t.Fatalf("%q is on %s, and not on %s", c, m.Name(c), keyName(r))
		}
		for c := Up; c < Count; c++ {
			if got, _ := m.Control(tea.Key{Code: keyNamed(m.Name(c))}); got != c {
				t.Fatalf("%q is said to be on %s, which does %q", c, m.Name(c), got)
			}
		}
		for r, want := range fixed {
			if got := m.find(r); got != want {
				t.Fatalf("the fixed key of %q does %q", want, got)
			}
		}
		saved, again := map[string]string{}, Keymap{layout: m.layout}
		m.Save(saved)
		if again.Load(saved); again != m || len(saved) > limits.Options/2 {
			t.Fatalf("%v does not bring back %v", saved, m)
		}
	}
}

func TestSavedKeysThatMakeNoSenseAreLeftOut(t *testing.T) {
	t.Parallel()
	var m Keymap
	m.Load(map[string]string{
		"key.up": "u", "key.down": "u", "key.left": "Enter", "key.right": "1", "key.leave": "\x1b", "key.options": "", "key.map": "M", "key.help": "한", "key.fly": "j",
	})
	if want := (Keymap{own: [Count]rune{Up: 'u'}}); m != want {
		t.Errorf("it is %v", m)
	}
}

func TestAWorldsWordsNameTheKeysAsBound(t *testing.T) {
	t.Parallel()
	m := Keymap{layout: 2}
	m.Bind(Attack, tea.KeyF5)
	const text, want = "WASD: press e, or Press Space. Press 1, press a lever, express x, press xenon.", ",AOE: press ., or Press F5. Press 1, press a lever, express x, press xenon."
	if got := m.Reword(text); got != want {
		t.Errorf("it is %q", got)
	}
}

func TestAZERTYAnswersWithoutShift(t *testing.T) {
	t.Parallel()
	for layout, want := range map[int]bool{QWERTY: false, AZERTY: true} {
		if n, ok := (&Keymap{layout: layout}).Digit(key('é')); ok != want || ok && n != 2 {
			t.Errorf("on %s, é is %d, %v", Layouts[layout], n, ok)
		}
	}
}

func TestDirectionsInEveryEncoding(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		dir       grid.Dir
		walk, run []string
	}{
		{
			grid.Up,
			[]string{"w", "k", "ц", "ㅈ", "ς", "\x1b[A", "\x1bOA", "\x1b[1;1A", "\x1b[1;1:1A", "\x1b[57419u", "\x1b[119;65u", "\x1b[1589::119u"},
			[]string{"W", "K", "Ц", "ㅉ", "\x1b[1;2A", "\x1b[a", "\x1b[119:87;2u"},
		},
		{grid.Down, []string{"s", "j", "ы", "і", "ㄴ", "σ", "\x1b[B", "\x1bOB"}, []string{"S", "Ы", "\x1b[1;2B"}},
		{grid.Left, []string{"a", "h", "ф", "ㅁ", "α", "\x1b[D", "\x1bOD"}, []string{"A", "Ф", "\x1b[1;2D"}},
		{grid.Right, []string{"d", "l", "в", "ㅇ", "δ", "\x1b[C", "\x1bOC"}, []string{"D", "В", "\x1b[1;2C"}},
		{grid.None, []string{"q", "z", "\x17", "\x1b[1;5A", "\x1b[119;3u"}, nil},
	} {
		for run, encodings := range map[bool][]string{false: c.walk, true: c.run} {
			for _, sent := range encodings {
				for split := range len(sent) {
					k := decode(t, sent, split)
					if _, shift := Letter(k); new(Keymap).Direction(k) != c.dir || shift != run {
						t.Errorf("%q, split at %d, is %v with Shift %v; want %v with %v", sent, split, new(Keymap).Direction(k), shift, c.dir, run)
					}
				}
			}
		}
	}
}
