package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/server"
)

// soloLimits lets a player step away from a game that is theirs alone.
var soloLimits = server.Limits{Idle: math.MaxInt64}

func soloCommand() *cobra.Command {
	var mapsPath, rulesPath string
	cmd := &cobra.Command{
		Use:   "cango",
		Short: "A real-time multiplayer game for the terminal",
		Long:  "cango is a real-time multiplayer game for the terminal.\nWith no command it starts a solo game, and opens no port.",
		Args:  onlySubcommands,
	}
	cmd.Flags().StringVar(&mapsPath, "maps", "", "`path` of a map, a folder or a .zip to play, instead of the built-in world")
	cmd.Flags().StringVar(&rulesPath, "rules", "", "rules `file` to lay over the built-in one")
	player := addPlayerFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := readRules(cmd, rulesPath, mapsPath)
		if err != nil {
			return err
		}
		s, err := host.Open(cmd.Context(), mapsPath, rulesPath, server.Config{DataDir: soloDir(cmd, mapsPath), Rules: rules, Limits: soloLimits, Builders: []string{host.SoloKey}})
		if err != nil {
			return err
		}
		return errors.Join(player.play(cmd.Context(), host.DialEmbedded(s)), s.Close())
	}
	return cmd
}

// soloDir returns where a solo game is saved: apart from the server's saves, and
// apart for each world, so that trying a map never moves a character out of another.
func soloDir(cmd *cobra.Command, mapsPath string) string {
	if mapsPath == "" {
		return filepath.Join(dataDir(cmd), "solo")
	}
	if whole, err := filepath.Abs(mapsPath); err == nil {
		mapsPath = whole
	}
	return filepath.Join(dataDir(cmd), fmt.Sprintf("solo-%.6x", sha256.Sum256([]byte(mapsPath))))
}
