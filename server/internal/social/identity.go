package social

import (
	"context"
	"net/netip"

	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/store"
)

// Identity is who is behind a name. It is for admins alone.
type Identity struct {
	// Account is 0 for a guest, and for a key that has none yet.
	Account   int64 `json:",omitempty"`
	Addr, Key string
}

// origin returns what counts as its address.
func (id Identity) origin() netip.Prefix {
	addr, _ := netip.ParseAddrPort(id.Addr)
	origin, _ := quota.ParseRange(addr.Addr().String())
	return origin
}

// mark returns what it is known by under any name.
func (id Identity) mark() string {
	switch {
	case id.Account != 0:
		return store.AccountMark(id.Account)
	case id.Key != "":
		return store.KeyMark(id.Key)
	}
	return store.GuestMark(id.origin())
}

// marks returns all by which it may have been ignored, when it goes by a name.
func (id Identity) marks(name string) []string {
	return []string{names.Key(name), id.mark(), store.KeyMark(id.Key)}
}

// subject returns what a ruling on it is about. A guest is known only by address.
func (id Identity) subject() store.Subject {
	switch {
	case id.Account != 0:
		return store.AccountSubject(id.Account)
	case id.Key != "":
		return store.KeySubject(id.Key)
	}
	return store.GuestsSubject(id.origin())
}

// Marks returns all by which p may have been ignored.
func (p *Player) Marks() []string {
	me := p.Presence()
	return me.marks(me.Name)
}

// identify returns who has a name: a character's account, or else one without a
// character who is online or has lately spoken. The name is "" if nobody has.
func (c *Community) identify(ctx context.Context, typed string) (name string, id Identity, err error) {
	if character, found, err := c.Store.Find(ctx, typed); found || err != nil {
		return character.Name, Identity{Account: character.Account}, err
	}
	if there, online := c.seekAnyone(typed); online {
		return there.Name, there.Identity, nil
	}
	if lines := c.saidAnywhere(typed); len(lines) > 0 {
		return lines[len(lines)-1].From, lines[len(lines)-1].Speaker, nil
	}
	return "", id, nil
}

// LoadAccount looks up p's account, and whom it ignores. A guest keeps what it has chosen on this visit.
func (p *Player) LoadAccount() error {
	if p.key == "" {
		return nil
	}
	p.loading.Lock()
	defer p.loading.Unlock()
	account, err := p.community.Store.Account(p.ctx, p.key)
	if err != nil {
		return err
	}
	ignores, err := p.community.Store.Ignored(p.ctx, p.key)
	if err != nil {
		return err
	}
	p.mu.Lock()
	p.presence.Account, p.presence.Private, p.role = account.ID, account.Private, account.Role
	p.mu.Unlock()
	p.setIgnores(ignores)
	return nil
}
