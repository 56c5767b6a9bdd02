package room

import (
	"testing"

	"github.com/cango/cango/server/internal/world"
)

func TestABuilderIsInvitedToARunAndStays(t *testing.T) {
	s := newStage(t, roomOf(t, "#@.#"), world.Character{})
	s.Obey(s.ann, Order{Party: new(int64(9)), Building: true}, s.now)
	for _, by := range []string{"bob", ""} {
		s.Obey(s.ann, Order{Summons: &world.Summons{Room: world.FirstFloor(1, 7, false), By: by}}, s.now)
	}
	if s.wait(200); !s.screen.has("bob has gone below") || s.screen.gone {
		t.Errorf("gone: %v; her frames are %v", s.screen.gone, s.screen.frames)
	}
}
