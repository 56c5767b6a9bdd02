package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"time"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/store"
)

// subject returns whom an admin means by an address, a prefix, a key or a
// character's name, and how to show that. A guest is known only by address.
func (s *Server) subject(target string) (subject store.Subject, label string, err error) {
	if prefix, err := quota.ParseRange(target); err == nil {
		return store.RangeSubject(prefix), prefix.String(), nil
	}
	if fingerprint, err := keyfile.ParseFingerprint(target); err == nil {
		return store.KeySubject(fingerprint), fingerprint, nil
	}
	character, found, err := s.store.Find(s.ctx, target)
	if found || err != nil {
		return store.AccountSubject(character.Account), character.Name, err
	}
	if guest, online := s.hub.Community.SeekAnyone(target); online {
		if addr, err := netip.ParseAddrPort(guest.Addr); err == nil {
			subject, _, err = s.subject(addr.Addr().String())
			return subject, guest.Name, err
		}
	}
	return subject, "", fmt.Errorf("%q is not a character's name, a key or an address", target)
}

func (s *Server) rule(r admin.Request, out io.Writer) error {
	subject, label, err := s.subject(r.Target)
	if err != nil {
		return err
	}
	ruling := store.Ruling{Kind: r.Verb, Subject: subject, Label: label, Reason: r.Text}
	if r.For > 0 {
		ruling.Until = time.Now().Add(r.For)
	}
	if err := s.store.Rule(s.ctx, ruling); err != nil {
		return err
	}
	s.hub.Announce(session.Order{Review: true})
	if r.Verb == store.Allow && !s.hub.Private {
		fmt.Fprintln(out, "This server is open to all. Start it with --private for the list to count.")
	}
	return table(out, describe(ruling))
}

func (s *Server) lift(r admin.Request, out io.Writer) error {
	kind := map[string]string{"unban": store.Ban, "unmute": store.Mute, "disallow": store.Allow}[r.Verb]
	// The label still finds a ruling on a guest who has left, or on a character since deleted.
	subject, _, _ := s.subject(r.Target)
	lifted, err := s.store.Lift(s.ctx, kind, subject, r.Target)
	if err != nil {
		return err
	}
	if !lifted {
		return errors.New("there is no such " + kind + "; cango admin list shows those in force")
	}
	s.hub.Announce(session.Order{Review: true})
	_, err = fmt.Fprintln(out, "Lifted.")
	return err
}

func describe(r store.Ruling) []string {
	until := "for ever"
	if !r.Until.IsZero() {
		until = "until " + r.Until.UTC().Format(time.RFC3339)
	}
	if r.Label != r.Subject.Name {
		r.Label += " (" + r.Subject.Name + ")"
	}
	return []string{r.Kind, r.Label, until, cmp.Or(r.Reason, "-")}
}

func (s *Server) listRulings(out io.Writer) error {
	all, err := s.store.Rulings(s.ctx)
	if err != nil {
		return err
	}
	rows := [][]string{{"KIND", "WHO", "LASTS", "REASON"}}
	for _, r := range all {
		rows = append(rows, describe(r))
	}
	roles, err := s.roleRows()
	if err != nil {
		return err
	}
	return table(out, append(rows, roles...)...)
}
