package social

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/store"
)

// Ignoring goes by account, but no answer here depends on which names share one.

// maxIgnored bounds what one account can store.
const maxIgnored = 200

// shuns reports whether p ignores one with these marks. The caller holds mu.
func (p *Player) shuns(marks []string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(p.ignored, mark) })
}

func (p *Player) ownIgnores() []store.Ignore {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ignores
}

// setIgnores replaces p's list. The caller holds loading.
func (p *Player) setIgnores(list []store.Ignore) {
	p.mu.Lock()
	p.ignores, p.ignored = list, nil
	for _, i := range list {
		p.ignored = append(p.ignored, i.Name)
		if i.Mark != "" && i.Mark != store.AccountMark(p.presence.Account) {
			p.ignored = append(p.ignored, i.Mark)
		}
	}
	p.mu.Unlock()
	p.conn.Regroup()
}

func (p *Player) ignoresBut(nameKey string) []store.Ignore {
	return slices.DeleteFunc(slices.Clone(p.ownIgnores()), func(i store.Ignore) bool { return i.Name == nameKey })
}

func (p *Player) ignore(typed string) error {
	if typed == "" {
		var list []string
		for _, i := range p.ownIgnores() {
			list = append(list, i.Name)
		}
		p.Inform("You ignore: " + cmp.Or(strings.Join(list, ", "), "nobody"))
		return nil
	}
	name, err := names.Clean(typed)
	if err != nil {
		return errUsage
	}
	owner, id, err := p.community.identify(p.ctx, name)
	p.loading.Lock()
	defer p.loading.Unlock()
	me, ignore := p.Presence(), store.Ignore{Name: names.Key(name)}
	others := p.ignoresBut(ignore.Name)
	switch {
	case err != nil:
		return err
	case owner == me.Name || id.Account != 0 && id.Account == me.Account:
		return UserError("You cannot ignore yourself.")
	case len(others) >= maxIgnored:
		return UserError("You cannot ignore any more names. /unignore frees a place.")
	case owner != "":
		ignore.Mark = id.mark()
	}
	if ignore.Mark != "" || len(others) == len(p.ownIgnores()) { // or else whoever had the name is still meant
		if err := p.community.Store.Ignore(p.ctx, p.key, ignore); err != nil {
			return err
		}
		p.setIgnores(append(others, ignore))
	}
	p.Inform("You will not hear " + name + ". /unignore undoes that.")
	return nil
}

func (p *Player) unignore(typed string) error {
	name, err := names.Clean(typed)
	if err != nil {
		return errUsage
	}
	p.loading.Lock()
	defer p.loading.Unlock()
	others := p.ignoresBut(names.Key(name))
	if len(others) == len(p.ownIgnores()) {
		return UserError(name + " is not on your list. /ignore shows it.")
	}
	if err := p.community.Store.Unignore(p.ctx, p.key, names.Key(name)); err != nil {
		return err
	}
	p.setIgnores(others)
	p.Inform("You will hear " + name + " again, unless you ignore them by another name.")
	return nil
}
