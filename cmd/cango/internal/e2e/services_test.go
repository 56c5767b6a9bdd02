//go:build unix

package e2e

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/cango/cango/internal/test/servicetest"
)

func TestANodeOutlastsARejectedNATSPassword(t *testing.T) {
	c := newCluster(t, bazaar)
	s, strict := c.scene(), startBroker(t, "--user", "cango", "--pass", "changed")
	c.natsLink.cut()
	c.natsLink.lead(strict.addr)
	// The library gives up at the second rejection, unless it is told not to.
	eventually(t, "many rejections", func() bool { return strings.Count(strict.log.String(), "authentication error") > 3*3 })
	s.host.wantTrouble("NATS")
	c.natsLink.lead(c.broker.addr)
	for _, node := range []*process{s.host, s.doors, s.spare} {
		node.wantHealthy()
	}
	s.spare.robot("cat").sees("ann")
}

func TestOneNATSServerMayHaveAClusterName(t *testing.T) {
	c := newCluster(t, bazaar)
	c.natsLink.lead(startBroker(t, "--jetstream", "--store_dir", t.TempDir(), "--cluster_name", "cango").addr)
	c.scene().wantPotions(0)
}

func TestAnOrdinaryUserMustOwnTheDatabase(t *testing.T) {
	role := "cango_" + strings.ToLower(rand.Text())
	admin := servicetest.Postgres(t)
	servicetest.Execute(t, admin, "CREATE ROLE "+role+" LOGIN PASSWORD 'secret'")
	t.Cleanup(func() { servicetest.Execute(t, admin, "DROP ROLE "+role) })
	c := newCluster(t, bazaar)
	own, err := url.Parse(c.db)
	check(t, err)
	servicetest.Execute(t, c.db, "REVOKE CREATE ON SCHEMA public FROM PUBLIC") // as from PostgreSQL 15 on
	own.User = url.UserPassword(role, "secret")
	c.db = own.String()

	_, mend, found := strings.Cut(c.refusal(), "administrator: ")
	if !found {
		t.Fatal("the refusal names no mend")
	}
	servicetest.Execute(t, admin, mend)
	c.scene().wantPotions(0)
}

func TestASilentDatabaseIsExplained(t *testing.T) {
	c := newCluster(t, bazaar)
	p := c.node()
	c.dbLink.stall(t)
	wantText(t, c.refusal(), "did not answer within 3s")
	timed(t, "the newcomer was told", func() { wantError(t, p.overSSH("ann").exit(), "cannot reach its saves") })
	p.wantTrouble("the database cannot be reached")
}

// bouncer starts PgBouncer in front of a database, and returns the URL by way of it.
func bouncer(t *testing.T, database, mode string) string {
	target, err := url.Parse(database)
	check(t, err)
	l, err := net.Listen("tcp", "127.0.0.1:0") // it cannot be asked for any free port
	check(t, err)
	check(t, l.Close())
	dir, err := os.MkdirTemp("", "cango-bouncer") //nolint:usetesting // another user must be able to enter it
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	password, _ := target.User.Password()
	config := filepath.Join(dir, "pgbouncer.ini")
	check(t, os.Chmod(dir, 0o755))
	check(t, os.WriteFile(config, fmt.Appendf(nil,
		"[databases]\n* = host=%s port=%s user=%s password=%s\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\n"+
			"unix_socket_dir =\nauth_type = any\npool_mode = %s\n",
		target.Hostname(), target.Port(), target.User.Username(), password, l.Addr().(*net.TCPAddr).Port, mode), 0o644))
	cmd, log := exec.Command(servicetest.PgBouncer(t), config), newTranscript(t)
	if os.Geteuid() == 0 { // which it refuses to be
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	cmd.Stderr = log
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it has ended only if the test has failed
		_ = cmd.Wait()
	})
	log.waitFor("process up")
	target.Host = l.Addr().String()
	return target.String()
}

func TestPgBouncerMayStandInFront(t *testing.T) {
	for _, mode := range []string{"session", "transaction"} {
		t.Run(mode, func(t *testing.T) {
			c := newCluster(t, bazaar)
			c.db = bouncer(t, c.db, mode)
			s := c.scene()
			s.shop()
			s.bob.leave()
			s.bob = s.bob.again(s.spare.server)
			s.wantPotions(1)
			if log := s.host.log.String() + s.doors.log.String() + s.spare.log.String(); strings.Contains(log, "ERROR") {
				t.Errorf("the nodes logged:\n%s", log)
			}
		})
	}
}

func TestANodeJoinsAfterAMapIsDeletedOnAll(t *testing.T) {
	c := newCluster(t, map[string]string{"attic": "#@.#", "yard": yard})
	host, doors := c.node(), c.doorsOnly()
	ann := doors.robot("ann")
	check(t, os.Remove(filepath.Join(c.maps, "attic.map")))
	host.log.waitFor("maps reloaded", "removed=[attic]")
	doors.log.waitFor("maps reloaded", "removed=[attic]")
	ann.until("the yard", func() bool { return ann.Room == "yard" })
	c.node().robot("bob").sees("ann")
}
