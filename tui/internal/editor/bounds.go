package editor

import (
	"fmt"
	"math"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
)

// bounds is what an editor may hold in memory.
type bounds struct {
	// open counts the files that have an undo history, and undoBytes is for each.
	open, undoBytes int
	// side and fileBytes are for a file that is edited, and worldBytes for all that are read.
	side, fileBytes, worldBytes int
}

var (
	// ownBounds are for the user's own machine. Undo holds several repaintings of the largest map.
	ownBounds = bounds{open: 64, undoBytes: 256 << 20, side: math.MaxInt, fileBytes: math.MaxInt, worldBytes: math.MaxInt}
	// guestBounds are for a server's world, since over SSH the editor runs in that server's process.
	guestBounds = bounds{open: 8, undoBytes: 2 << 20, side: limits.BuiltSide, fileBytes: limits.BuiltBytes, worldBytes: 32 << 20}
)

func (b bounds) maxSide() int { return min(b.side, grid.MaxSide) }

// check says why a document is too large to edit, if it is.
func (b bounds) check(d *document) error {
	if w, h := d.draft.Size(); max(w, h) > b.side && !d.isRules() {
		return fmt.Errorf("a map that is edited here can be at most %d×%[1]d", b.side)
	}
	if d.draft.Length() > b.fileBytes {
		return fmt.Errorf("a file that is edited here can be at most %d KiB", b.fileBytes>>10)
	}
	return nil
}
