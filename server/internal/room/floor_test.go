package room

import (
	"log/slog"
	"runtime"
	"testing"

	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/world"
)

func memoryInUse() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapInuse+m.StackInuse) / (1 << 20)
}

// BenchmarkRuns reports the memory that 200 runs on different floors add, and what is left of it once their rooms have stopped.
func BenchmarkRuns(b *testing.B) {
	atlas, err := NewAtlas(maps.Builtin(), nil)
	if err != nil {
		b.Fatal(err)
	}
	atlas.depths()
	for b.Loop() {
		d, before := NewDirectory(atlas, slog.New(slog.DiscardHandler), meter.New()), memoryInUse()
		for run := range int64(200) {
			floor := world.FirstFloor(run+1, uint64(run), false)
			floor.Floor.Depth += int(run % 20)
			q := Request{To: world.Place{Room: floor}}
			q.Character = world.Character{ID: 1, Class: "mage", Run: world.NewRun(floor, false, atlas.Rules)}
			q.Client = Client{ViewX: 14, ViewY: 9}
			if _, err := d.Join(q, new(bystander)); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(memoryInUse()-before, "MiB-added")
		d.Close()
		b.ReportMetric(memoryInUse()-before, "MiB-left")
	}
}
