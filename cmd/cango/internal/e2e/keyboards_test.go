//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode"
)

func TestATerminalWithoutUTF8GetsOnlyASCII(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s := serve(t, yard)
		bob := s.robot("Zoë")
		for name, env := range map[string]string{"latin": "LC_CTYPE=fr_FR.ISO-8859-1", "dec": "TERM=vt100"} {
			p := open(s, name, usual("LANG=en_US.UTF-8", env)).play()
			bob.do("say déjà 안녕 " + name)
			p.WaitFor("Zoe: deja ???? " + name)
			if !strings.Contains(p.Text(), "+--") {
				t.Errorf("%s has no plain borders:\n%s", env, p.Text())
			}
			s.admin("kick", name, "à bientôt")
			p.WaitFor("a bientot")
			if i := bytes.IndexFunc(p.Raw(), func(r rune) bool { return r > unicode.MaxASCII }); i >= 0 {
				t.Errorf("%s was sent %.20q", env, p.Raw()[i:])
			}
		}
	})
}

func TestKeysInOtherForms(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, yard), "ann", usual()).play()
		ann.Type("\x1bOv") // 6 on the number pad, in application mode
		ann.waitAt("@▸", 2, 2)
		ann.Type("\r\nhi\r\x00")
		ann.WaitFor("ann: hi")
		ann.Type("\x1b[1089;5u") // Ctrl+C on a Russian keyboard
		check(t, ann.exit())
	})
}

func TestCtrlLClearsStrayOutput(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, yard), "ann", usual()).play()
		fmt.Fprint(ann, "\x1b[5;60Hstray")
		ann.Type("\x0c")
		ann.waitGone("stray")
	})
}

// GNU screen erases in its default colour, whatever the background.
func TestTheGroundIsPaintedAndNotErased(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		ann := open(serve(t, yard), "ann", usual("TERM=screen-256color")).play()
		if erased := regexp.MustCompile(`\x1b\[\d*[KX]`).Find(ann.Raw()); erased != nil {
			t.Errorf("the terminal was sent %q", erased)
		}
	})
}

func TestCtrlZSuspendsAndFgReturns(t *testing.T) {
	t.Parallel()
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip(err)
	}
	s := serve(t, yard)
	game := cango(t, "play", s.tcp, "--name", "ann", "--data", t.TempDir())
	shell := exec.Command(bash, append([]string{"-mc", `"$@"; echo stopped; read -r line; fg`, "bash"}, game.Args...)...)
	shell.Env, shell.SysProcAttr = game.Env, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	ann := s.inWindow(usual(), shell)
	ann.play()
	ann.Type("\x1a")
	ann.WaitFor("stopped")
	ann.wantClean("stopped")
	ann.Type(enter)
	ann.WaitFor("Nearby")
	ann.Type("d")
	ann.waitAt("@▸", 2, 2)
	ann.Type(ctrlC)
	check(t, ann.exit())
}

func TestCtrlZWithNoShellToReturnToPlaysOn(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	game := cango(t, "play", s.tcp, "--name", "ann", "--data", t.TempDir())
	game.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	ann := s.inWindow(usual(), game).play()
	ann.Type("\x1a")
	ann.Wait("a second picture", func(screen string) bool {
		return bytes.Count(ann.Raw(), []byte("\x1b[?1049h")) == 2 && strings.Contains(screen, "Nearby")
	})
}
