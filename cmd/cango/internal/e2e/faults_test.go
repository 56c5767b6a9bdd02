//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cango/cango/internal/test/termtest"
)

// bazaar is a market in which two can each pick up gold and shop, and its cellar.
var bazaar = map[string]string{
	"market": "+++\nstart = true\n[legend]\n1 = { portal = \"cellar\", at = \"1\" }\nM = { npc = \"Pedlar\", sells = [\"potion\"] }\n+++\n" +
		"#.M.M.#\n#.$@$1#\n#.....#",
	"cellar": twoRooms["cellar"],
}

// seized is what a player is told whose character had to be taken from a silent node.
const seized = "The server that you last played on stopped answering."

// scene is three nodes. The market runs on host, where ann came in; bob came in
// by doors; spare has nobody. Each has 1000 gold, and stands at a pedlar.
type scene struct {
	host, doors, spare *process
	ann, bob           traveller
}

func (c *cluster) scene() (s scene) {
	s.host, s.doors = c.node(), c.doorsOnly()
	s.ann = s.host.traveller("ann")
	s.ann.do("move left")
	s.bob = s.doors.traveller("bob")
	s.bob.do("move right")
	s.spare = c.node()
	s.host.wantRooms("market")
	return s
}

// shop has each buy a potion.
func (s scene) shop() {
	s.ann.do("buy potion")
	s.bob.do("buy potion")
}

// wantPotions waits until the two are together, and wants each to have paid for n.
func (s scene) wantPotions(n int32) {
	s.ann.t.Helper()
	s.bob.sees("ann")
	s.ann.sees("bob")
	s.ann.wantGoods(1000-20*int64(n), n)
	s.bob.wantGoods(1000-20*int64(n), n)
}

func TestAKilledNodesRoomsComeBackElsewhere(t *testing.T) {
	s := newCluster(t, bazaar).scene()
	watcher := s.doors.overSSH("cat").play()
	s.doors.watcher("dan", nil, "watch cat").WaitFor("Watching cat")
	s.shop()
	s.ann.savedBy(s.host)
	s.ann.balancer.lead(s.spare.tcp)
	s.host.kill()
	timed(t, "the room was back", func() {
		watcher.WaitFor("This room is moving to another machine")
		watcher.waitGone("One moment")
	})
	s.wantPotions(1)
	s.ann.wantAt("market", 2, 1)
	s.spare.wantRooms("market")
	watcher.WaitFor("1 watching")
}

func TestAKilledDoorsPlayersResumeThroughAnother(t *testing.T) {
	s := newCluster(t, bazaar).scene()
	id := s.bob.Me.ID
	s.shop()
	s.bob.balancer.lead(s.spare.tcp)
	s.doors.kill()
	timed(t, "the player was back", func() { s.bob.do("wait 50") })
	// The room outlived his door, so not even the last second is lost.
	if s.wantPotions(1); s.bob.Me.ID != id {
		t.Errorf("bob was object %d and is %d", id, s.bob.Me.ID)
	}
}

func TestAStoppedNodeHandsOverWithNothingLost(t *testing.T) {
	c := newCluster(t, bazaar)
	s := c.scene()
	s.ann.balancer.lead(s.spare.tcp)
	s.shop()
	timed(t, "the room was back", func() {
		s.host.terminate()
		s.bob.do("look")
	})
	s.wantPotions(1)
	s.spare.wantRooms("market")

	s.bob.balancer.lead(c.node().tcp)
	s.shop()
	s.doors.terminate()
	s.wantPotions(2)
}

func TestAPausedNodeWakesAndOverwritesNothing(t *testing.T) {
	s, key := newCluster(t, bazaar).scene(), termtest.NewSigner(t)
	// Unlike the native client, ssh waits for a frozen node, so this cat is still there when it wakes.
	staleCat := s.host.withKey("cat", key).play()
	s.shop()
	s.ann.savedBy(s.host)
	s.ann.balancer.lead(s.spare.tcp)
	s.host.freeze()
	timed(t, "the room was back", func() { s.bob.do("look") })
	s.ann.do("look") // a purchase is not given again if her old link takes it
	s.shop()
	s.wantPotions(2)
	cat := s.spare.withKey("cat", key).playUntil(seized)
	s.ann.leave() // so that no later save of hers could hide a stale one
	s.bob.savedBy(s.doors)

	check(t, s.host.cmd.Process.Signal(syscall.SIGCONT))
	wantError(t, staleCat.exit(), "played from somewhere else")
	s.host.log.waitFor("another node has taken over a room")
	s.host.log.waitFor("player left", "name=ann")
	s.host.robot("dan").sees("bob")
	s.host.wantRooms()
	cat.Type("\rstill here\r")
	s.bob.hears("cat: still here")

	s.host.terminate() // which writes all that it can
	s.ann = s.ann.again(s.doors.server)
	s.wantPotions(2)
}

func TestAPausedDoorWakesAndThrowsNobodyOut(t *testing.T) {
	c, key := newCluster(t, bazaar), termtest.NewSigner(t)
	host, way := c.node(), newProxy(t, c.broker.addr)
	doors := c.node("--doors-only", "--nats", "nats://"+way.addr)
	staleCat, ann := doors.withKey("cat", key).play(), host.robot("ann")
	ann.sees("cat")
	ann.do("wait 1000")
	doors.waitSaved() // so that it has no save left to be refused
	doors.freeze()
	// Neither NATS nor the room will have left word for it that the cat has moved.
	way.cut()
	ann.until("the cat's body to go", func() bool {
		ann.do("wait 200")
		return !strings.Contains(fmt.Sprint(ann.Objects), "cat")
	})
	cat := host.withKey("cat", key).playUntil(seized)

	check(t, doors.cmd.Process.Signal(syscall.SIGCONT))
	wantError(t, staleCat.exit(), "played from somewhere else")
	cat.Type("\rstill here\r")
	ann.hears("cat: still here")
}

func TestAPostgresOutageLosesNothing(t *testing.T) {
	c := newCluster(t, bazaar)
	s := c.scene()
	c.dbLink.cut()
	s.shop()
	s.host.log.waitFor("saving failed")
	s.doors.log.waitFor("saving failed")
	s.wantPotions(1)
	wantError(t, s.spare.overSSH("cat").exit(), "cannot reach its saves")
	s.bob.leave()

	c.dbLink.lead(c.dbAddr)
	timed(t, "saving worked", func() {
		s.host.log.waitFor("saving works again")
		s.doors.log.waitFor("saving works again")
	})
	s.doors.kill() // so that what bob finds can only be from the database
	s.bob = s.bob.again(s.spare.server)
	s.wantPotions(1)
}

func TestANATSOutageStopsOnlyTheWayToNewRooms(t *testing.T) {
	for _, comesBack := range []string{"whole", "empty"} {
		t.Run(comesBack, func(t *testing.T) {
			c := newCluster(t, bazaar)
			s := c.scene()
			cat, troll := s.doors.overSSH("cat").play(), s.doors.robot("troll")
			c.natsLink.cut()
			if comesBack == "empty" {
				c.broker.kill()
				c.broker = startBroker(t, "--jetstream", "--store_dir", t.TempDir())
			}
			s.host.log.waitFor("NATS cannot be reached")
			s.shop()
			s.wantPotions(1)
			s.host.admin("ban", "troll")
			cat.Type("sddw")
			cat.WaitFor("The servers have lost touch")

			c.natsLink.lead(c.broker.addr)
			timed(t, "the portal worked", func() { cat.waitGone("One moment") })
			wantError(t, troll.running.wait(t, "the ban"), "banned")
			s.host.log.waitFor("the cluster is well again")
			s.bob.until("all to be listed", func() bool {
				s.bob.do("wait 1000", "say /who")
				return containsAll(s.bob.heard(), "ann", "cat (knight 1, cellar)")
			})
			s.ann.do("say /world healed")
			cat.WaitFor("healed")
			s.wantPotions(1)
		})
	}
}

// threeBrokers starts a NATS cluster, and returns its servers by name, and their URLs.
func threeBrokers(t *testing.T) (brokers map[string]*broker, urls string) {
	// Each must be told of the others before any has a port.
	ways, routes, clients := []*proxy{newProxy(t, ""), newProxy(t, ""), newProxy(t, "")}, []string{}, []string{}
	for _, way := range ways {
		routes = append(routes, "nats://"+way.addr)
	}
	brokers = map[string]*broker{}
	for i, way := range ways {
		name := fmt.Sprint("nats", i)
		b := startBroker(t, "--jetstream", "--store_dir", t.TempDir(), "--server_name", name,
			"--cluster_name", "cango", "--cluster", "nats://127.0.0.1:-1", "--routes", strings.Join(routes, ","))
		way.lead(b.listening("route"))
		brokers[name], clients = b, append(clients, "nats://"+b.addr)
	}
	return brokers, strings.Join(clients, ",")
}

// leaseLeader returns the name of the NATS server that leads the bucket of room leases.
func leaseLeader(t *testing.T, urls string) string {
	conn, err := nats.Connect(urls)
	check(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	check(t, err)
	streams := js.ListStreams(t.Context())
	for info := range streams.Info() {
		if strings.HasSuffix(info.Config.Name, "_rooms") && info.Config.Replicas == 3 {
			return info.Cluster.Leader
		}
	}
	t.Fatalf("there is no bucket of leases with three replicas: %v", streams.Err())
	return ""
}

func TestTheWorldOutlivesTheNATSLeader(t *testing.T) {
	c := newCluster(t, bazaar)
	c.broker.kill()
	var brokers map[string]*broker
	brokers, c.nats = threeBrokers(t)
	s := c.scene()
	brokers[leaseLeader(t, c.nats)].kill()
	s.shop()
	timed(t, "a new room opened", func() {
		s.bob.do("move right")
		s.bob.until("the cellar", func() bool { return s.bob.Room == "cellar" })
	})
	s.bob.do("move left")
	s.wantPotions(1)
	s.spare.robot("cat").sees("ann")
	s.ann.do("say /world healed")
	s.bob.hears("ann: healed")
	if all := slices.Concat(s.host.rooms(), s.spare.rooms()); len(all) != 2 {
		t.Errorf("the nodes run %v", all)
	}
}

// freeze sends SIGSTOP, and waits for it to take hold: until then the process still answers.
func (p *process) freeze() {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(syscall.SIGSTOP))
	var status syscall.WaitStatus
	for !status.Stopped() {
		if _, err := syscall.Wait4(p.cmd.Process.Pid, &status, syscall.WUNTRACED, nil); err != syscall.EINTR {
			check(p.t, err)
		}
	}
}
