package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cango/cango/internal/test/termtest"
)

func TestACutLinkResumesAsTheSameObject(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	link := newProxy(t, s.tcp)
	ann := s.through(link.addr, t.TempDir(), "ann").play()
	ann.Type("dd")
	ann.waitAt("@▸", 3, 2)
	bob := s.overSSH("bob").play()
	bob.waitAt("K▸", 3, 2)
	witness := s.robot("cat")
	id := witness.only("ann")

	link.cut()
	ann.WaitFor("reconnecting")
	link.lead(s.tcp)
	ann.waitGone("reconnecting")
	ann.waitAt("@▸", 3, 2)
	ann.Type("d")
	bob.waitAt("K▸", 4, 2)
	if now := witness.only("ann"); now != id {
		t.Errorf("she was object %d, and is now %d", id, now)
	}
}

func TestTheSameSSHKeyGetsTheSameObject(t *testing.T) {
	t.Parallel()
	for name, cut := range map[string]bool{"after a cut": true, "while the old link is up": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, key := serve(t, yard), termtest.NewSigner(t)
			old := s.withKey("ann", key).play()
			old.Type("dd")
			bob := s.overTCP("bob").play()
			bob.waitAt("K▸", 3, 2)
			witness := s.robot("cat")
			id := witness.only("ann")
			if cut {
				old.cut()
			}

			ann := s.withKey("someone", key).play()
			ann.WaitFor("Welcome, ann.")
			ann.waitAt("@▸", 3, 2)
			if now := witness.only("ann"); now != id {
				t.Errorf("she was object %d, and is now %d", id, now)
			}
			if !cut {
				wantError(t, old.exit(), "being played from somewhere else")
			}
		})
	}
}

func TestAChangedServerKeyStopsTheClient(t *testing.T) {
	t.Parallel()
	first, second, data := serve(t, yard), serve(t, yard), t.TempDir()
	link, known := newProxy(t, first.tcp), filepath.Join(data, "known_servers")
	advice := []string{"key has changed", link.addr + " had SHA256:", "delete line 1 of " + known}

	ann := first.through(link.addr, data, "ann").play()
	link.cut()
	link.lead(second.tcp)
	wantError(t, ann.exit(), advice...)
	if !ann.Restored() {
		t.Error("the terminal was not restored")
	}

	again := second.through(link.addr, data, "ann")
	wantError(t, again.exit(), advice...)
	if drawn := again.Raw(); len(drawn) > 0 {
		t.Errorf("it drew %q before giving up", drawn)
	}

	check(t, os.WriteFile(known, nil, 0o600))
	second.through(link.addr, data, "ann").play()
}
