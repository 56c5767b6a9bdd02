package e2e

import (
	"archive/zip"
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/cango/cango/internal/test/slow"
)

// release1Commit is the last commit of release 1.
const release1Commit = "cfcca0c607663388a2d0098d870b45037be1ef48"

var hasHistory = sync.OnceValue(func() bool { return exec.Command("git", "cat-file", "-e", release1Commit).Run() == nil })

// oldBinary builds release 1 from history, once.
var oldBinary = sync.OnceValues(func() (string, error) {
	packed, err := exec.Command("git", "-C", "../../../..", "archive", "--format=zip", release1Commit).Output()
	if err != nil {
		return "", err
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return "", err
	}
	tree := filepath.Join(binaryDir, "release-1")
	if err := os.CopyFS(tree, files); err != nil {
		return "", err
	}
	return build(tree, "cango-1.exe")
})

// oldCango is cango as release 1 built it. It skips the test in a tree without history.
func oldCango(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	slow.Test(t)
	if !hasHistory() {
		t.Skip("needs git, and the history back to release 1")
	}
	return command(t, oldBinary, args...)
}

// oldRobot enters a knight with release 1's bot.
func oldRobot(t *testing.T, addr, name string) *robot {
	t.Helper()
	cmd := oldCango(t, "bot", addr, "--name", name, "--class", "knight", "--data", t.TempDir())
	return runRobot(t, name, func(lines net.Conn) error {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = lines, lines, t.Output()
		return cmd.Run()
	})
}
