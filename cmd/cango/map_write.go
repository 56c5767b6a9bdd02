package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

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
	// A hidden file is no part of a world.
	draft := filepath.Join(filepath.Dir(path), ".cango-"+rand.Text())
	defer func() { _ = os.Remove(draft) }() // already gone after a rename
	err := writeNewFile(draft, text)
	if err == nil {
		err = publishDraft(draft, path, force)
	}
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

func writeNewFile(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Sync(), file.Close())
}

func publishDraft(draft, path string, force bool) error {
	if !force {
		// Unlike a rename, a link never replaces a file. Not every file system
		// has links, though.
		if os.Link(draft, path) == nil {
			return nil
		}
		if _, err := os.Lstat(path); err == nil {
			return fs.ErrExist
		}
	}
	return os.Rename(draft, path)
}
