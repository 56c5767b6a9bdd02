package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/tui"
)

// maxLag is about where a link is taken for dead.
const maxLag = 3 * time.Second

type dialer = func(context.Context) (net.Conn, error)

// player is what the flags say about how to play, solo or not.
type player struct {
	options tui.PlayOptions
	lag     time.Duration
	record  *recordFlag
	// show runs the screens.
	show func(context.Context, tui.PlayOptions) error
}

func addPlayerFlags(cmd *cobra.Command) *player {
	p, flags := &player{show: tui.Play}, cmd.Flags()
	flags.StringVar(&p.options.Name, "name", "", "character to play or create (default: the last one played)")
	addClassFlag(cmd, &p.options.Class)
	addASCIIFlag(cmd, &p.options.ASCII)
	flags.DurationVar(&p.lag, "lag", 0, "add this much to the round trip, such as 200ms")
	flags.BoolVar(&p.options.NoPredict, "no-predict", false, "ask the server, then move")
	p.record = addRecordFlag(cmd)
	return p
}

func (p *player) play(ctx context.Context, dial dialer) error {
	if p.lag < 0 || p.lag > maxLag {
		return usagef("--lag must be from 0 to %v", maxLag)
	}
	if p.lag > 0 {
		dial = client.Lagged(dial, p.lag)
	}
	p.options.Dial, p.options.User, p.options.Playtest = dial, systemUser(), host.Playtest
	err := p.record.during(func(file io.Writer) error {
		p.options.Record = file
		return p.show(ctx, p.options)
	})
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("the game was stopped from outside (%w)", context.Cause(ctx))
	}
	return err
}

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play HOST[:PORT]",
		Short: "Join a server over TCP (port " + client.DefaultPort + " unless given)",
		Args:  needs(1),
	}
	player := addPlayerFlags(cmd)
	addPasswordFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return player.join(cmd, args[0]) }
	return cmd
}

func (p *player) join(cmd *cobra.Command, server string) error {
	dial, err := client.Dialer(server, dataDir(cmd))
	if err != nil {
		return err
	}
	p.options.Reconnect, p.options.CacheDir, p.options.Password = true, mapCache(cmd), password(cmd)
	return p.play(cmd.Context(), dial)
}

func mapCache(cmd *cobra.Command) string { return filepath.Join(dataDir(cmd), "map-cache") }

func addASCIIFlag(cmd *cobra.Command, ascii *bool) {
	cmd.Flags().BoolVar(ascii, "ascii", false, "draw with plain ASCII only")
}

func addPasswordFlag(cmd *cobra.Command) {
	cmd.Flags().String("password", "", "a private server's invite `password`; or set CANGO_PASSWORD")
}

func password(cmd *cobra.Command) string {
	return cmp.Or(cmd.Flag("password").Value.String(), os.Getenv("CANGO_PASSWORD"))
}

func systemUser() string {
	name := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), os.Getenv("LOGNAME"))
	if current, err := user.Current(); name == "" && err == nil {
		return current.Username
	}
	return name
}
