// Package quota limits what one network address may do.
package quota

import (
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// ipv6Prefix is what one home or one rented machine usually has.
const ipv6Prefix = 64

// IP returns the IP address in addr, which is not valid if it has none, as for a pipe.
func IP(addr net.Addr) netip.Addr {
	parsed, _ := netip.ParseAddrPort(addr.String())
	return parsed.Addr().Unmap().WithZone("")
}

// Origin returns what counts as one address: an IPv4 address, or an IPv6 prefix.
func Origin(addr net.Addr) netip.Prefix { return originOf(IP(addr)) }

// ParseExact reads a prefix, or an address as the prefix that holds it alone.
func ParseExact(text string) (netip.Prefix, error) {
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.Unmap().Prefix(ip.Unmap().BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err
}

// ParseRange is ParseExact, but an address stands for its whole origin.
func ParseRange(text string) (netip.Prefix, error) {
	if ip, err := netip.ParseAddr(text); err == nil {
		return originOf(ip.Unmap()), nil
	}
	return ParseExact(text)
}

func originOf(ip netip.Addr) netip.Prefix {
	origin, _ := ip.Prefix(min(ip.BitLen(), ipv6Prefix))
	return origin
}

// Allowance is how often each origin may do something. It is safe for concurrent use.
type Allowance struct {
	burst    int
	interval time.Duration

	mu      sync.Mutex
	spent   map[string]*rate.Limiter
	sweptAt time.Time
}

// NewAllowance lets each origin act burst times, and once more in each interval.
func NewAllowance(burst int, interval time.Duration) *Allowance {
	return &Allowance{burst: burst, interval: interval, spent: map[string]*rate.Limiter{}}
}

// Has reports whether Take would succeed.
func (a *Allowance) Has(addr net.Addr) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	l := a.spent[Origin(addr).String()]
	return l == nil || l.Tokens() >= 1
}

// Take uses one of the origin's turns, and reports whether it had one.
func (a *Allowance) Take(addr net.Addr) bool { return a.TakeFor(Origin(addr).String()) }

// TakeFor is Take for an origin that is known by something other than its address.
func (a *Allowance) TakeFor(origin string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.sweptAt) > a.interval {
		a.sweptAt = time.Now()
		maps.DeleteFunc(a.spent, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(a.burst) })
	}
	if a.spent[origin] == nil {
		a.spent[origin] = rate.NewLimiter(rate.Every(a.interval), a.burst)
	}
	return a.spent[origin].Allow()
}
