package e2e

import "testing"

// spawnOld starts release 1's server.
func spawnOld(t *testing.T, args ...string) *process {
	data := t.TempDir()
	return start(t, data, oldCango(t, append([]string{"serve", "--data", data, "--tcp", "127.0.0.1:0", "--ssh", "off"}, args...)...))
}

func TestABotSendsARelease1ServerNothingThatItLacks(t *testing.T) {
	t.Parallel()
	ann := spawnOld(t, "--maps", draw(t, map[string]string{"yard": yard})).robot("ann")
	for _, command := range []string{"skill 2", "skill 3", "choose 1", "sell junk"} {
		if refused := ann.try(command); refused != "unavailable" {
			t.Errorf("%s was answered %q", command, refused)
		}
	}
	ann.do("skill 1", "swap right", "goto 3 1", "map")
	ann.wantAt("yard", 3, 1)
}

func TestSavesAreNotUpgradedUnderAnOlderNode(t *testing.T) {
	c := newCluster(t, twoRooms)
	first := spawnOld(t, c.flags()...)
	ann := first.traveller("ann")
	ann.do("move right", "move right", "buy potion")
	wantText(t, c.refusal(), "left as they are", "a node of an older cango is running", "Stop every node first")
	first.terminate()
	spawnOld(t, c.flags()...).terminate() // which it could not have started on newer saves
	ann.balancer.lead(c.node().tcp)
	ann.wantGoods(1980, 1)
}
