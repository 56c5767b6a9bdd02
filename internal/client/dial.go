package client

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/wire"
)

// DefaultPort is where servers listen for native clients.
const DefaultPort = "7777"

var errKeyChanged = errors.New("the server's key has changed")

// Address adds the default port to a host that has none.
func Address(host string) string {
	if _, _, err := net.SplitHostPort(host); err == nil {
		return host
	}
	return net.JoinHostPort(strings.Trim(host, "[]"), DefaultPort)
}

// Dialer returns a function that connects to host over TLS. The player's key
// and the keys of known servers are kept in dataDir.
func Dialer(host, dataDir string) (func(context.Context) (net.Conn, error), error) {
	key, err := keyfile.Load(filepath.Join(dataDir, "player_key"))
	if err != nil {
		return nil, err
	}
	addr := Address(host)
	return DialerWithKey(addr, key, func(server ed25519.PublicKey) error {
		return pin(filepath.Join(dataDir, "known_servers"), strings.ToLower(addr), keyfile.Fingerprint(server))
	})
}

// DialerWithKey is Dialer for a caller that keeps its own key and does its own trusting.
func DialerWithKey(addr string, key ed25519.PrivateKey, trust func(ed25519.PublicKey) error) (func(context.Context) (net.Conn, error), error) {
	config, err := wire.TLS(key, trust)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) (net.Conn, error) {
		conn, err := (&tls.Dialer{Config: config}).DialContext(ctx, "tcp", addr)
		if err != nil {
			return nil, explain(addr, err)
		}
		return conn, nil
	}, nil
}

func explain(addr string, err error) error {
	if errors.Is(err, errKeyChanged) {
		return err
	}
	if header, ok := errors.AsType[tls.RecordHeaderError](err); ok && string(header.RecordHeader[:4]) == "SSH-" {
		host, port, _ := net.SplitHostPort(addr)
		return fmt.Errorf("%s is an SSH door; try: ssh -p %s %s", addr, port, host)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err
	}
	return fmt.Errorf("cannot reach a cango server at %s: %w. Check the address, and that the server is running", addr, err)
}

// pin trusts a server's key on first use, and only that key afterwards. The file
// has an address and a fingerprint on each line.
func pin(file, addr, fingerprint string) error {
	known, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for i, line := range strings.Split(string(known), "\n") {
		fields := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
		if len(fields) < 2 || fields[0] != addr {
			continue
		}
		if fields[1] == fingerprint {
			return nil
		}
		return fmt.Errorf("%w: %s had %s, and now has %s. Someone may be posing as it. "+
			"If its host confirms the new key, delete line %d of %s and connect again",
			errKeyChanged, addr, fields[1], fingerprint, i+1, file)
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	line := addr + " " + fingerprint + "\n"
	if len(known) > 0 && known[len(known)-1] != '\n' {
		line = "\n" + line
	}
	_, err = f.WriteString(line)
	return errors.Join(err, f.Close())
}
