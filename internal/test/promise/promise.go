// Package promise holds a build to what earlier releases offered. It is for tests.
package promise

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each runs a test, in parallel, on every dir/release-*/pattern. There must be one.
func Each(t *testing.T, dir, pattern string, test func(t *testing.T, path string)) {
	t.Helper()
	for _, path := range find(t, dir, pattern) {
		t.Run(filepath.ToSlash(path[len(filepath.Clean(dir))+1:]), func(t *testing.T) {
			t.Parallel()
			test(t, path)
		})
	}
}

func find(t *testing.T, dir, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "release-*", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no release has a %s: %v", pattern, err)
	}
	return paths
}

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
	for _, release := range find(t, dir, file) {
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
