package social

import (
	"fmt"
	"slices"

	"github.com/cango/cango/server/internal/store"
)

var builders, moderators = holders(store.Builder), holders(store.Moderator)

// holders returns the audience of those who have a role. It asks the store each time.
func holders(role store.Role) audience {
	return func(p *Player) error {
		if err := playing(p); err != nil {
			return err
		}
		has, err := p.community.Store.Role(p.ctx, store.KeySubject(p.key))
		if p.key != "" && slices.Contains(p.community.Builders, p.key) {
			has |= store.Builder
		}
		if err == nil && !has.Has(role) {
			err = UserError(fmt.Sprintf("That is for %vs. The host can make you one: cango admin role %s %[1]v", role, p.Presence().Name))
		}
		return err
	}
}
