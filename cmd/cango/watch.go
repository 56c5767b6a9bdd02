package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/tui"
)

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch HOST[:PORT] [NAME]",
		Short: "Watch a player on a server, or choose one from a list",
		Args:  func(cmd *cobra.Command, args []string) error { return needs(min(max(len(args), 1), 2))(cmd, args) },
	}
	watcher := new(player)
	addASCIIFlag(cmd, &watcher.options.ASCII)
	watcher.record = addRecordFlag(cmd)
	addPasswordFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		watcher.show = func(ctx context.Context, o tui.PlayOptions) error {
			return tui.Watch(ctx, o, strings.Join(args[1:], ""))
		}
		return watcher.join(cmd, args[0])
	}
	return cmd
}
