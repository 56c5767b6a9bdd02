package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
)

// stack has someone just above a person, where her name would go.
const stack = `+++
[legend]
"E" = { npc = "Elder", says = ["Hello."] }
"N" = { npc = "Nan", says = ["Hello."] }
+++
############
#..........#
#....N.....#
#@...E.....#
#..........#
#..........#
############`

func TestANameGoesWhereNothingCutsIt(t *testing.T) {
	t.Parallel()
	ann := serve(t, stack).overSSH("ann").play()
	ann.Wait("the name on the board and in the list", func(screen string) bool { return strings.Count(screen, "Elder") == 2 })
}

func TestPlayersComeFirstInTheList(t *testing.T) {
	t.Parallel()
	s := serve(t, stack)
	ann := s.overSSH("ann").play()
	s.robot("bob")
	ann.Wait("bob at the top", regexp.MustCompile(`Nearby.*\n.*│ K  bob`).MatchString)
}

func TestDialogsLeaveThePanelWhole(t *testing.T) {
	t.Parallel()
	ann := serve(t, stack).overSSH("ann").play()
	ann.Type("?")
	ann.Wait("the help beside the panel", func(screen string) bool {
		return strings.Contains(screen, "Whirl: Double damage") && strings.Contains(screen, "│ f Teleport")
	})
}

func TestANarrowWindowShowsTheWholeGoal(t *testing.T) {
	t.Parallel()
	ann := serve(t, stack, func(s *host.Settings) { s.Maps = "../../../../maps/world" }).overSSH("ann").play()
	ann.resize(40, 12)
	ann.WaitFor("Walk into the Elder:…")
	ann.WaitFor("…WASD or arrows")
}
