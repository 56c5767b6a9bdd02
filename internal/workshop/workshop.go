// Package workshop is how the editor reads and writes a world, which is in a folder or on a server.
package workshop

import (
	"context"
	"errors"
)

// Files is a world that can be edited. A name is "town.map", "world.toml" or "vaults/nook.map", and never
// a path. Every method may wait for a disk or a network, and they are safe for concurrent use.
type Files interface {
	List(ctx context.Context) ([]Entry, error)
	// Read returns a file and its revision. A file that is not there has no data, and the revision "".
	Read(ctx context.Context, name string) (data []byte, revision string, err error)
	// Write makes all the changes or none. It returns ErrChanged if a revision is out of date, or a *Refusal.
	Write(ctx context.Context, changes []Change) error
	// Hold keeps other builders from a file until it is let go. It returns a *Refusal that says who has it.
	Hold(ctx context.Context, name string, held bool) error
	// Keep stores unsaved work on a file against a crash or a dropped link, or forgets it if work is nil. Kept returns it.
	Keep(ctx context.Context, name string, work []byte) error
	Kept(ctx context.Context, name string) ([]byte, error)
}

// Entry is one file of a world.
type Entry struct {
	Name, Revision string
	// Holder names another builder who has it, if one has.
	Holder   string
	ReadOnly bool
}

// Change replaces a file, or makes it if Revision is "", or deletes it if Data is nil.
type Change struct {
	Name, Revision string
	Data           []byte
}

// ErrChanged says that a file is not as it was read.
var ErrChanged = errors.New("the file has changed since it was read")

// Refusal is why something was not done, in words for the builder.
type Refusal struct {
	Reason string
	// Findings are those of a save that would break the world, each as the check prints it.
	Findings []string
}

func (r *Refusal) Error() string { return r.Reason }
