package sim

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
)

var recordTo = flag.String("sim.record", "", "keep the recording of the story in this `file`")

// record writes what a client with --record would, and returns its size at each second.
func (h *hero) record(w *replay.Writer, out *bytes.Buffer) (sizes *[]int) {
	s, sizes := h.sim, new([]int)
	w.View(0, int(h.view.GetX()), int(h.view.GetY()))
	h.onTaken = func(f *proto.S_Frame, packed []byte) {
		w.Frame(s.now, f, packed)
		for _, e := range h.Events { // a few of which were the last frame's, and so count twice
			if e.Kind == client.Shown {
				w.Effect(s.now, &proto.S_Skill{Effect: proto.Effect(e.Effect), Position: wire.EncodePose(e.Pose), Radius: uint32(e.Radius)}, e.Dash)
			}
		}
	}
	var flush func()
	flush = func() {
		s.must(w.Flush(s.now))
		*sizes = append(*sizes, out.Len())
		s.after(1000, flush)
	}
	flush()
	return sizes
}

// TestTenMinutesOfRecordingTakeUnderAMegabyte logs the figures in docs/performance.md.
func TestTenMinutesOfRecordingTakeUnderAMegabyte(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	const tenMinutes = 600
	for _, classes := range [][]string{{"knight"}, rules.Classes} {
		var out bytes.Buffer
		s, w := newSimulation(t, 1, maps.Builtin(), ""), replay.NewWriter(&out)
		h := s.addParty(classes...)[0]
		sizes := h.record(w, &out)
		h.finishStory()
		s.must(w.Close())
		var spans []int
		for i, size := range (*sizes)[tenMinutes:] {
			spans = append(spans, size-(*sizes)[i])
		}
		t.Logf("%v: %d kB in %.0f minutes, and %d kB in the busiest ten", classes, out.Len()/1000, h.minutes(), slices.Max(spans)/1000)
		if slices.Max(spans) > 1e6 {
			t.Error("that is too much")
		}
		h.wantFreshStartsTrue(out.Bytes())
		if *recordTo != "" && len(classes) == 1 {
			s.must(os.WriteFile(*recordTo, out.Bytes(), 0o644))
		}
	}
}

// wantFreshStartsTrue fails unless playing from a fresh start leads to the same room as playing from the first.
func (h *hero) wantFreshStartsTrue(data []byte) {
	recording, err := replay.Read(data)
	h.sim.must(err)
	playTo := func(p *client.Playback, to rules.Millis) *client.Playback {
		for at, ok := p.Due(); ok && at <= to; at, ok = p.Due() {
			p.Step(to)
		}
		h.sim.must(p.Err)
		return p
	}
	alike := func(a, b *client.Object) bool {
		return a.ID == b.ID && a.Pose == b.Pose && a.HP == b.HP && a.On == b.On && slices.Equal(a.Danger, b.Danger) && (a.Danger == nil || a.LandsAt == b.LandsAt)
	}
	whole := client.NewPlayback(recording, 0)
	for at := rules.Millis(0); at < recording.Length; at += 1700 {
		a, b := playTo(whole, at), playTo(client.NewPlayback(recording, at), at)
		if a.Present != b.Present || a.Map != b.Map || !slices.EqualFunc(a.Objects(), b.Objects(), alike) ||
			a.Me.Body != b.Me.Body || a.Me.Kit != b.Me.Kit || a.Me.SheetAt != b.Me.SheetAt || a.Me.Clock(at) != b.Me.Clock(at) {
			h.sim.failf("the fresh start before %s is wrong", at.Clock())
		}
	}
}
