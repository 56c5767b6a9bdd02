package server

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/server/internal/store"
)

// backUp writes the saves and the keys to out, as an archive, while play goes on.
func (s *Server) backUp(out io.Writer) (err error) {
	if _, err := s.Keys(); err != nil {
		return err
	}
	dir := s.config.DataDir
	scratch, err := os.MkdirTemp(dir, ".backup-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	saves := filepath.Join(scratch, store.File)
	if err := s.store.Snapshot(s.ctx, saves); err != nil {
		return err
	}
	return admin.Archive(out, saves, filepath.Join(dir, tcpKeyName), filepath.Join(dir, sshKeyName))
}
