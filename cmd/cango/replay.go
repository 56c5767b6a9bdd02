package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/cango/cango/tui"
)

func replayCommand() *cobra.Command {
	var castPath, size string
	var ascii bool
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play back what --record kept, or write it as an asciicast",
		Args:  needs(1),
	}
	cmd.Flags().StringVar(&castPath, "cast", "", "write asciicast v2 to this new `file`, or to standard output for -, instead of playing")
	cmd.Flags().StringVar(&size, "size", "80x24", "the cast's `COLUMNSxROWS`")
	addASCIIFlag(cmd, &ascii)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := tui.CastOptions{ASCII: ascii}
		if _, err := fmt.Sscanf(size+"\n", "%dx%d\n", &options.Width, &options.Height); err != nil || min(options.Width, options.Height) < 1 {
			return usagef("--size takes columns and rows, such as 100x30")
		}
		if castPath == "" && cmd.Flags().Changed("size") {
			return usagef("--size goes with --cast")
		}
		recording, err := readRecording(args[0])
		if err != nil {
			return err
		}
		if castPath != "" {
			err = writeCast(cmd, castPath, recording, options)
		} else {
			err = tui.Replay(cmd.Context(), recording, tui.ReplayOptions{ASCII: ascii})
		}
		if err == nil && recording.CutShort() {
			cmd.PrintErrf("cango: %s was cut short, and plays up to the cut\n", args[0])
		}
		return err
	}
	return cmd
}

func readRecording(path string) (*tui.Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	recording, err := tui.ReadRecording(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}

// writeCast leaves no file if it fails.
func writeCast(cmd *cobra.Command, path string, recording *tui.Recording, o tui.CastOptions) error {
	if path == standardOutput {
		return tui.Cast(cmd.Context(), cmd.OutOrStdout(), recording, o)
	}
	file, err := createNew(path)
	if err != nil {
		return err
	}
	if err := errors.Join(tui.Cast(cmd.Context(), file, recording, o), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
