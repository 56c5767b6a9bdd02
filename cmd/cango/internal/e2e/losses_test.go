//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/cango/cango/internal/test/termtest"
)

func TestDeletedSavesAreNoticedAndCanBeKept(t *testing.T) {
	t.Parallel()
	for name, deleted := range map[string]string{"the file": "cango.db", "the folder": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, key, args := t.TempDir(), termtest.NewSigner(t), []string{"--maps", draw(t, twoRooms), "--rules", richRules(t), "--stop-warning", "0"}
			p := spawn(t, data, args...)
			ann := p.withKey("ann", key).play()
			check(t, os.RemoveAll(filepath.Join(data, deleted)))
			p.wantTrouble("has been deleted or replaced")
			ann.WaitFor("cannot save just now")
			ann.Type("dd")
			ann.WaitFor("2000")
			p.waitSaved()
			backup := filepath.Join(t.TempDir(), "world.tar.gz")
			p.admin("backup", backup)
			p.signal(syscall.SIGTERM)
			wantError(t, p.ended.wait(t, "the server to exit"), "exit status 1")
			p.log.waitFor("the world was kept in", "cango admin restore")
			rescued, err := filepath.Glob(filepath.Join(data, "rescue-*.tar.gz"))
			check(t, err)

			spawn(t, data, args...).log.waitFor("The old one was rescued", rescued[0])
			for _, archive := range []string{backup, rescued[0]} {
				fresh := &server{t: t, data: t.TempDir()}
				fresh.admin("restore", archive)
				spawn(t, fresh.data, args...).withKey("ann", key).play().WaitFor("2000")
			}
		})
	}
}

func TestEmptySavesBesideOldKeysAreWarnedOf(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	spawn(t, data, "--stop-warning", "0").terminate()
	check(t, os.Truncate(filepath.Join(data, "cango.db"), 0))
	spawn(t, data).log.waitFor("WARN", "a new world begins", "restore a backup")
}

func TestAPurchaseWaitsForItsNodeToReachTheDatabase(t *testing.T) {
	for _, away := range []string{"PostgreSQL from one node", "both services from all"} {
		t.Run(away, func(t *testing.T) {
			c, key := newCluster(t, bazaar), termtest.NewSigner(t)
			way := newProxy(t, c.dbAddr)
			first, second := c.node("--db", c.through(way)), c.doorsOnly()
			ann := first.withKey("ann", key).play()
			way.cut()
			if away == "both services from all" {
				c.dbLink.cut()
				c.natsLink.cut()
				second.wantTrouble("the database cannot be reached")
			}
			ann.Type("aw")
			ann.WaitFor("A number buys")
			ann.Type("1")
			ann.WaitFor("980")
			ann.Type("s")
			ann.waitGone("A number buys")
			ann.Type("qy")
			check(t, ann.exit())
			first.wantTrouble("saving failed")

			c.dbLink.lead(c.dbAddr)
			eventually(t, "the second node to have the database", func() bool { return !containsAll(second.get("/healthz"), "database") })
			ann = second.withKey("ann", key).playUntil("Waiting for your last server to save")
			way.lead(c.dbAddr)
			c.natsLink.lead(c.broker.addr)
			ann.WaitFor("980")
			first.wantHealthy()
			wantText(t, first.get("/metrics"), "cango_saves_lost_total 0")
		})
	}
}

func TestANodeThatComesBackTooLateTellsOfWhatWasLost(t *testing.T) {
	c, key := newCluster(t, bazaar), termtest.NewSigner(t)
	way := newProxy(t, c.dbAddr)
	first, second := c.node("--db", c.through(way)), c.doorsOnly()
	ann := first.withKey("ann", key).play()
	way.cut()
	ann.Type("a")
	ann.WaitFor("1000")
	ann.WaitFor("cannot save just now")
	ann.Type("qy")
	check(t, ann.exit())

	timed(t, "the character was taken", func() { ann = second.withKey("ann", key).playUntil(seized) })
	way.lead(c.dbAddr)
	first.log.waitFor("ERROR", "a save was refused", "name=ann", "gold=1000")
	ann.WaitFor("came back too late")
	wantText(t, first.get("/metrics"), "cango_saves_lost_total 1")
	wantText(t, second.get("/metrics"), "cango_characters_seized_total 1")
	wantText(t, first.admin("status"), "1 saves were refused; the last was of ann", "+1000 gold")
}
