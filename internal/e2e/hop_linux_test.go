package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

var hopFor = flag.Duration("e2e.hop", 0, "measure the relay's cost, for this long each way, such as 10s")

// cpu returns the time that a process has spent on a core.
func (p *process) cpu() time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	check(p.t, err)
	const userField, tick = 13, 10 * time.Millisecond
	var user, system time.Duration
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[userField:], " "), &user, &system)
	check(p.t, err)
	return (user + system) * tick
}

// patrol walks to and fro until a deadline, whatever is in the way.
func (r *robot) patrol(deadline time.Time) (err error) {
	err = r.pipe.SetReadDeadline(deadline.Add(patience))
	for i := 0; err == nil && time.Now().Before(deadline); i++ {
		if _, err = fmt.Fprintln(r.pipe, "move", []string{"left", "right"}[i/4%2]); err == nil {
			err = r.answers.Decode(new(json.RawMessage))
		}
	}
	return err
}

// TestTheCostOfTheHop plays in one room, through its own node and then through another.
func TestTheCostOfTheHop(t *testing.T) {
	if *hopFor == 0 {
		t.Skip("a measurement: give -e2e.hop")
	}
	const walkers, looks = 50, 150
	c := newCluster(t, map[string]string{"field": "+++\nspawn = \"anywhere\"\n+++\n" + strings.Repeat(strings.Repeat(".", 60)+"\n", 40)})
	host, doors := c.node(), c.doorsOnly()
	for way, door := range []*process{host, doors} {
		probe := door.robot(fmt.Sprint("probe", way))
		trips := make([]time.Duration, looks)
		for i := range trips {
			time.Sleep(60 * time.Millisecond) // after a quiet spell, a frame goes out at once
			began := time.Now()
			probe.do("look")
			trips[i] = time.Since(began)
		}
		slices.Sort(trips)
		probe.leave()

		crowd := make([]*robot, walkers)
		for i := range crowd {
			crowd[i] = door.robot(fmt.Sprint("walker", way*walkers+i))
		}
		var walking errgroup.Group
		hostBefore, doorsBefore, deadline := host.cpu(), doors.cpu(), time.Now().Add(*hopFor)
		for _, r := range crowd {
			walking.Go(func() error { return r.patrol(deadline) })
		}
		check(t, walking.Wait())
		each := func(spent time.Duration) float64 { return 1000 * spent.Seconds() / hopFor.Seconds() / walkers }
		t.Logf("%d hops: round trip p50 %v, p95 %v; CPU ms per player-second: %.2f on the room's node, %.2f on the other",
			way, trips[looks/2], trips[looks*95/100], each(host.cpu()-hostBefore), each(doors.cpu()-doorsBefore))
		for _, r := range crowd {
			r.leave()
		}
	}
}
