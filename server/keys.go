package server

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/server/internal/store"
)

// The names of the keys, in a data folder or in PostgreSQL.
const tcpKeyName, sshKeyName, clusterKeyName = "server_key", "ssh_host_key", "cluster_key"

// Keys are what a server proves to its players, one for each door.
type Keys struct{ TCP, SSH ed25519.PrivateKey }

// Keys returns the server's keys. They are made on first use, and kept with the saves.
func (s *Server) Keys() (Keys, error) { return s.keys() }

func (s *Server) loadKeys() (Keys, error) {
	tcp, tcpErr := s.loadKey(tcpKeyName)
	ssh, sshErr := s.loadKey(sshKeyName)
	return Keys{tcp, ssh}, errors.Join(tcpErr, sshErr)
}

func (s *Server) loadKey(name string) (ed25519.PrivateKey, error) {
	if s.config.Database == "" && s.config.DataDir != "" {
		return keyfile.Load(filepath.Join(s.config.DataDir, name))
	}
	return s.storedKey(s.store, name)
}

func (s *Server) storedKey(saves *store.Store, name string) (ed25519.PrivateKey, error) {
	_, fresh, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	secret, err := saves.Secret(s.ctx, name, hex.EncodeToString(fresh.Seed()))
	if err != nil {
		return nil, err
	}
	seed, err := hex.DecodeString(secret)
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil, fmt.Errorf("the secret %s in the database is damaged; restore it from a backup", name)
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

// CopyToPostgres copies the world in a data folder, keys included, into an empty
// PostgreSQL database, and returns how many characters it had. No server may be
// using the folder, which is left as it was.
func CopyToPostgres(ctx context.Context, dataDir, url string) (characters int, err error) {
	if _, err := os.Stat(filepath.Join(dataDir, store.File)); err != nil {
		return 0, fmt.Errorf("there is no world to copy in %s", dataDir)
	}
	log, secrets := slog.New(slog.DiscardHandler), map[string]string{}
	from, err := store.OpenSQLite(ctx, dataDir, log)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	for _, name := range []string{tcpKeyName, sshKeyName} {
		key, err := keyfile.Load(filepath.Join(dataDir, name))
		if err != nil {
			return 0, err
		}
		secrets[name] = hex.EncodeToString(key.Seed())
	}
	to, err := store.OpenPostgres(ctx, url, log, nil)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	return from.CopyTo(ctx, to, secrets)
}
