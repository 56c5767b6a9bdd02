package e2e

import (
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
)

func TestATalentWaitsUntilItIsAskedFor(t *testing.T) {
	t.Parallel()
	maps := draw(t, map[string]string{"yard": "+++\nstart = true\n+++\n#@..#", "world.toml": "[player]\nlevels = [0, 0, 500]"})
	ann := serve(t, "#@..#", func(s *host.Settings) { s.Maps = maps }).overSSH("ann").play()
	ann.WaitFor("t: pick a talent")
	ann.WaitFor("level 4")
	ann.Type("t")
	ann.WaitFor("1 Vortex:")
	ann.Type("1")
	ann.waitGone("A number picks")
	ann.Type("t")
	ann.WaitFor("• Vortex:")
	ann.WaitFor("Next at level 6.")
}
