package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/bot"
	"github.com/cango/cango/internal/client"
)

func botCommand() *cobra.Command {
	var name, class string
	var record *recordFlag
	cmd := &cobra.Command{
		Use:   "bot HOST[:PORT] --name NAME",
		Short: "Play without a screen: a command a line in, a line of JSON out",
		Long: "Play without a screen. Each line of input is a command, and is answered with a line of JSON.\n\n" +
			"Commands: move DIR, swap DIR, turn DIR (up, down, left, right), goto X Y, attack, skill [2|3], teleport, jump,\n" +
			"use ITEM, buy ITEM, sell ITEM, choose N, say TEXT, wait MS, look, map.",
		Args: needs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dial, err := client.Dialer(args[0], dataDir(cmd))
			if err != nil {
				return err
			}
			return record.during(func(file io.Writer) error {
				c, err := client.Connect(cmd.Context(), client.Options{Dial: dial, Name: name, Password: password(cmd), CacheDir: mapCache(cmd), Reconnect: true, Record: file})
				if err != nil {
					return err
				}
				return errors.Join(bot.Run(cmd.Context(), c, name, class, cmd.InOrStdin(), cmd.OutOrStdout()), c.RecordingErr())
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "character to play or create")
	addClassFlag(cmd, &class)
	addPasswordFlag(cmd)
	record = addRecordFlag(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("name"))
	return cmd
}
