package sim

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cango/cango/internal/rules"
)

// held returns the bytes in the slices and maps of a struct. It follows no
// pointers, which in a member lead only to what the whole room shares.
func held(v reflect.Value) (bytes int) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += held(v.Field(i))
		}
	case reflect.Slice:
		bytes = v.Cap() * int(v.Type().Elem().Size())
	case reflect.Map:
		bytes = v.Len() * int(v.Type().Key().Size()+v.Type().Elem().Size())
	}
	return bytes
}

func TestStoppedReaderCostsConstantMemory(t *testing.T) {
	t.Parallel()
	const (
		deafTime = 60_000
		// mostHeld is room for one view and one frame's events. A minute's events would take far more.
		mostHeld = 16 << 10
	)
	hall := parseWorld(t, map[string]string{"hall": strings.Repeat("..........\n", 10)})
	eachSeed(t, func(seed uint64) {
		s := newSimulation(t, seed, hall, "")
		deaf := s.add("knight", weather{roundTrip: 100})
		for range 12 {
			p := s.add("knight", weather{})
			p.play(keyPause, func() { _ = p.try(rules.Attack, s.anyDir()) || p.try(rules.Step, s.anyDir()) })
		}
		books := s.audit()[0].frames
		s.run(1000)
		deaf.conn.link.down.stall(deafTime)
		s.run(deafTime - 1)
		if bytes := held(reflect.ValueOf(deaf.seat.member).Elem()); bytes > mostHeld {
			s.failf("the room holds %d bytes for a reader that stopped", bytes)
		}
		current := false
		deaf.onFrame = func(encoded []byte) func() {
			applied := books.send(encoded)
			return func() { applied(); current = true }
		}
		if !s.await(1000, func() bool { return current }) {
			s.failf("a reader that went on is not current within a second")
		}
	})
}
