package social

import (
	"fmt"
	"time"

	"github.com/xhit/go-str2duration/v2"

	"github.com/cango/cango/internal/quota"
)

// ration is how often a player may do something that reaches others: so many times at once, and once
// more in each interval. It goes by account, or a guest's address, so that coming back does not renew it.
type ration struct {
	what     string
	burst    int
	interval time.Duration
}

var (
	invitations       = ration{"invitations", 10, 20 * time.Second}
	repeatInvitations = ration{"invitations to one player", 3, time.Minute}
	gifts             = ration{"gifts", 30, 5 * time.Second}
	calls             = ration{"calls", 5, 3 * time.Second}
	reports           = ration{"reports", 3, 2 * time.Minute}
	// A name is words too.
	mutedNames = ration{"new characters while you are muted", 1, time.Hour}
)

// take uses one of p's turns, or says that it has none. Each name that it is aimed at has turns of its own.
func (p *Player) take(r ration, at string) error {
	c := p.community
	c.mu.Lock()
	if c.rations[r] == nil {
		c.rations[r] = quota.NewAllowance(r.burst, r.interval)
	}
	allowance := c.rations[r]
	c.mu.Unlock()
	if allowance.TakeFor(p.Presence().mark() + " " + at) {
		return nil
	}
	c.Meter.Refuse("ration")
	return UserError(fmt.Sprintf("Too many %s: the limit is %d at once, and then one every %s.", r.what, r.burst, str2duration.String(r.interval)))
}

// MayName says why p may not give a new character a clean name, or returns nil.
func (p *Player) MayName(name string) error {
	if err := p.community.Words.Check(name); err != nil {
		return BadName(err)
	}
	if p.Presence().Account == 0 || p.silence() == "" || p.community.Store.CheckName(p.ctx, name) != nil {
		return nil // a name that is taken is refused later, and costs no turn
	}
	return p.take(mutedNames, "")
}
