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
	t.Parallel()
	for _, c := range []struct {
		head, repeated, want string
		maxRead              int
	}{
		{"", strings.Repeat(".", 4097) + "\n", "1:4097 too-large", 32 << 10},
		{"", "█", "1:4097 too-large", 256 << 10},
		{"", "..\n", "4097:1 too-large", 32 << 10},
		{"", "\n", "65537:1 too-large", 128 << 10},
		{"", "\x00", "1:1 binary", 256 << 10},
		{"+++\n", "########\n", "1:1 front-matter", 512 << 10},
	} {
		file := &endless{text: strings.Repeat(c.repeated, 1000)} // so that reads are not a byte or two each
		_, err := Parse("a.map", io.MultiReader(strings.NewReader(c.head), file))
		if got := findings(t, err); len(got) != 1 || brief(got[0]) != c.want || file.read > c.maxRead {
			t.Errorf("%.10q: after %d bytes, got %v; want %s", c.repeated, file.read, err, c.want)
		}
	}
}

func TestTooManyThings(t *testing.T) {
	t.Parallel()
	_, err := Parse("a.map", strings.NewReader(strings.Repeat(strings.Repeat("$", 1024)+"\n", 1025)))
	if got := findings(t, err); len(got) != 1 || brief(got[0]) != "1025:1 too-large" {
		t.Errorf("got %v", err)
	}
}

func openFloor(width, height int) string {
	return strings.Repeat(strings.Repeat(".", width)+"  \r\n", height)
}

// It counts the whole process's allocations, so it is not parallel.
func TestWidestAndTallestMapsTakeAFewBytesACell(t *testing.T) {
	const otherSide = 256 // enough cells to outweigh the reader's buffers
	for _, size := range [][2]int{{grid.MaxSide, otherSide}, {otherSide, grid.MaxSide}} {
		width, height := size[0], size[1]
		text := openFloor(width, height)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		g := mustParse(t, text).Grid
		runtime.ReadMemStats(&after)
		if g.Width() != width || g.Height() != height {
			t.Errorf("the map of %v is %d by %d", size, g.Width(), g.Height())
		}
		if perCell := float64(after.TotalAlloc-before.TotalAlloc) / float64(width*height); perCell > 3 {
			t.Errorf("parsing %v allocates %.1f bytes a cell", size, perCell)
		}
	}
}

func BenchmarkParseLargest(b *testing.B) {
	text := openFloor(grid.MaxSide, grid.MaxSide)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse("a.map", strings.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}
