package client

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// Fall is a downed player's plight, on the replica's clock.
type Fall struct {
	// DiesAt does not count while it is being raised. That takes Raise, and ends at RaisedAt, or else that is 0.
	DiesAt, RaisedAt, Raise rules.Millis
	heardAt                 rules.Millis
}

// Left returns how long it can still wait for a friend.
func (f *Fall) Left(now rules.Millis) rules.Millis {
	if f.RaisedAt != 0 {
		now = f.heardAt
	}
	return max(f.DiesAt-now, 0)
}

// Raised returns how much of Raise is done.
func (f *Fall) Raised(now rules.Millis) rules.Millis {
	if f.RaisedAt == 0 {
		return 0
	}
	return max(f.Raise-max(f.RaisedAt-now, 0), 0)
}

// fallOf returns nil for one who is not downed.
func fallOf(m *proto.Downed, now rules.Millis) *Fall {
	if m == nil {
		return nil
	}
	f := &Fall{DiesAt: now + rules.Millis(m.GetLeftMs()), Raise: rules.Millis(m.GetRaiseMs()), heardAt: now}
	if left := m.GetRaiseLeftMs(); left > 0 {
		f.RaisedAt = now + rules.Millis(left)
	}
	return f
}
