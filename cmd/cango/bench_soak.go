package main

import (
	"context"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/cango/cango/cmd/cango/internal/bench"
)

func soakCommand() *cobra.Command {
	var load bench.Soak
	var faults bench.ClusterSoak
	var minutes, seconds int
	cmd := loadCommand("soak", "Players who fight, stall and vanish, beside clients that send rubbish",
		func(ctx context.Context, lab bench.Lab) (*bench.SoakReport, error) { return lab.Soak(ctx, load) })
	cmd.Long = cmd.Short + ".\n\nThey also form parties, give, talk, learn, delve, watch and build, and the report counts each.\n" +
		"It fails if the server passes its memory cap, drops a player who was reading, logs an error,\n" +
		"keeps goroutines or heap once all have left, or lacks anything that was earned after a restart.\n\n" +
		"With --cluster, bots earn, buy and change nodes on three nodes, a PostgreSQL and a NATS of the soak's\n" +
		"own, which it kills, pauses and stops, also two at once. It fails if gold or an item is doubled, or\n" +
		"lost beyond the bounds in cluster.md. That needs PostgreSQL's programs and nats-server."
	addRange(cmd, &load.Players, "players", 40, 1, 1000, "how many honest players come and go")
	addRange(cmd, &load.MemoryMiB, "memory", 256, 16, 1<<20, "cap on the server's resident memory, in MiB")
	addRange(cmd, &minutes, "minutes", 1, 1, maxSoakMinutes, "how long to soak")
	addRange(cmd, &seconds, "seconds", 60, 1, maxSoakMinutes*60, "how long to soak, in place of --minutes")
	cluster := cmd.Flags().Bool("cluster", false, "soak a cluster whose parts fail")
	addRange(cmd, &faults.Seed, "seed", 1, 1, math.MaxInt32, "with --cluster, decides the faults and their times")
	cmd.Flags().StringVar(&faults.NATSServer, "nats-server", "nats-server", "with --cluster, the `program` to run")

	soakOne := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch given := cmd.Flags().Changed; {
		case given("minutes") && given("seconds"):
			return usagef("give --minutes or --seconds, not both")
		case *cluster && given("memory"):
			return usagef("--memory is not checked with --cluster")
		case !*cluster && (given("seed") || given("nats-server")):
			return usagef("--seed and --nats-server need --cluster")
		case given("minutes"):
			seconds = minutes * 60
		}
		load.Span = time.Duration(seconds) * time.Second
		if !*cluster {
			return soakOne(cmd, args)
		}
		faults.Players, faults.Span = load.Players, load.Span
		return runLoad(cmd, func(ctx context.Context, lab bench.Lab) (*bench.ClusterReport, error) {
			return lab.ClusterSoak(ctx, faults)
		})
	}
	return cmd
}
