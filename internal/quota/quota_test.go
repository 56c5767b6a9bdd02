package quota

import (
	"net"
	"net/netip"
	"testing"
	"time"
)

func at(ip string) net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(ip), 1))
}

func TestWhatCountsAsOneAddress(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"192.0.2.1", "192.0.2.2", false},
		{"192.0.2.1", "::ffff:192.0.2.1", true},
		{"2001:db8:0:1::1", "2001:db8:0:1:ffff::9", true},
		{"2001:db8:0:1::1", "2001:db8:0:2::1", false},
		{"fe80::1%eth0", "fe80::2%eth1", true},
	} {
		var census Census
		allowance := NewAllowance(1, time.Hour)
		leave, _ := census.Enter(at(c.a), 1)
		allowance.Take(at(c.a))
		if _, ok := census.Enter(at(c.b), 1); ok == c.same || allowance.Take(at(c.b)) == c.same {
			t.Errorf("%s and %s: want same = %v", c.a, c.b, c.same)
		}
		leave()
		if _, ok := census.Enter(at(c.a), 1); !ok {
			t.Errorf("%s was not let back in", c.a)
		}
	}
}
