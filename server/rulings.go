package server

import (
	"fmt"
	"io"
	"strings"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

// moderate carries out a request that a moderator could make in the game too, or one to allow a key.
func (s *Server) moderate(r admin.Request, out io.Writer) error {
	answer, err := s.hub.Community.Administer(s.ctx, s.log, r)
	if err != nil {
		return err
	}
	if r.Verb == store.Allow && !s.hub.Private {
		fmt.Fprintln(out, "This server is open to all. Start it with --private for the list to count.")
	}
	_, err = fmt.Fprintln(out, strings.TrimSpace(answer))
	return err
}

func (s *Server) listRulings(out io.Writer) error {
	all, err := s.store.Rulings(s.ctx)
	if err != nil {
		return err
	}
	rows := [][]string{{"KIND", "WHO", "LASTS", "REASON"}}
	for _, r := range all {
		rows = append(rows, social.DescribeRuling(r))
	}
	roles, err := s.roleRows()
	if err != nil {
		return err
	}
	return table(out, append(rows, roles...)...)
}
