package building

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/server/internal/store"
)

// outsider is the author of what was found on disk. No character's name has a space in it.
const outsider = "the host"

func (s *Site) note(ctx context.Context, file, author string, data []byte) error {
	return s.Store.AddVersion(ctx, file, store.Version{At: time.Now(), Author: author, Data: data})
}

// noteOutsideChange adds what a file now holds to its history, unless that ends with it.
func (s *Site) noteOutsideChange(ctx context.Context, file string, data []byte) error {
	versions, err := s.Store.Versions(ctx, file)
	if err != nil || bytes.Equal(append(versions, store.Version{})[0].Data, data) {
		return err
	}
	v := store.Version{At: time.Now(), Author: outsider, Data: data}
	if info, err := os.Stat(filepath.Join(s.Dir, file)); err == nil && (len(versions) == 0 || info.ModTime().After(versions[0].At)) {
		v.At = info.ModTime()
	}
	return s.Store.AddVersion(ctx, file, v)
}

// History returns what a room's file has been, from what it now is, and the revision of that.
func (b *Builder) History(ctx context.Context, file string) (versions []store.Version, revision string, err error) {
	s := b.site
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.writable(file); err != nil {
		return nil, "", err
	}
	data, revision, err := b.Read(ctx, file)
	if err == nil {
		err = s.noteOutsideChange(ctx, file, data)
	}
	if err == nil {
		versions, err = s.Store.Versions(ctx, file)
	}
	if err == nil && len(versions) == 0 {
		err = refuse("there is no room called %s, and no history of one", roomOf(file))
	}
	return versions, revision, err
}

// Revert saves a file as it was in the version with a number, or with 0 in the one before this. It returns that version.
func (b *Builder) Revert(ctx context.Context, file string, number int) (v store.Version, err error) {
	versions, revision, err := b.History(ctx, file)
	if err != nil {
		return v, err
	}
	i := slices.IndexFunc(versions, func(v store.Version) bool {
		return v.Number == number || number == 0 && !bytes.Equal(v.Data, versions[0].Data)
	})
	switch {
	case i < 0 && number == 0:
		return v, refuse("%s has no earlier version", roomOf(file))
	case i < 0:
		return v, refuse("there is no such version; /history %s lists those that are kept", roomOf(file))
	case bytes.Equal(versions[i].Data, versions[0].Data):
		return v, refuse("%s is like that already", roomOf(file))
	}
	change := workshop.Change{Name: file, Revision: revision}
	if len(versions[i].Data) > 0 {
		change.Data = versions[i].Data
	}
	return versions[i], b.Write(ctx, []workshop.Change{change})
}
