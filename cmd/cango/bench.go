package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/bench"
	"github.com/cango/cango/grid"
)

const (
	// maxBenchPlayers stays within the ports that one address can connect from.
	maxBenchPlayers = 20_000
	// maxBenchSeconds bounds a measurement, whose samples are all kept, and maxSoakMinutes a soak.
	maxBenchSeconds, maxSoakMinutes = 300, 24 * 60
	// generatorGCPercent spends the generator's memory to leave more of the cores to the server.
	generatorGCPercent = 400
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Start a server, load it, and report what that cost",
		Long: "Each load starts a server of its own on 127.0.0.1, with a temporary data folder, and stops it again.\n" +
			"Progress goes to standard error. The server's cost is read from /proc, so this needs Linux.",
		Args: onlySubcommands,
		RunE: func(*cobra.Command, []string) error {
			return usagef("say which load to run: town, crowd, horde, watch, walk, idle or soak")
		},
	}
	cmd.AddCommand(townCommand(), crowdCommand(), hordeCommand(), audienceCommand(), walkCommand(), idleCommand(), soakCommand())
	return cmd
}

func townCommand() *cobra.Command {
	var load bench.Town
	var seconds int
	cmd := loadCommand("town", "SSH players who walk, talk and fight all over the built-in world and the Depths",
		func(ctx context.Context, lab bench.Lab) (*bench.TownReport, error) {
			load.Span = time.Duration(seconds) * time.Second
			if !slices.Contains(bench.Clients, load.Client) {
				return nil, usagef("--client is one of %s", strings.Join(bench.Clients, ", "))
			}
			return lab.Town(ctx, load)
		})
	addRange(cmd, &load.Players, "players", 300, 1, maxBenchPlayers, "how many play")
	addRange(cmd, &load.Delvers, "delvers", 25, 0, 75, "the percentage of them who are in the Depths")
	addRange(cmd, &load.Cols, "cols", 80, 80, 300, "width of each terminal")
	addRange(cmd, &load.Rows, "rows", 24, 24, 100, "height of each terminal")
	addRange(cmd, &seconds, "seconds", 20, 1, maxBenchSeconds, "how long to measure")
	cmd.Flags().StringVar(&load.Client, "client", bench.Clients[0], "go; ssh, which is the program on the PATH; or ssh-unpadded, which is that with ObscureKeystrokeTiming=no")
	addProfileFlag(cmd, &load.Profile)
	return cmd
}

func crowdCommand() *cobra.Command {
	var load bench.Crowd
	var seconds int
	cmd := loadCommand("crowd", "Native players who each take five random steps a second on one open map",
		func(ctx context.Context, lab bench.Lab) (*bench.CrowdReport, error) {
			load.Span = time.Duration(seconds) * time.Second
			if err := checkRoom(load.Side, load.Players); err != nil {
				return nil, err
			}
			return lab.Crowd(ctx, load)
		})
	addRange(cmd, &load.Players, "players", 200, 2, maxBenchPlayers, "how many play")
	addRange(cmd, &load.Side, "size", 256, 4, grid.MaxSide, "side of the map, in cells")
	addRange(cmd, &seconds, "seconds", 10, 1, maxBenchSeconds, "how long to measure")
	addProfileFlag(cmd, &load.Profile)
	return cmd
}

func hordeCommand() *cobra.Command {
	var load bench.Horde
	var seconds int
	cmd := loadCommand("horde", "Native players who fight on one map full of monsters; times the room's update",
		func(ctx context.Context, lab bench.Lab) (*bench.HordeReport, error) {
			load.Span = time.Duration(seconds) * time.Second
			if err := checkRoom(load.Side, load.Players+load.Monsters); err != nil {
				return nil, err
			}
			return lab.Horde(ctx, load)
		})
	addRange(cmd, &load.Players, "players", 200, 1, maxBenchPlayers, "how many play")
	addRange(cmd, &load.Monsters, "monsters", 10_000, 1, 100_000, "how many monsters live on the map")
	addRange(cmd, &load.Side, "size", 1024, 8, grid.MaxSide, "side of the map, in cells")
	addRange(cmd, &seconds, "seconds", 30, 1, maxBenchSeconds, "how long to measure")
	addProfileFlag(cmd, &load.Profile)
	return cmd
}

func audienceCommand() *cobra.Command {
	var watchers, seconds int
	cmd := loadCommand("watch", "One native player who fights alone, before watchers, and among as many players",
		func(ctx context.Context, lab bench.Lab) (*bench.AudienceReport, error) {
			return lab.Audience(ctx, bench.Audience{Watchers: watchers, Span: time.Duration(seconds) * time.Second})
		})
	addRange(cmd, &watchers, "watchers", 200, 1, maxBenchPlayers, "how many watch")
	addRange(cmd, &seconds, "seconds", 30, 1, maxBenchSeconds, "how long to measure each")
	return cmd
}

func walkCommand() *cobra.Command {
	var load bench.Walk
	cmd := loadCommand("walk", "One SSH player who walks through the built-in world; counts bytes and times keys",
		func(ctx context.Context, lab bench.Lab) (*bench.WalkReport, error) { return lab.Walk(ctx, load) })
	addRange(cmd, &load.Cols, "cols", 80, 80, 300, "width of the terminal")
	addRange(cmd, &load.Rows, "rows", 24, 24, 100, "height of the terminal")
	return cmd
}

func idleCommand() *cobra.Command {
	var seconds int
	cmd := loadCommand("idle", "An empty server's CPU, and a solo game's time to its title screen",
		func(ctx context.Context, lab bench.Lab) (*bench.IdleReport, error) {
			return lab.Idle(ctx, bench.Idle{Span: time.Duration(seconds) * time.Second})
		})
	addRange(cmd, &seconds, "seconds", 10, 1, maxBenchSeconds, "how long to measure")
	return cmd
}

// loadCommand returns a command that runs a load.
func loadCommand[Report any](name, about string, run func(context.Context, bench.Lab) (*Report, error)) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: about, Args: needs(0)}
	cmd.Flags().Bool("json", false, "print the figures as one line of JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runLoad(cmd, run) }
	return cmd
}

// runLoad runs a load and prints its report, even if a check failed.
func runLoad[Report any](cmd *cobra.Command, run func(context.Context, bench.Lab) (*Report, error)) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	debug.SetGCPercent(generatorGCPercent)
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0)/2, 1)) // or its threads would keep putting the server's off their cores
	report, failed := run(cmd.Context(), bench.Lab{Executable: self, Progress: cmd.ErrOrStderr()})
	if report == nil {
		return failed
	}
	figures, err := json.Marshal(report)
	switch {
	case err != nil:
	case cmd.Flag("json").Value.String() == "true":
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", figures)
	default:
		err = printFigures(cmd.OutOrStdout(), figures)
	}
	return errors.Join(failed, err)
}

// printFigures lays out a JSON object of numbers as a table.
func printFigures(w io.Writer, object []byte) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.NewReplacer(`"`, "", ":", "\t", ",", "\n").Replace(string(bytes.Trim(object, "{}"))))
	return table.Flush()
}

// checkRoom wants half of a map's cells free, to move in.
func checkRoom(side, creatures int) error {
	if 2*creatures > side*side {
		return usagef("%d creatures would have no room to move on a map of %d by %d; raise --size", creatures, side, side)
	}
	return nil
}

func addProfileFlag(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "profile", "", "write a CPU profile of the server to this `file`")
}
