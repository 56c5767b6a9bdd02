package social

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/names"
)

// maxIgnored bounds what one account can store.
const maxIgnored = 200

func (p *Player) ignoredNames() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ignored
}

func (p *Player) ignore(name string) error {
	switch ignored := p.ignoredNames(); {
	case name == "":
		p.Inform("You ignore: " + cmp.Or(strings.Join(ignored, ", "), "nobody"))
		return nil
	case names.Key(name) == names.Key(p.Presence().Name):
		return UserError("You cannot ignore yourself.")
	case len(ignored) >= maxIgnored:
		return UserError("You cannot ignore any more names. /unignore frees a place.")
	}
	return p.setIgnored(name, true, "You will not hear %s. /unignore undoes that.")
}

func (p *Player) unignore(name string) error {
	return p.setIgnored(name, false, "You will hear %s again.")
}

func (p *Player) setIgnored(name string, ignored bool, done string) error {
	name, err := names.Clean(name)
	if err != nil {
		return errUsage
	}
	key := names.Key(name)
	if err := p.community.Store.SetIgnored(p.ctx, p.key, key, ignored); err != nil {
		return err
	}
	list := slices.DeleteFunc(slices.Clone(p.ignoredNames()), func(k string) bool { return k == key })
	if ignored {
		list = append(list, key)
	}
	p.mu.Lock()
	p.ignored = list
	p.mu.Unlock()
	p.conn.Regroup()
	p.Inform(fmt.Sprintf(done, name))
	return nil
}
