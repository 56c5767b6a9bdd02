package host

import (
	"errors"
	"strings"
	"testing"

	"github.com/cango/cango/maps"
)

func TestOnlySoManyPlaytestsRunAtOnce(t *testing.T) {
	t.Parallel()
	running := make(playtests, 1)
	for range 2 {
		_, stop, err := running.start(maps.Builtin())
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := running.start(maps.Builtin()); err == nil || !strings.Contains(err.Error(), "the limit") {
			t.Errorf("one too many gave %v", err)
		}
		if err := errors.Join(stop(), stop()); err != nil {
			t.Fatal(err)
		}
	}
}
