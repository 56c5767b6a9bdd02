// Package slow keeps the longest tests out of a plain go test, so that people run it. .ci/run runs them.
package slow

import (
	"flag"
	"os"
	"testing"
)

const variable = "CANGO_TEST_SLOW"

// Test skips t, unless the slow tests were asked for or -run chose it.
func Test(t *testing.T) {
	t.Helper()
	if os.Getenv(variable) == "" && flag.Lookup("test.run").Value.String() == "" {
		t.Skipf("is slow; name it with -run, or set %s", variable)
	}
}
