package admin

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Archive writes files to out as a .tar.gz, without their folders.
func Archive(out io.Writer, files ...string) error {
	zipped := gzip.NewWriter(out)
	archive := tar.NewWriter(zipped)
	for _, name := range files {
		if err := add(archive, name); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), zipped.Close())
}

func add(archive *tar.Writer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := archive.WriteHeader(&tar.Header{Name: info.Name(), Mode: 0o600, Size: info.Size(), ModTime: info.ModTime()}); err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return err
}

// Backup has the running server write its saves and keys to a new, private file.
func Backup(ctx context.Context, dataDir, name string) error {
	if _, err := os.Lstat(name); err == nil {
		return fmt.Errorf("%s exists already; give a new name", name)
	}
	file, err := os.CreateTemp(filepath.Dir(name), ".backup-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(Call(ctx, dataDir, Request{Verb: "backup"}, file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}

// Restore unpacks a backup into a data folder. It overwrites nothing, so it
// cannot harm a server that is running or the saves of one that is not.
func Restore(name, dataDir string) error {
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(dataDir, ".restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	files, err := unpack(name, scratch)
	if err != nil {
		return fmt.Errorf("%s is not a whole cango backup: %w", name, err)
	}
	for _, file := range files {
		// A database's log that is left over would be played into the restored one.
		for _, suffix := range []string{"", "-wal"} {
			if _, err := os.Lstat(filepath.Join(dataDir, file+suffix)); err == nil {
				return fmt.Errorf("%s already has a %s. Stop the server and move that folder aside, or restore into another --data", dataDir, file+suffix)
			}
		}
	}
	for _, file := range files {
		err = errors.Join(err, os.Rename(filepath.Join(scratch, file), filepath.Join(dataDir, file)))
	}
	return err
}

func unpack(name, dir string) (files []string, err error) {
	in, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	zipped, err := gzip.NewReader(in)
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(zipped); ; {
		header, err := archive.Next()
		if err == io.EOF && len(files) > 0 {
			_, err = io.Copy(io.Discard, zipped) // to reach the checksum
			return files, err
		} else if err != nil {
			return nil, err
		}
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) || filepath.Base(header.Name) != header.Name {
			return nil, fmt.Errorf("it holds %q", header.Name)
		}
		out, err := os.OpenFile(filepath.Join(dir, header.Name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return nil, err
		}
		_, err = io.Copy(out, archive)
		if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
			return nil, err
		}
		files = append(files, header.Name)
	}
}
