//go:build !race

package sim

import "testing"

func skipIfRacing(*testing.T) {}
