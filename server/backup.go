package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/server/internal/store"
)

// backUp writes the saves and the keys to out, as an archive, while play goes on.
// It takes both from what the server has open, so it works even if their files are gone.
func (s *Server) backUp(out io.Writer) (err error) {
	keys, err := s.Keys()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.config.DataDir, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(s.config.DataDir, ".backup-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	saves, tcpKey, sshKey := filepath.Join(scratch, store.File), filepath.Join(scratch, tcpKeyName), filepath.Join(scratch, sshKeyName)
	if err := errors.Join(s.store.Snapshot(context.Background(), saves), keyfile.Create(tcpKey, keys.TCP), keyfile.Create(sshKey, keys.SSH)); err != nil {
		return err
	}
	return admin.Archive(out, saves, tcpKey, sshKey)
}

// rescue writes a backup into the data folder if the saves' file is gone, since the world would end with this process.
func (s *Server) rescue() error {
	if !s.store.Missing() {
		return nil
	}
	name := filepath.Join(s.config.DataDir, time.Now().UTC().Format("rescue-20060102-150405.tar.gz"))
	var archive bytes.Buffer
	err := s.backUp(&archive)
	if err == nil {
		err = os.WriteFile(name, archive.Bytes(), 0o600)
	}
	if err != nil {
		return fmt.Errorf("%s had been deleted, and the world in memory could not be rescued: %w", store.File, err)
	}
	return fmt.Errorf("%s had been deleted or replaced, so the world was kept in %s. To have it back: cango admin restore %[2]s --data NEW_FOLDER", store.File, name)
}

// warnOfLostSaves speaks up before a new world begins in a folder that has had one.
func (s *Server) warnOfLostSaves() {
	if s.config.DataDir == "" {
		return
	}
	saves := filepath.Join(s.config.DataDir, store.File)
	if info, err := os.Stat(saves); err == nil && info.Size() > 0 {
		return
	}
	if rescues, _ := fs.Glob(os.DirFS(s.config.DataDir), "rescue-*.tar.gz"); len(rescues) > 0 {
		s.log.Warn("the saves are missing or empty, so a new world begins. The old one was rescued: stop the server, "+
			"and serve from what cango admin restore FILE --data NEW_FOLDER makes", "file", filepath.Join(s.config.DataDir, rescues[len(rescues)-1]))
	} else if _, err := os.Stat(filepath.Join(s.config.DataDir, tcpKeyName)); err == nil {
		s.log.Warn("the saves are missing or empty, though this folder has an earlier server's keys, so a new world begins. "+
			"If that is a mistake, stop the server and restore a backup", "file", saves)
	}
}
