// Package sim holds only tests. They run the real rooms and the real replicas in
// one goroutine on a fake clock, joined by links that delay, stall and cut.
//
// The harness (simulation, clock, link, session and player) knows nothing of
// what is being proved. The files named audit watch every step of any
// simulation, and the rest are the scenes that are played on it.
package sim
