package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// save replaces a map the way that most editors do: by renaming a new file over it.
func (s *server) save(name, text string) {
	s.t.Helper()
	temporary := filepath.Join(s.maps, "."+name+".swp")
	check(s.t, os.WriteFile(temporary, []byte(text), 0o600))
	check(s.t, os.Rename(temporary, filepath.Join(s.maps, name+".map")))
}

func TestMapsReloadWhilePeoplePlay(t *testing.T) {
	t.Parallel()
	s := serve(t, "#@....#")
	s.troubled = true
	ann, bob := s.robot("ann"), s.robot("bob")
	bob.do("move right", "move right")
	watcher := s.overSSH("cat").play()
	watcher.Type("qq")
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
