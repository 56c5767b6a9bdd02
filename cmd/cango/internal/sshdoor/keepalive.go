package sshdoor

import (
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/internal/watchdog"

	"golang.org/x/crypto/ssh"
)

// roundTripSamples is how many measurements the round trip is the least of. An
// answer that queued behind output says nothing about the link.
const roundTripSamples = 3

// keepAlive measures the round trip, and drops a client that stops answering. Between times it has no goroutine.
func (c *connection) keepAlive(samples []time.Duration) {
	defer c.hangUpOnPanic()
	sent := time.Now()
	late := watchdog.After(c.door.timing.stall, func() { c.drop("no answer to a keepalive") })
	_, _, err := c.ssh.SendRequest("keepalive@openssh.com", true, nil)
	late.Stop()
	if err != nil {
		return
	}
	samples = append(samples[max(0, len(samples)-roundTripSamples+1):], time.Since(sent))
	c.roundTrip.Store(int64(slices.Min(samples)))
	time.AfterFunc(c.door.timing.keepalive, func() { c.keepAlive(samples) })
}

// isKeepalive reports whether request is one that an honest client repeats for
// as long as it stays. PuTTY's measures the window.
func isKeepalive(request *ssh.Request) bool {
	return strings.HasPrefix(request.Type, "keepalive") || strings.HasPrefix(request.Type, "winadj@")
}
