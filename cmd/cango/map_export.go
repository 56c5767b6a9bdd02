package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

func mapExportCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write out the built-in world, to be edited",
		Args:  needs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := exportMaps(maps.BuiltinFiles(), args[0], force); err != nil {
				return err
			}
			cmd.PrintErrf("Wrote the built-in world to %s. Play it with: cango --maps %[1]s\n", args[0])
			return nil
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace files that exist")
	return cmd
}

func exportMaps(world fs.FS, dir string, force bool) error {
	names, err := fs.Glob(world, "*.*")
	vaults, errVaults := fs.Glob(world, worldfiles.VaultsName+"/*")
	if err := errors.Join(err, errVaults); err != nil {
		return err
	}
	names = append(names, vaults...)
	// Refusing before the first write keeps two worlds from being mixed.
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil && !force {
			return errMapExists(filepath.Join(dir, name))
		}
	}
	if err := os.MkdirAll(filepath.Join(dir, worldfiles.VaultsName), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder: %w", err)
	}
	for _, name := range names {
		text, err := fs.ReadFile(world, name)
		if err != nil {
			return err
		}
		if err := writeMapFile(filepath.Join(dir, name), text, force); err != nil {
			return err
		}
	}
	return nil
}
