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
	"net/http"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cango/cango/cmd/cango/internal/sshdoor"
	"github.com/cango/cango/internal/hosting"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/server"
)

// headerTimeout is how long a request to the metrics address may take to arrive.
const headerTimeout = 10 * time.Second

// listeners are nil for what is off.
type listeners struct{ tcp, ssh, metrics net.Listener }

// Run serves until ctx ends. It passes the ready line to ready, and writes hints for people to hints.
func Run(ctx context.Context, s Settings, ready func(line string), hints io.Writer, log *slog.Logger) (err error) {
	config, err := s.serverConfig()
	if err != nil {
		return err
	}
	var l listeners
	defer l.close()
	if err := errors.Join(listen(&l.tcp, "tcp", s.TCP), listen(&l.ssh, "ssh", s.SSH), listen(&l.metrics, "metrics", s.Metrics)); err != nil {
		return err
	}
	config.Log = log
	if config.Rules, err = ReadRules(s.Rules, s.Maps, func(warning string) { log.Warn("rules warning", "finding", warning) }); err != nil {
		return err
	}
	game, err := Open(ctx, s.Maps, s.Rules, config)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	if err = openDoors(group, game, s, l, hints, log); err == nil {
		ready(fmt.Sprintf("ready tcp=%s ssh=%s", address(l.tcp), address(l.ssh)))
		<-ctx.Done()
		log.Info("stopping")
	}
	err = errors.Join(err, game.Close())
	l.close()
	return errors.Join(err, group.Wait())
}

func openDoors(group *errgroup.Group, game *server.Server, s Settings, l listeners, hints io.Writer, log *slog.Logger) error {
	keys, err := game.Keys()
	if err != nil {
		return err
	}
	if l.ssh != nil {
		door, err := sshdoor.New(sshdoor.Config{
			Key: keys.SSH, Log: log, HandshakeTimeout: s.Server.Limits.HandshakeTimeout, MaxChannels: s.SSHChannels, MaxRequests: s.SSHRequests,
			Gate: hosting.Of(game).WantsAnotherKey,
			Play: sshdoor.Game(s.Terminal, log, make(playtests, maxPlaytests).start, func(conn net.Conn, v sshdoor.Visitor) {
				_ = game.ServeConn(conn, server.Identity{Key: v.Key, Addr: v.Addr}) // the session logs why it ends
			}),
		})
		if err != nil {
			return err
		}
		invite(hints, "ssh -p %[2]s NAME@%[1]s", l.ssh, keys.SSH)
		group.Go(func() error { return game.ServeDoor(l.ssh, door.ServeConn) })
	}
	if l.tcp != nil {
		invite(hints, "cango play %s:%s", l.tcp, keys.TCP)
		group.Go(func() error { return game.Serve(l.tcp) })
	}
	if l.metrics != nil {
		log.Info("serving metrics", "addr", l.metrics.Addr().String())
		web := &http.Server{Handler: game.Handler(), ReadHeaderTimeout: headerTimeout, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug)}
		group.Go(func() error {
			if err := web.Serve(l.metrics); !errors.Is(err, net.ErrClosed) {
				return err
			}
			return web.Close()
		})
	}
	return nil
}

func listen(l *net.Listener, name, addr string) (err error) {
	if addr == Off || addr == "" {
		return nil
	}
	if *l, err = net.Listen("tcp", addr); err != nil {
		return fmt.Errorf("cannot open the %s door: %w. Choose another address with --%s, or turn it off", name, err, name)
	}
	return nil
}

func (l *listeners) close() {
	for _, each := range []net.Listener{l.tcp, l.ssh, l.metrics} {
		if each != nil {
			_ = each.Close() // the server may have closed it already
		}
	}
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
