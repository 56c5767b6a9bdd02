package e2e

import (
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cango/cango/internal/test/servicetest"
)

// cluster is one world's own database, NATS and files, for nodes to be started on.
type cluster struct {
	t *testing.T
	// Nodes reach both services through links that a test can cut.
	db, nats         string
	dbLink, natsLink *proxy
	dbAddr           string
	broker           *broker
	maps, rules      string
}

// newCluster readies a world with no nodes yet, and makes the test parallel.
func newCluster(t *testing.T, texts map[string]string) *cluster {
	t.Helper()
	t.Parallel()
	db, err := url.Parse(servicetest.Postgres(t))
	check(t, err)
	c := &cluster{t: t, dbAddr: db.Host, dbLink: newProxy(t, db.Host), maps: draw(t, texts), rules: richRules(t)}
	c.broker = startBroker(t, "--jetstream", "--store_dir", t.TempDir())
	c.natsLink, db.Host = newProxy(t, c.broker.addr), c.dbLink.addr
	c.db, c.nats = db.String(), "nats://"+c.natsLink.addr
	return c
}

// through returns the URL of the database by way of another link.
func (c *cluster) through(way *proxy) string {
	return strings.Replace(c.db, c.dbLink.addr, way.addr, 1)
}

func (c *cluster) flags(more ...string) []string {
	return append([]string{"--db", c.db, "--nats", c.nats, "--maps", c.maps, "--rules", c.rules, "--stop-warning", "0s"}, more...)
}

// node starts a server with the cluster's flags, which more can override.
func (c *cluster) node(more ...string) *process {
	c.t.Helper()
	p := spawn(c.t, c.t.TempDir(), c.flags(more...)...)
	c.t.Cleanup(func() {
		// A node survives both. GOFLAGS=-race builds it with the race detector.
		if log := p.log.String(); strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") {
			c.t.Errorf("the node at %s had a fault", p.tcp)
		}
	})
	return p
}

func (c *cluster) doorsOnly() *process { return c.node("--doors-only") }

// refusal starts a server that must fail, and returns what it said.
func (c *cluster) refusal(more ...string) string {
	c.t.Helper()
	cmd := cango(c.t, append([]string{"serve", "--data", c.t.TempDir(), "--tcp", "127.0.0.1:0", "--ssh", "off"}, c.flags(more...)...)...)
	said := new(strings.Builder)
	cmd.Stderr = said
	check(c.t, cmd.Start())
	c.t.Cleanup(func() { _ = cmd.Process.Kill() }) // it has ended, unless the test has failed
	wantError(c.t, background(cmd.Wait).wait(c.t, "the server to refuse"), "exit status 1")
	return said.String()
}

// rooms returns those that a node is running.
func (s *server) rooms() []string {
	s.t.Helper()
	listed := regexp.MustCompile(`(?m)^rooms +(.*)$`).FindStringSubmatch(s.admin("status"))[1]
	return strings.Fields(strings.TrimPrefix(listed, "none running"))
}

func (s *server) wantRooms(want ...string) {
	s.t.Helper()
	if got := s.rooms(); !slices.Equal(got, want) {
		s.t.Fatalf("the node at %s runs %v; want %v", s.tcp, got, want)
	}
}

// traveller is a robot behind a load balancer, which can lead it to another node.
type traveller struct {
	*robot
	balancer *proxy
	keys     string
}

func (s *server) traveller(name string) traveller {
	s.t.Helper()
	balancer, keys := newProxy(s.t, s.tcp), s.t.TempDir()
	return traveller{newRobot(s.t, balancer.addr, keys, name, true), balancer, keys}
}

// again connects with the same key through another node, which must prove the key that was pinned.
func (r traveller) again(s *server) traveller {
	r.t.Helper()
	r.balancer.lead(s.tcp)
	return traveller{newRobot(r.t, r.balancer.addr, r.keys, r.Me.Name, true), r.balancer, r.keys}
}

// sees waits until one of the given name is in view, and no second.
func (r *robot) sees(name string) {
	r.t.Helper()
	r.until(name+" in view", func() bool {
		r.do("wait 50")
		n := 0
		for _, o := range r.Objects {
			if o.Name == name {
				n++
			}
		}
		return n == 1
	})
}

func (r *robot) wantGoods(gold int64, potions int32) {
	r.t.Helper()
	if r.do("look"); r.Me.Gold != gold || r.Me.Items["potion"] != potions {
		r.t.Fatalf("%s has %d gold and %v; want %d gold and %d potions", r.Me.Name, r.Me.Gold, r.Me.Items, gold, potions)
	}
}

// timed logs how long a recovery takes, for docs/performance.md. Patience is what bounds it.
func timed(t *testing.T, what string, recovery func()) {
	t.Helper()
	began := time.Now()
	recovery()
	t.Logf("%s after %v", what, time.Since(began).Round(10*time.Millisecond))
}

// broker is a nats-server process.
type broker struct {
	addr string
	log  *transcript
	kill func()
}

func startBroker(t *testing.T, args ...string) *broker {
	t.Helper()
	cmd := exec.Command(servicetest.NATSServer(t), append([]string{"--addr", "127.0.0.1", "--port", "-1"}, args...)...)
	logged, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	b := &broker{log: newTranscript(t)}
	ended := background(func() error {
		b.log.follow(logged)
		return cmd.Wait()
	})
	b.kill = func() {
		_ = cmd.Process.Kill() // it may be dead already
		<-ended.done
	}
	t.Cleanup(b.kill)
	b.addr = b.listening("client")
	return b
}

// listening returns the address at which the broker takes a kind of connection.
func (b *broker) listening(kind string) string {
	words := "Listening for " + kind + " connections on "
	b.log.waitFor(words)
	return regexp.MustCompile(words + `(\S+)`).FindStringSubmatch(b.log.String())[1]
}
