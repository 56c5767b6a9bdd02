package input

import (
	"testing"

	"github.com/cango/cango/grid"
)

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
					if _, shift := Letter(k); Direction(k) != c.dir || shift != run {
						t.Errorf("%q, split at %d, is %v with Shift %v; want %v with %v", sent, split, Direction(k), shift, c.dir, run)
					}
				}
			}
		}
	}
}
