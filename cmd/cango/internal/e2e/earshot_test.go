//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestRoomChatGoesOnlyToNodesWithSomeoneThere(t *testing.T) {
	c := newCluster(t, twoRooms)
	c.broker = startBroker(t, "--jetstream", "--store_dir", t.TempDir(), "--trace")
	c.natsLink.lead(c.broker.addr)
	nodes := []*process{c.node(), c.node(), c.node()}
	ann, bob, cat := nodes[0].robot("ann"), nodes[1].robot("bob"), nodes[2].robot("cat")
	cat.do("goto 5 1")
	cat.until("the cellar", func() bool { return cat.Room == "cellar" })
	cat.asks("/who", "3 playing") // by which NATS knows where its node listens

	ann.do("say you all smell", "say /world sorry")
	bob.hears("you all smell")
	cat.hears("sorry")
	c.broker.log.waitFor("sorry")
	sent := 0
	for line := range strings.Lines(c.broker.log.String()) {
		if strings.Contains(line, "->> [MSG") && strings.Contains(line, ".rooms.") {
			sent++
		}
	}
	if sent != 1 {
		t.Errorf("NATS passed the line on %d times", sent)
	}

	// A report has it all the same, and once.
	cat.asks("/report ann", "You have reported")
	if report := nodes[2].admin("reports", "1"); strings.Count(report, "you all smell") != 1 || strings.Count(report, "sorry") != 1 {
		t.Errorf("the report is:\n%s", report)
	}
}
