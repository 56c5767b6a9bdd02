package game

import (
	"strconv"
	"time"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// ping is the round trip as it is shown. It ignores small changes, so that a
// still screen stays still.
type ping struct {
	shown  time.Duration
	text   string
	colour screen.Color
}

func (p *ping) update(measured time.Duration) {
	if p.text != "" && (measured-p.shown).Abs() < max(p.shown/5, 10*time.Millisecond) {
		return
	}
	p.shown, p.text, p.colour = measured, "ping "+strconv.FormatInt(measured.Milliseconds(), 10)+" ms", art.Grey
	if measured > 250*time.Millisecond {
		p.colour = art.Ember
	}
}
