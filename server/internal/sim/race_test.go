//go:build race

package sim

import "testing"

// skipIfRacing skips a long test. The simulation has one goroutine, so the detector would only slow it.
func skipIfRacing(t *testing.T) { t.Skip("is too slow with -race") }
