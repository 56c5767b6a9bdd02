package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
)

// save replaces a map the way that most editors do: by renaming a new file over it.
func (s *server) save(name, text string) {
	s.t.Helper()
	temporary := filepath.Join(s.maps, "."+name+".swp")
	check(s.t, os.WriteFile(temporary, []byte(text), 0o600))
	check(s.t, os.Rename(temporary, filepath.Join(s.maps, fileOf(name))))
}

func TestMapsReloadWhilePeoplePlay(t *testing.T) {
	t.Parallel()
	s := serve(t, "#@....#")
	s.troubled = true
	ann, bob := s.robot("ann"), s.robot("bob")
	bob.do("move right", "move right")
	watcher := s.overSSH("cat").play()
	watcher.Type("qy")
	check(t, watcher.exit())
	id := ann.Me.ID

	s.save("yard", "##@...#")
	ann.until("the wall to push her aside", func() bool { return ann.Me.X == 2 })
	if bob.do("look"); ann.Me.ID != id || bob.Me.X != 4 {
		t.Errorf("ann was object %d and is %d; bob is on %d", id, ann.Me.ID, bob.Me.X)
	}

	s.save("yard", "##@.?.#")
	s.log.waitFor("last good version stays", "yard.map:1:5")
	ann.do("move right")

	s.save("zoo", "#@.#")
	s.save("yard", "+++\n[legend]\n1 = { portal = \"zoo\" }\n+++\n##@..1#")
	s.log.waitFor("maps reloaded", "zoo")
	bob.until("the portal", func() bool {
		if bob.do("wait 200", "move right"); bob.Room == "yard" {
			bob.do("move left")
		}
		return bob.Room == "zoo"
	})
}

func TestACommentChangesNothing(t *testing.T) {
	t.Parallel()
	const text = "+++\n[legend]\nr = { monster = \"rat\" }\n+++\n#@$###########r#"
	s := serve(t, text)
	ann := s.robot("ann")
	rat := ann.only("Rat")
	ann.do("move right", "move left")
	gold := ann.Me.Gold
	s.save("yard", "; A comment.\n"+text)
	s.log.waitFor("maps reloaded")
	if ann.do("wait 200", "move right"); ann.only("Rat") != rat || ann.Me.Gold != gold || gold == 0 {
		t.Errorf("the rat was object %d and she had %d gold; now: %+v", rat, gold, ann.Report)
	}
}

func TestTheWorldIsTheFiles(t *testing.T) {
	t.Parallel()
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, twoRooms) })
	s.troubled = true
	file := func(name string) string { return filepath.Join(s.maps, name+".map") }
	ann := s.robot("ann")
	ann.do("move right", "move right", "move right", "move right")

	check(t, os.Symlink("nowhere", file("dangling")))
	check(t, os.Rename(file("cellar"), file("vault")))
	ann.hears("cellar is no longer part of this world")
	ann.until("the market", func() bool { return ann.Room == "market" })
	s.log.waitFor("a portal leads nowhere")
	wantText(t, s.admin("status"), "dangling.map is a link to nothing", `market.map has a portal to "cellar", which is gone`)

	// The map with the dead portal still reloads, and a broken one beside it keeps its last version.
	s.save("vault", "#@?#")
	s.save("market", strings.Replace(twoRooms["market"], "Pedlar", "Tinker", 1))
	ann.sees("Tinker")
	s.log.waitFor("last good version stays")
	wantText(t, s.admin("status"), "rejected", "vault.map:1:3")

	check(t, errors.Join(os.Remove(file("market")), os.Remove(file("dangling"))))
	ann.until("the vault", func() bool { return ann.Room == "vault" })
	s.robot("bob").wantAt("vault", 3, 0)

	check(t, os.Remove(file("vault")))
	s.log.waitFor("the last good world stays")
	s.save("north", "+++\n[legend]\n1 = { portal = \"south\", at = \"1\" }\n+++\n#@.1#")
	s.save("south", "+++\n[legend]\n1 = { portal = \"north\", at = \"1\" }\n+++\n#@.1#")
	ann.until("the north", func() bool { return ann.Room == "north" })
	eventually(t, "nothing to be rejected", func() bool { return !strings.Contains(s.admin("status"), "rejected") })
}

func TestPlayersOutliveAMapThatShrinks(t *testing.T) {
	t.Parallel()
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, map[string]string{"yard": "+++\nstart = true\n+++\n#@....#"}) })
	all := []*robot{s.robot("ann"), s.robot("bob"), s.robot("cat"), s.robot("dan")}
	s.save("yard", "+++\nstart = true\n+++\n#@.#")
	s.log.waitFor("maps reloaded")
	for _, r := range all {
		r.do("wait 300")
		r.asks("/who", "4 playing")
	}
}

func TestStuckLeadsToTheStart(t *testing.T) {
	t.Parallel()
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, twoRooms) })
	ann := s.robot("ann")
	ann.do("move right", "move right", "move right", "move right", "say /stuck")
	ann.until("the market", func() bool { return ann.Room == "market" })
	ann.wantAt("market", 1, 1)
}
