package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/cango/cango/internal/accept"
	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/hosting"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

// maxStatus is the longest line of a status, in characters.
const maxStatus = 600

func (s *Server) openAdmin() error {
	if s.config.DataDir == "" {
		return errors.New("the admin socket needs a data folder")
	}
	if s.config.Database != "" { // otherwise the store has locked it
		release, err := store.Lock(s.config.DataDir)
		if err != nil {
			return err
		}
		s.closers = append(s.closers, release)
	}
	s.work.Go(s.keepAdminOpen)
	return s.listenForAdmins()
}

// keepAdminOpen makes the socket again if it is deleted with the data folder, so that a backup can still be asked for.
func (s *Server) keepAdminOpen() {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
		}
		if admin.Gone(s.config.DataDir) && s.listenForAdmins() == nil {
			s.log.Warn("the admin socket had been deleted, and has been made again")
		}
	}
}

func (s *Server) listenForAdmins() error {
	l, err := admin.Listen(s.config.DataDir)
	if err != nil {
		return fmt.Errorf("cannot open the admin socket: %w", err)
	}
	s.work.Go(func() {
		_ = accept.Loop(s.ctx, l, func(conn net.Conn) { // it fails only when closed, which only it does
			defer s.contain()
			admin.Answer(s.ctx, conn, s.administer)
		})
	})
	return nil
}

// administer carries out an admin's request, and writes the answer to out.
func (s *Server) administer(r admin.Request, out io.Writer) error {
	r.Text = plain.Text(r.Text, wire.MaxMOTD)
	switch r.Verb {
	case "status":
		return s.status(out)
	case "who":
		return s.who(out)
	case "list":
		return s.listRulings(out)
	}
	if social.IsPower(r.Verb) {
		return s.moderate(r, out)
	}
	err := s.act(r, out)
	log := s.log.With("command", plain.Text(r.Verb, wire.MaxChat), "target", plain.Text(r.Target, wire.MaxChat), "done", err == nil, "by", "the host")
	if r.Verb == "role" {
		log = log.With("role", r.Text)
	}
	log.Info("admin")
	return err
}

// act carries out a request that changes something.
func (s *Server) act(r admin.Request, out io.Writer) error {
	switch r.Verb {
	case "say":
		s.hub.Post(social.Announcement(r.Text))
		return nil
	case "role":
		return s.giveRole(r, out)
	case "backup":
		return s.backUp(out)
	}
	return fmt.Errorf("this server does not know the command %q; it may be older than your cango", r.Verb)
}

func table(out io.Writer, rows ...[]string) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	return w.Flush()
}

func (s *Server) status(out io.Writer) error {
	unsaved, delay := s.store.Backlog()
	var rooms []string
	for _, id := range s.rooms.Running() {
		rooms = append(rooms, id.String())
	}
	slices.Sort(rooms)
	rows := [][]string{
		{"health", s.health()},
		{"up", time.Since(s.started).Round(time.Second).String()},
		{"players", fmt.Sprintf("%d of %d", s.hub.Travel.Players(), s.config.Limits.Players)},
		{"watchers", fmt.Sprintf("%d of %d", s.hub.Watchers(), s.config.Limits.Watchers)},
		{"connections", fmt.Sprint(s.hub.Sessions())},
		{"rooms", cmp.Or(strings.Join(rooms, " "), "none running")},
		{"unsaved", fmt.Sprintf("%d characters, for up to %v", unsaved, delay.Round(time.Millisecond))},
	}
	if h := s.store.Health(); h.Lost > 0 {
		rows = append(rows, []string{"lost", fmt.Sprintf("%d saves were refused; the last was of %s at %s, with %v",
			h.Lost, h.LastLoss.Name, h.LastLoss.At.UTC().Format(time.RFC3339), h.LastLoss)})
	}
	hooks := hosting.Of(s)
	if n := hooks.DroppedLogLines(); n > 0 {
		rows = append(rows, []string{"log", fmt.Sprintf("%d lines were dropped, because nothing was reading them", n)})
	}
	if hooks.RejectedMaps != nil {
		for _, problem := range hooks.RejectedMaps() {
			for line := range strings.Lines(problem) {
				rows = append(rows, []string{"rejected", plain.Text(line, maxStatus)})
			}
		}
	}
	if s.node != nil {
		rows = append(rows, s.node.Status()...)
	}
	return table(out, rows...)
}

func (s *Server) who(out io.Writer) error {
	rows := [][]string{{"NAME", "CLASS", "LEVEL", "ROOM", "ADDRESS", "KEY"}}
	for _, p := range s.hub.Community.Everyone() {
		rows = append(rows, []string{p.Name, p.Class, fmt.Sprint(p.Level), p.Room.Map, p.Addr, cmp.Or(p.Key, "guest")})
	}
	return table(out, rows...)
}
