//go:build unix

package e2e

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/internal/test/termtest"
)

func TestSSHWithoutATerminalGetsOnePlainLine(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	session, err := termtest.Dial(t, s.ssh, "ann", termtest.NewSigner(t)).NewSession()
	check(t, err)
	var out strings.Builder
	session.Stdout = &out
	check(t, session.Shell())
	if exit, ok := errors.AsType[*ssh.ExitError](session.Wait()); !ok || exit.ExitStatus() != 1 {
		t.Errorf("the session ended with %v", exit)
	}
	if out.String() != "cango needs a terminal: connect with ssh -t\n" || strings.Contains(s.log.String(), "name=ann") {
		t.Errorf("she was told %q, and the log is:\n%s", &out, s.log)
	}
}

func TestQuittingRestoresTheTerminal(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s := serve(t, yard)
		for name, keys := range map[string]string{"ann": "qy", "bob": ctrlC} {
			p := open(s, name, usual()).play()
			p.Type(keys)
			check(t, p.exit())
			p.wantClean()
		}
	})
}

func TestASignalRestoresTheTerminalAndIsNamed(t *testing.T) {
	t.Parallel()
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT} {
		t.Run(sig.String(), func(t *testing.T) {
			t.Parallel()
			s := serve(t, yard)
			for _, args := range [][]string{{"play", s.tcp}, {"--maps", s.maps}} {
				ann := s.onTerminal(usual(), append(args, "--data", t.TempDir())...)
				ann.play()
				ann.signal(sig)
				wantError(t, ann.exit(), "exit status 1")
				ann.wantClean("cango: the game was stopped from outside", sig.String())
			}
		})
	}
}

func TestClosingTheWindowSavesASoloGame(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	solo := []string{"--maps", s.maps, "--data", t.TempDir()}
	ann := s.onTerminal(usual(), solo...)
	ann.play().Type("d" + enter + "bye" + enter)
	ann.WaitFor(": bye")
	ann.waitAt("@▸", 2, 2)
	// The shell and the kernel each send a hangup, and the second may come at any moment.
	for end := time.Now().Add(patience); time.Now().Before(end); runtime.Gosched() {
		if ann.cmd.Process.Signal(syscall.SIGHUP) != nil {
			break
		}
	}
	wantError(t, ann.exit(), "exit status 1")
	s.onTerminal(usual(), solo...).play().waitAt("@", 2, 2)
}

func TestAClosedPortGetsOneLineAndACleanPrompt(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	closed := s.raw().conn.LocalAddr().String() // nothing listens there, and nothing else can
	ann := s.onTerminal(usual(), "play", closed, "--data", t.TempDir())
	wantError(t, ann.exit(), "exit status 1")
	ann.wantClean("cannot reach a cango server at " + closed)
	if raw := string(ann.Raw()); strings.Count(raw, "\n") != 1 || strings.Contains(raw, "\x1b") {
		t.Errorf("the terminal was sent %q", raw)
	}
}

func TestTheLoneBinaryIsPlayable(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	ann := (&server{t: t}).onTerminal(usual("HOME=" + home))
	ann.play().Type("d")
	ann.WaitFor("@▸")
	ann.Type("qy")
	check(t, ann.exit())
	if litter, err := os.ReadDir(ann.cmd.Dir); err != nil || len(litter) > 0 {
		t.Errorf("it left %v in the working directory: %v", litter, err)
	}
	ann = ann.server.onTerminal(usual("HOME=" + home))
	ann.WaitFor("level 1 knight")
}
