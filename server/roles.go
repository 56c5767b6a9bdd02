package server

import (
	"cmp"
	"fmt"
	"io"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/server/internal/store"
)

func (s *Server) giveRole(r admin.Request, out io.Writer) error {
	role, known := store.Roles[r.Text]
	if !known {
		return fmt.Errorf("%q is not a role; give builder, moderator, admin or none", r.Text)
	}
	who, err := s.setRole(r.Target, role)
	if err != nil {
		return err
	}
	s.hub.Review()
	_, err = fmt.Fprintf(out, "The role of %s is now %v.\n", who, role)
	return err
}

// setRole gives one to the account of a key or of a character, and returns how to show that.
func (s *Server) setRole(target string, role store.Role) (who string, err error) {
	if key, err := keyfile.ParseFingerprint(target); err == nil {
		return key, s.store.SetKeysRole(s.ctx, key, role)
	}
	character, found, err := s.store.Find(s.ctx, target)
	if err != nil || !found {
		return "", cmp.Or(err, fmt.Errorf("%q is not a key or a saved character's name. A role belongs to an account, and a guest or an address has none", target))
	}
	return character.Name, s.store.SetRole(s.ctx, character.Account, role)
}

// roleRows returns those of admin list.
func (s *Server) roleRows() (rows [][]string, err error) {
	all, err := s.store.Appointments(s.ctx)
	for _, a := range all {
		who := a.Key
		if a.Name != "" {
			who = a.Name + " (" + a.Key + ")"
		}
		rows = append(rows, []string{a.Role.String(), who, "for ever", "-"})
	}
	return rows, err
}
