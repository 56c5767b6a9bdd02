package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/termtest"
)

// twoRooms is a market with gold and a merchant, and a cellar behind a portal. Each side of that has one cell
// to arrive on, since a character that leaves the game in a portal does not keep the way that it faced.
var twoRooms = map[string]string{
	"market": "+++\nstart = true\n[legend]\n1 = { portal = \"cellar\", at = \"1\" }\nM = { npc = \"Pedlar\", says = [\"Fine wares!\"], sells = [\"potion\"] }\n+++\n" +
		"#..M.##\n#@$$.1#",
	"cellar": "+++\n[legend]\n1 = { portal = \"market\", at = \"1\" }\n+++\n#1..@.#",
}

// richRules makes each pile of gold buy fifty potions.
func richRules(t *testing.T) string {
	file := filepath.Join(t.TempDir(), "rules.toml")
	check(t, os.WriteFile(file, []byte("[loot]\npile = 1000\n[item.potion]\nprice = 20\n"), 0o600))
	return file
}

func TestACleanStopLosesNothingAndClientsReturn(t *testing.T) {
	t.Parallel()
	data, args := t.TempDir(), []string{"--maps", draw(t, twoRooms), "--rules", richRules(t)}
	first := spawn(t, data, args...)
	link := newProxy(t, first.tcp)
	ann := newRobot(t, link.addr, t.TempDir(), "ann", true)
	ann.do("move right", "move right", "buy potion", "move right", "move right", "move right")
	bob := first.overSSH("bob").play()
	first.terminate()
	wantError(t, bob.exit(), "server is stopping")
	if !bob.Restored() {
		t.Error("the terminal was not restored")
	}

	link.lead(spawn(t, data, args...).tcp) // from another folder, and under the same key
	ann.do("look")
	if ann.wantAt("cellar", 3, 0); ann.Me.Gold != 1980 || ann.Me.Items["potion"] != 1 {
		t.Errorf("she has %+v", ann.Me)
	}
}

func TestAKillLosesNothingSavedAndNeverHalfAPurchase(t *testing.T) {
	t.Parallel()
	data, keys, args := t.TempDir(), t.TempDir(), []string{"--maps", draw(t, twoRooms), "--rules", richRules(t)}
	link := newProxy(t, "")
	restart := func() (*process, *robot) {
		p := spawn(t, data, args...)
		link.lead(p.tcp)
		return p, newRobot(t, link.addr, keys, "ann", false)
	}
	p, ann := restart()
	ann.do("move right", "move right")
	ann.savedBy(p)
	for round, had := 1, int32(0); round <= 4; round++ {
		for range 3 * round {
			ann.do("buy potion")
		}
		bought := ann.Me.Items["potion"]
		if round == 4 {
			ann.savedBy(p)
			had = bought
		}
		p.kill()
		p, ann = restart()
		potions := ann.Me.Items["potion"]
		if ann.wantAt("market", 3, 1); ann.Me.Gold+20*int64(potions) != 2000 || potions < had || potions > bought {
			t.Fatalf("round %d: after %d potions were safe and %d bought, she has %+v", round, had, bought, ann.Me)
		}
		had = potions
	}
}

func TestAnUnreadableKeyStopsTheStartAndIsKept(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"server_key", "ssh_host_key"} {
		file := filepath.Join(t.TempDir(), name)
		check(t, os.WriteFile(file, []byte("rubbish"), 0o600))
		out, err := cango(t, "serve", "--data", filepath.Dir(file), "--tcp", "127.0.0.1:0", "--ssh", "127.0.0.1:0").CombinedOutput()
		if kept, _ := os.ReadFile(file); err == nil || !strings.Contains(string(out), file) || string(kept) != "rubbish" {
			t.Errorf("%v: %s; the file holds %q", err, out, kept)
		}
	}
}

func TestACharacterWhoseRoomIsGoneStartsOverWithAWarning(t *testing.T) {
	t.Parallel()
	keys, link := t.TempDir(), newProxy(t, "")
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, twoRooms) })
	link.lead(s.tcp)
	ann := newRobot(t, link.addr, keys, "ann", false)
	ann.do("move right", "move right", "move right", "move right")
	ann.leave()
	s.stop()
	link.lead(serve(t, yard, func(next *host.Settings) { next.Data = s.data }).tcp)
	ann = newRobot(t, link.addr, keys, "ann", false)
	ann.hears("The room where you left off is gone")
	if ann.wantAt("yard", 1, 2); ann.Me.Gold == 0 {
		t.Error("her gold is gone too")
	}
}

func TestALinkThatDropsInAPortalLeavesOneBodyInOneRoom(t *testing.T) {
	t.Parallel()
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, twoRooms) })
	link := newProxy(t, s.tcp)
	ann := newRobot(t, link.addr, t.TempDir(), "ann", true)
	ann.do("move right", "move right", "move right")
	for i := range 6 {
		step, room := "move right", "cellar"
		if i%2 == 1 {
			step, room = "move left", "market"
		}
		ann.do("wait 130")
		_, err := fmt.Fprintln(ann.pipe, step)
		check(t, err)
		link.cut()
		link.lead(s.tcp)
		if ann.read(); ann.Room != room {
			t.Fatalf("step %d led to %+v", i, ann.Report)
		}
	}
	witness := s.robot("bob")
	witness.only("ann")
	witness.asks("/who", "2 playing", "ann (knight 1, market)")
}

func TestOneCharacterOverSSHAndTCP(t *testing.T) {
	t.Parallel()
	s, key, keys := serve(t, yard), termtest.NewSigner(t), t.TempDir()
	ann := s.withKey("ann", key).play()
	ann.Type("dd/link\r")
	ann.WaitFor("tell nobody")
	code := regexp.MustCompile(`[A-Z2-7]{4}-[A-Z2-7]{4}`).FindString(ann.Text())
	ann.waitAt("@", 3, 2)

	thief := s.through(s.tcp, keys, "x")
	thief.WaitFor("Who goes there?")
	thief.Type("ANN\r")
	thief.WaitFor("The name ANN is taken")

	spare := newRobot(t, s.tcp, keys, "spare", false)
	spare.asks("/link AAAA-AAAA", "wrong, used or too old")
	spare.asks("/link "+code, "Linked.")
	spare.asks("/keys", "1. SHA256:", "(this one)")
	same := newRobot(t, s.tcp, keys, "Ann", false)
	same.wantAt("yard", 3, 2)
	wantError(t, ann.exit(), "played from somewhere else")

	same.asks("/unlink 2", "cannot remove the key that you are using")
	same.asks("/unlink 1", "Removed SHA256:")
	s.withKey("ann", key).WaitFor("ann2")
	for range 4 {
		same.asks("/link AAAA-AAAA", "wrong")
	}
	same.asks("/link AAAA-AAAA", "Too many wrong codes")
}

func TestTheTitleListsCreatesAndDeletesCharacters(t *testing.T) {
	t.Parallel()
	s, key := serve(t, yard), termtest.NewSigner(t)
	for _, keys := range []string{"\rqy", "\x1b[B한별" + arrowRight + "\rqy"} {
		p := s.withKey("ann", key)
		p.Type(keys)
		check(t, p.exit())
	}
	p := s.withKey("root", key)
	p.WaitFor("▸ 한별")
	p.WaitFor("level 1 archer, yard")
	p.Type("\x1b[3~n\x1b[B\x1b[3~")
	p.WaitFor("Delete ann for ever?")
	p.Type("y")
	p.waitGone("ann")
	p.Type(enter)
	p.WaitFor("Welcome, 한별.")
	s.robot("ann")
}

func TestShoppingAndTheInventory(t *testing.T) {
	t.Parallel()
	p := serve(t, "", func(s *host.Settings) { s.Maps, s.Rules = draw(t, twoRooms), richRules(t) }).overSSH("ann").play()
	p.Type("ddw")
	p.WaitFor("Fine wares!")
	p.Type("11")
	p.WaitFor("1960")
	p.Type("i")
	p.WaitFor("Potion x2")
	p.Type("x")
	p.WaitFor("1968 gold")
	p.Type("im")
	p.WaitFor("O exit")
	p.WaitFor("cellar")
}
