package e2e

import (
	"crypto/ed25519"
	"crypto/tls"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/internal/test/servicetest"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/internal/wire"
)

// fingerprints returns the keys that a server printed at its start, once it has had a player.
func (s *server) fingerprints() []string {
	s.log.waitFor("player entered") // which comes after them
	return regexp.MustCompile(`Its key: \S+`).FindAllString(s.log.String(), -1)
}

func TestAWorldIsCopiedIntoPostgresAndServedWithoutNATS(t *testing.T) {
	t.Parallel()
	db, args := servicetest.Postgres(t), []string{"--maps", draw(t, twoRooms), "--rules", richRules(t), "--stop-warning", "0s"}
	old := spawn(t, t.TempDir(), args...)
	ann := old.traveller("ann")
	ann.do("move right", "move right", "buy potion")
	old.admin("ban", "192.0.2.0/24", "a school")
	said, _ := cango(t, "admin", "copy", "--data", old.data, "--db", db).CombinedOutput()
	wantText(t, string(said), "another cango is using")
	old.terminate()
	wantText(t, old.admin("copy", "--db", db), "Characters: 1.")

	for potions := int32(1); potions <= 2; potions++ {
		next := spawn(t, t.TempDir(), append(args, "--db", db)...)
		ann.balancer.lead(next.tcp)
		if !slices.Equal(next.fingerprints(), old.fingerprints()) {
			t.Errorf("the keys were %v and are %v", old.fingerprints(), next.fingerprints())
		}
		ann.wantGoods(2000-20*int64(potions), potions)
		wantText(t, next.admin("list"), "a school")
		ann.do("buy potion")
		next.terminate()
	}
}

func TestAnyNodeAdmitsAnyPlayerAndOnlyOnce(t *testing.T) {
	c := newCluster(t, twoRooms)
	nodes := []*process{c.node(), c.node(), c.node()}
	ann, key := nodes[0].traveller("ann"), termtest.NewSigner(t)
	ann.do("move right", "move right")
	bob, id := nodes[0].withKey("bob", key).play(), ann.Me.ID
	for i, n := range []*process{nodes[1], nodes[2], nodes[0]} {
		ann.do("buy potion")
		oldAnn, oldBob := ann, bob
		ann, bob = ann.again(n.server), n.withKey("bob", key).play()
		wantError(t, oldAnn.running.wait(t, "the older bot to end"), "played from somewhere else")
		wantError(t, oldBob.exit(), "played from somewhere else")
		if ann.wantGoods(1980-20*int64(i), int32(i+1)); ann.Me.ID != id {
			t.Errorf("ann was object %d and is %d", id, ann.Me.ID)
		}
		if len(n.fingerprints()) != 2 || !slices.Equal(n.fingerprints(), nodes[0].fingerprints()) {
			t.Errorf("the keys are %v and %v", n.fingerprints(), nodes[0].fingerprints())
		}
		ann.only("bob")
		ann.asks("/who", "2 playing")
	}

	// A guest's name is in no database, and is taken all the same.
	nodes[0].withKey("cat", nil).play()
	thief := nodes[1].overSSH("x")
	thief.WaitFor("Who goes there?")
	thief.Type("CAT\r")
	thief.WaitFor("The name CAT is taken")
}

func TestPlayersOnDifferentNodesFightSideBySide(t *testing.T) {
	// The only free cells are on either side of the skeleton.
	c := newCluster(t, map[string]string{"pit": "#####\n#@s.#\n#####"})
	host, left, right := c.node(), c.doorsOnly(), c.doorsOnly()
	ann, bob := left.robot("ann"), right.robot("bob")
	ann.sees("bob")
	bob.sees("ann")
	skeletonHP := func(r *robot) int {
		for _, o := range r.Objects {
			if o.Kind == "skeleton" {
				return o.HP
			}
		}
		return 0
	}
	for i, pair := 0, []*robot{ann, bob}; skeletonHP(ann) > 0; i++ {
		striker, witness := pair[i%2], pair[1-i%2]
		before := skeletonHP(witness)
		striker.do("attack")
		witness.until("the other's blow to show", func() bool { return skeletonHP(witness) < before })
		striker.do("look")
	}
	if ann.do("look"); ann.Me.XP == 0 || bob.Me.XP == 0 {
		t.Errorf("the kill earned ann %d XP and bob %d", ann.Me.XP, bob.Me.XP)
	}
	host.wantRooms("pit")
	left.wantRooms()
	right.wantRooms()
}

func TestRoomsArePlacedByLoadAndPortalsCrossNodes(t *testing.T) {
	c := newCluster(t, twoRooms)
	doors := c.doorsOnly()
	early := doors.overSSH("bob")
	early.Type(enter)
	early.WaitFor("No machine is running rooms")
	busy := c.node()
	early.WaitFor("Welcome, bob")
	early.Type("qy")
	check(t, early.exit())

	ann, idle := doors.robot("ann"), c.node()
	id := ann.Me.ID
	ann.do("move right", "move right", "move right", "move right")
	ann.until("the cellar", func() bool { return ann.Room == "cellar" })
	ann.wantAt("cellar", 2, 0)
	busy.wantRooms("market")
	idle.wantRooms("cellar")
	doors.wantRooms()
	wantText(t, doors.admin("status"), "doors only", busy.tcp)
	if cat := busy.robot("cat"); cat.Me.ID == id {
		t.Errorf("both are object %d", id)
	}
	ann.do("move left")
	ann.until("the market", func() bool { return ann.Room == "market" })
	if ann.wantGoods(2000, 0); ann.Me.ID != id || ann.Corrections != 0 {
		t.Errorf("she was object %d, and is now %+v after %d corrections", id, ann.Me, ann.Corrections)
	}
}

func TestNodesRelayAtTheAdvertisedAddress(t *testing.T) {
	c := newCluster(t, twoRooms)
	way := newProxy(t, "")
	host, doors := c.node("--advertise", way.addr), c.doorsOnly()
	ann := doors.overSSH("ann")
	ann.Type(enter)
	doors.log.waitFor("cannot reach another node", way.addr)
	way.lead(host.tcp)
	ann.WaitFor("Welcome, ann")
}

func TestChatAndAdminCommandsReachEveryNode(t *testing.T) {
	c := newCluster(t, twoRooms)
	a, b, other := c.node(), c.node(), c.node()
	cat := other.robot("cat")
	cat.do("move right", "move right", "move right", "move right")
	cat.until("the cellar", func() bool { return cat.Room == "cellar" })
	ann, bob := a.robot("ann"), b.robot("bob")
	ann.do("say in the room", "say /w bob a secret", "say /world to all")
	wantText(t, bob.hears("ann: to all"), "ann: in the room", "ann: a secret")
	if heard := cat.hears("ann: to all"); heard != "ann: to all\n" {
		t.Errorf("from another room, cat heard %q", heard)
	}
	ann.asks("/who", "3 playing", "bob (knight 1, market)", "cat (knight 1, cellar)")
	wantText(t, b.admin("who"), "ann", "bob", "cat")

	a.admin("say", "back in five")
	bob.hears("back in five")
	cat.hears("back in five")
	a.admin("kick", "bob", "be nice")
	wantError(t, bob.running.wait(t, "the kick"), "kicked from the server: be nice")
	key := termtest.NewSigner(t)
	dan := other.withKey("dan", key).play()
	a.admin("ban", "dan", "cheating")
	wantError(t, dan.exit(), "banned", "cheating")
	wantError(t, b.withKey("dan", key).exit(), "banned")
}

func TestARelayFromAnotherKeyIsRefused(t *testing.T) {
	n := newCluster(t, twoRooms).node()
	_, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	config, err := wire.TLS(key, func(ed25519.PublicKey) error { return nil })
	check(t, err)
	config.NextProtos = []string{"cango-relay"}
	conn, err := tls.Dial("tcp", n.tcp, config)
	check(t, err) // in TLS 1.3 the client has finished before its key is judged
	defer conn.Close()
	_, err = conn.Read(make([]byte, 1))
	wantError(t, err, "bad certificate")
	n.log.waitFor("without the cluster's key")
}

func TestANodeThatCannotJoinSaysWhy(t *testing.T) {
	c := newCluster(t, twoRooms)
	first := c.node()
	ann := first.robot("ann")
	moved := draw(t, map[string]string{"market": strings.Replace(twoRooms["market"], "$$.", "$.$", 1), "cellar": twoRooms["cellar"]})
	wantText(t, c.refusal("--maps", moved), "maps, rules or version differ", first.tcp)
	wantText(t, c.refusal("--rules", ""), "maps, rules or version differ")
	wantText(t, c.refusal("--nats", "nats://"+startBroker(t).addr), "start nats-server with --jetstream")
	dead := newProxy(t, "").addr
	wantText(t, c.refusal("--nats", "nats://"+dead), "cannot reach NATS")
	wantText(t, c.refusal("--db", "postgres://"+dead+"/cango"), "cannot use PostgreSQL")
	ann.do("move right")
	c.node("--maps", draw(t, twoRooms)).robot("bob").sees("ann")
}

func TestNodesNeverMixMapsWhileTheyReload(t *testing.T) {
	before := map[string]string{"yard": "#@....#"}
	c := newCluster(t, before)
	host := c.node()
	ann := host.robot("ann")
	doorsMaps := draw(t, before)
	doors := c.node("--doors-only", "--maps", doorsMaps)
	host.maps, doors.maps = c.maps, doorsMaps
	bob := doors.overSSH("bob").play()

	host.save("yard", "##@...#")
	bob.WaitFor("The servers disagree about the maps")
	doors.log.waitFor("different maps or rules")
	ann.until("the wall to push her aside", func() bool { return ann.Me.X > 1 })

	doors.save("yard", "##@...#")
	bob.waitGone("One moment")
	doors.log.waitFor("the cluster is well again")
	ann.sees("bob")
}
