package e2e

import (
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAStopOnAFullDiskTellsTheTruth(t *testing.T) {
	t.Parallel()
	p := spawn(t, t.TempDir(), "--maps", draw(t, twoRooms), "--rules", richRules(t))
	ann := p.overSSH("ann").play()
	// From now on no file of the server's takes a write.
	check(t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1, Max: 1}, nil))
	ann.Type("dd")
	ann.WaitFor("2000")
	p.wantTrouble("saving failed")
	p.signal(syscall.SIGTERM)
	wantError(t, ann.exit(), "cannot save")
	wantError(t, p.ended.wait(t, "the server to exit"), "exit status 1")
	p.log.waitFor("a save was given up", "name=ann", "gold=2000")
	if shown := string(ann.Raw()); strings.Contains(shown, "is safe") || strings.Contains(shown, "is saved") {
		t.Error("she was told that her progress was safe")
	}
}
