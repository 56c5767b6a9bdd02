//go:build !linux

package accept

import "net"

// Direct returns conn. On Linux it has cheaper reads and writes.
func Direct(conn net.Conn) net.Conn { return conn }
