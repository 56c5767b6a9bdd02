package e2e

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cango/cango/internal/test/termtest"
)

var hopFor = flag.Duration("e2e.hop", 0, "measure the relay's cost, for this long each way, such as 10s")

// cpu returns the time that a process has spent on a core.
func (p *process) cpu() time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	check(p.t, err)
	const userField, tick = 13, 10 * time.Millisecond
	var user, system int64
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[userField:], " "), &user, &system)
	check(p.t, err)
	return time.Duration(user+system) * tick
}

// patrol walks to and fro until a deadline, whatever is in the way.
func (r *robot) patrol(deadline time.Time) (err error) {
	err = r.pipe.SetDeadline(deadline.Add(patience))
	for i := 0; err == nil && time.Now().Before(deadline); i++ {
		if _, err = fmt.Fprintln(r.pipe, "move", []string{"left", "right"}[i/4%2]); err == nil {
			_, err = r.answers.ReadBytes('\n')
		}
	}
	return err
}

// sshPatrol enters over SSH, and returns a patrol that draws on no terminal.
func (s *server) sshPatrol(name string) func(deadline time.Time) error {
	session, err := termtest.Dial(s.t, s.ssh, name, termtest.NewSigner(s.t)).NewSession()
	check(s.t, err)
	keys, err := session.StdinPipe()
	check(s.t, errors.Join(err, session.RequestPty("xterm-256color", rows, columns, nil), session.Shell()))
	_, err = io.WriteString(keys, enter)
	check(s.t, err)
	s.log.waitFor("player entered", "name="+name+" ")
	return func(deadline time.Time) (err error) {
		for i, steps := 0, time.Tick(time.Second/8); err == nil && (<-steps).Before(deadline); i++ {
			_, err = io.WriteString(keys, []string{"a", "d"}[i/4%2])
		}
		return err
	}
}

// roundTrips returns the median and the 95th percentile of the time that a room takes to answer.
func (r *robot) roundTrips() (p50, p95 time.Duration) {
	trips := make([]time.Duration, 150)
	for i := range trips {
		time.Sleep(60 * time.Millisecond) // after a quiet spell, a frame goes out at once
		began := time.Now()
		r.do("look")
		trips[i] = time.Since(began)
	}
	slices.Sort(trips)
	return trips[len(trips)/2], trips[len(trips)*95/100]
}

// TestTheCostOfTheHop plays in one room, through its own node and then through another.
func TestTheCostOfTheHop(t *testing.T) {
	if *hopFor == 0 {
		t.Skip("a measurement: give -e2e.hop")
	}
	const walkers = 50
	c := newCluster(t, map[string]string{"field": "+++\nspawn = \"anywhere\"\n+++\n" + strings.Repeat(strings.Repeat(".", 60)+"\n", 40)})
	host, doors := c.node(), c.doorsOnly()
	measure := func(way string, patrols []func(time.Time) error) {
		var walking errgroup.Group
		hostBefore, doorsBefore, deadline := host.cpu(), doors.cpu(), time.Now().Add(*hopFor)
		for _, patrol := range patrols {
			walking.Go(func() error { return patrol(deadline) })
		}
		check(t, walking.Wait())
		each := func(spent time.Duration) float64 { return 1000 * spent.Seconds() / hopFor.Seconds() / walkers }
		t.Logf("%s: CPU ms per player-second: %.2f on the room's node, %.2f on the other",
			way, each(host.cpu()-hostBefore), each(doors.cpu()-doorsBefore))
	}
	crowd, patrols := make([]*robot, walkers), make([]func(time.Time) error, walkers)
	for hops, door := range []*process{host, doors} {
		way := []string{"direct", "relayed"}[hops]
		for i := range crowd {
			crowd[i] = door.robot(fmt.Sprint(way, i))
			if patrols[i] = crowd[i].patrol; i == 0 {
				p50, p95 := crowd[i].roundTrips()
				t.Logf("%s: a lone player's round trip: p50 %v, p95 %v", way, p50, p95)
			}
		}
		measure(way, patrols)
		for _, r := range crowd {
			r.leave()
		}
	}
	for i := range patrols {
		patrols[i] = doors.sshPatrol(fmt.Sprint("ssh", i))
	}
	measure("relayed SSH", patrols)
}
