package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/proto"
)

// version is set by packaging/build.
var version string

// The newest formats that this build reads. Tests keep them true.
const mapFormat, saveFormat = 1, 8

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version of cango, and of its protocol and formats",
		Args:  needs(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "cango %s (%s, %s/%s)\nwire protocol %d\nmap format %d\nsave format %d\nreplay format %d\n",
				release(), runtime.Version(), runtime.GOOS, runtime.GOARCH, proto.Version, mapFormat, saveFormat, replay.Version)
			return err
		},
	}
}

// release returns the version that the build set, or else the one that Go recorded.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "dev"
}
