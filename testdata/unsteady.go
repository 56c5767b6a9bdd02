// Package unsteady does each thing that the simulation must not.
package unsteady

import (
	"math/rand/v2"
	"time"
)

func unsteady(m map[int]int) int {
	go time.Now()
	select {}
	for range m {
	}
	n := rand.IntN(6)
	return int(float64(n) / 2)
}
