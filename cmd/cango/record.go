package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
)

// recordFlag is the path that --record gives, or "".
type recordFlag string

func addRecordFlag(cmd *cobra.Command) *recordFlag {
	return (*recordFlag)(cmd.Flags().String("record", "", "keep a recording in this new `file`, for cango replay"))
}

// during runs a game with the file to record in, or with nil. A file that stays empty is removed.
func (path recordFlag) during(game func(file io.Writer) error) error {
	if path == "" {
		return game(nil)
	}
	file, err := createNew(string(path))
	if err != nil {
		return err
	}
	err = game(file)
	info, statErr := file.Stat()
	if err = errors.Join(err, file.Close()); statErr == nil && info.Size() == 0 {
		_ = os.Remove(file.Name()) // it only stands in the way of the next try
	}
	return err
}

// createNew never overwrites a file.
func createNew(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%s exists already: remove it, or choose another name", path)
	}
	return file, err
}
