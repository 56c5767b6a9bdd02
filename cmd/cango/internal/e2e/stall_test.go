//go:build unix

package e2e

import (
	"flag"
	"strings"
	"testing"
	"time"
)

var stallFor = flag.Duration("e2e.stall", 0, "stall readers for at least this long, such as 30s")

// pace walks r to and fro for twice the frames that a server sends unacknowledged, and ends on 4,2.
func (r *robot) pace() {
	r.t.Helper()
	for steps, end := 0, time.Now().Add(*stallFor); steps < 32 || time.Now().Before(end); steps += 2 {
		r.do("move right", "move left")
	}
	r.do("move right", "move right")
	r.wantAt("yard", 4, 2)
}

func TestAStalledReaderHindersNobodyAndCatchesUp(t *testing.T) {
	t.Parallel()
	for _, stalled := range []string{"link", "terminal"} {
		t.Run(stalled, func(t *testing.T) {
			eachClient(t, func(t *testing.T, open realClient) {
				s := serve(t, corridor)
				link, far := newProxy(t, s.tcp), *s
				if strings.HasSuffix(t.Name(), "ssh") {
					link.lead(s.ssh)
				}
				far.tcp, far.ssh = link.addr, link.addr
				ann, bob := open(&far, "ann", usual()).play(), s.robot("bob")
				ann.waitAt("K", 2, 2)

				stall := ann.Stall
				if stalled == "link" {
					stall = func() func() { return link.stall(t) }
				}
				resume := stall()
				bob.pace()
				resume()
				start := time.Now()
				ann.waitAt("K▸", 4, 2)
				t.Log("current after", time.Since(start))
				ann.Type("d")
				ann.waitAt("@▸", 2, 2)
			})
		})
	}
}
