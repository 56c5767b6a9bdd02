package bench

import (
	"bytes"
	"math/rand/v2"
	"strings"

	"github.com/cango/cango/grid"
)

// seed makes every run's maps and moves the same.
const seed = 1

func seeded(stream int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(stream))) }

func anyDir(random *rand.Rand) grid.Dir {
	dirs := grid.Dirs()
	return dirs[random.IntN(len(dirs))]
}

// field returns the text of a square, open map on which players start anywhere.
// settings is added to its front matter, and each of the glyphs to a random cell of its own.
func field(side int, settings, glyphs string) string {
	cells := []byte(glyphs + strings.Repeat(".", side*side-len(glyphs)))
	seeded(side).Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	text := bytes.NewBufferString("+++\nformat = 1\nspawn = \"anywhere\"\n" + settings + "+++\n")
	for y := range side {
		text.Write(cells[y*side:][:side])
		text.WriteByte('\n')
	}
	return text.String()
}
