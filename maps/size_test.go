package maps

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
)

// endless is a file that repeats its text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestOversizeIsRefusedEarly(t *testing.T) {
	for _, c := range []struct {
		head, repeated, want string
		maxRead              int
	}{
		{"", strings.Repeat(".", 4097) + "\n", "1:4097 too-large", 32 << 10},
		{"", "█", "1:4097 too-large", 256 << 10},
		{"", "..\n", "4097:1 too-large", 32 << 10},
		{"", "\n", "65537:1 too-large", 128 << 10},
		{"", ";" + strings.Repeat(" ", 32<<10-2) + "\n", "2561:1 too-large", 81 << 20},
		{"", "\x00", "1:1 binary", 256 << 10},
		{"+++\n", "########\n", "1:1 front-matter", 512 << 10},
	} {
		file := &endless{text: c.repeated}
		_, err := Parse("a.map", io.MultiReader(strings.NewReader(c.head), file))
		if got := findings(t, err); len(got) != 1 || brief(got[0]) != c.want || file.read > c.maxRead {
			t.Errorf("%.10q: after %d bytes, got %v; want %s", c.repeated, file.read, err, c.want)
		}
	}
}

func TestTooManyThings(t *testing.T) {
	_, err := Parse("a.map", strings.NewReader(strings.Repeat(strings.Repeat("$", 1024)+"\n", 1025)))
	if got := findings(t, err); len(got) != 1 || brief(got[0]) != "1025:1 too-large" {
		t.Errorf("got %v", err)
	}
}

func largest() string {
	return strings.Repeat(strings.Repeat(".", grid.MaxSide)+"  \r\n", grid.MaxSide)
}

func TestLargestMapTakesAFewBytesACell(t *testing.T) {
	text := largest()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g := mustParse(t, text).Grid
	runtime.ReadMemStats(&after)
	if g.Width() != grid.MaxSide || g.Height() != grid.MaxSide {
		t.Errorf("the map is %d by %d", g.Width(), g.Height())
	}
	if perCell := float64(after.TotalAlloc-before.TotalAlloc) / float64(g.Width()*g.Height()); perCell > 3 {
		t.Errorf("parsing allocates %.1f bytes a cell", perCell)
	}
}

func BenchmarkParseLargest(b *testing.B) {
	text := largest()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse("a.map", strings.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}
