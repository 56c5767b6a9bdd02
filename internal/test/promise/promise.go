// Package promise holds a build to what earlier releases offered. It is for tests.
package promise

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Check fails the test for each line of dir/release-*/file that is not among
// the lines on offer now. If record is not empty, it also writes the file there.
func Check(t *testing.T, dir, file string, offered []string, record string) {
	t.Helper()
	offered = slices.Sorted(slices.Values(offered))
	if record != "" {
		if err := os.WriteFile(filepath.Join(record, file), []byte(strings.Join(offered, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	releases, err := filepath.Glob(filepath.Join(dir, "release-*", file))
	if err != nil || len(releases) == 0 {
		t.Fatalf("no release has a %s: %v", file, err)
	}
	for _, release := range releases {
		text, err := os.ReadFile(release)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); !slices.Contains(offered, line) {
				t.Errorf("%s promised this, and it is gone or changed: %s", release, line)
			}
		}
	}
}
