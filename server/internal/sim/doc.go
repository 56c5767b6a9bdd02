// Package sim holds only tests. They run the real replicas, travel, rooms and
// store in one goroutine on a fake clock, joined by links that delay, stall and cut.
//
// The harness (simulation, clock, link, node, database, venue, connection and
// player) knows nothing of what is being proved. The files named audit watch every
// step of any simulation, and the rest are the scenes that are played on it.
package sim
