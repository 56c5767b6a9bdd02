// Package host runs a server with its doors open: all that cango serve does.
package host

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cango/cango/internal/accept"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/sshdoor"
	"github.com/cango/cango/server"
)

// Off, as an address, keeps a door shut.
const Off = "off"

// Settings is how a host wants the server run.
type Settings struct {
	Data, TCP, SSH, Maps, Rules string
	MaxPlayers                  int
}

// Run serves until ctx ends. It writes the ready line to out, and hints for people to hints.
func Run(ctx context.Context, s Settings, out, hints io.Writer, log *slog.Logger) (err error) {
	game, err := Open(ctx, s.Maps, s.Rules, server.Config{DataDir: s.Data, MaxPlayers: s.MaxPlayers, Log: log})
	if err != nil {
		return err
	}
	tcpKey, tcpErr := game.Key()
	sshKey, sshErr := keyfile.Load(filepath.Join(s.Data, "ssh_host_key"))
	if err := errors.Join(tcpErr, sshErr); err != nil {
		return errors.Join(err, game.Close())
	}
	door, err := sshdoor.New(sshdoor.Config{Key: sshKey, Log: log, Play: sshdoor.Game(func(conn net.Conn, v sshdoor.Visitor) {
		_ = game.ServeConn(conn, server.Identity{Key: v.Key, Addr: v.Addr}) // the session logs why it ends
	})})
	if err != nil {
		return errors.Join(err, game.Close())
	}
	tcp, tcpErr := listen("tcp", s.TCP)
	ssh, sshErr := listen("ssh", s.SSH)
	if err := errors.Join(tcpErr, sshErr); err != nil {
		return errors.Join(err, game.Close())
	}
	fmt.Fprintf(out, "ready tcp=%s ssh=%s\n", address(tcp), address(ssh))
	group, ctx := errgroup.WithContext(ctx)
	if ssh != nil {
		invite(hints, "ssh -p %[2]s NAME@%[1]s", ssh, sshKey)
		group.Go(func() error {
			return accept.Loop(ctx, ssh, func(conn net.Conn) {
				defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(lastWords)) })()
				door.ServeConn(conn, nil)
			})
		})
	}
	if tcp != nil {
		invite(hints, "cango play %s:%s", tcp, tcpKey)
		group.Go(func() error { return game.Serve(tcp) })
	}
	<-ctx.Done()
	log.Info("stopping")
	return errors.Join(game.Close(), group.Wait())
}

// lastWords is how long SSH players have, once the server stops, to be told why.
const lastWords = 2 * time.Second

// listen returns nil for a door that is off.
func listen(door, addr string) (net.Listener, error) {
	if addr == Off {
		return nil, nil
	}
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot open the %s door: %w. Choose another address with --%s, or turn it off", door, err, door)
	}
	return l, nil
}

func address(l net.Listener) string {
	if l == nil {
		return Off
	}
	return l.Addr().String()
}

// invite prints the command that friends type. The format is given a host and a port.
func invite(w io.Writer, format string, l net.Listener, key ed25519.PrivateKey) {
	host, port, _ := net.SplitHostPort(l.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host, _ = os.Hostname()
	}
	fmt.Fprintf(w, "Join with: %s\n  Its key: %s\n", fmt.Sprintf(format, host, port), keyfile.Fingerprint(key.Public().(ed25519.PublicKey)))
}
