package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cango/cango/internal/replace"
)

// standardOutput is the name that stands for it in place of a file's.
const standardOutput = "-"

// writeMap writes to a file or to standard output, and returns what to call the place.
func writeMap(cmd *cobra.Command, out string, text []byte, force bool) (place string, err error) {
	if out != standardOutput {
		return out, writeMapFile(out, text, force)
	}
	_, err = cmd.OutOrStdout().Write(text)
	return "standard output", err
}

func errMapExists(path string) error {
	return fmt.Errorf("%s exists already; choose another place, or add --force to replace it", path)
}

// writeMapFile makes the file appear whole or not at all, so that a running
// server never reads half of it.
func writeMapFile(path string, text []byte, force bool) error {
	if target, err := filepath.EvalSymlinks(path); err == nil && force {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; name a file to write, such as cave.map", path)
	}
	write := writeNewFile
	if force {
		write = replace.File
	}
	err := write(path, text, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return errMapExists(path)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // without the draft's name
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// writeNewFile never replaces a file: it fails with [fs.ErrExist] instead.
func writeNewFile(path string, text []byte, mode fs.FileMode) error {
	// A hidden file is no part of a world.
	draft := filepath.Join(filepath.Dir(path), ".cango-"+rand.Text())
	defer func() { _ = os.Remove(draft) }() // already gone after a rename
	if err := replace.File(draft, text, mode); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a file. Not every file system has links, though.
	if os.Link(draft, path) == nil {
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	return os.Rename(draft, path)
}
