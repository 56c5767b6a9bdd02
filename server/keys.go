package server

import (
	"crypto/ed25519"
	"errors"
	"path/filepath"

	"github.com/cango/cango/internal/keyfile"
)

// The names of the keys in a data folder.
const tcpKeyFile, sshKeyFile = "server_key", "ssh_host_key"

// Keys are what a server proves to its players, one for each door.
type Keys struct{ TCP, SSH ed25519.PrivateKey }

// Keys returns the server's keys. They are made on first use, and kept with the saves.
func (s *Server) Keys() (Keys, error) { return s.keys() }

func (s *Server) loadKeys() (Keys, error) {
	tcp, tcpErr := s.loadKey(tcpKeyFile)
	ssh, sshErr := s.loadKey(sshKeyFile)
	return Keys{tcp, ssh}, errors.Join(tcpErr, sshErr)
}

func (s *Server) loadKey(name string) (ed25519.PrivateKey, error) {
	if s.config.DataDir == "" {
		_, key, err := ed25519.GenerateKey(nil)
		return key, err
	}
	return keyfile.Load(filepath.Join(s.config.DataDir, name))
}
