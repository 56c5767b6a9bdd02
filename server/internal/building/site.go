// Package building stands between builders and a world's folder: who holds which room, what may be
// written, and what each room has been. Its callers see to it that a builder has the role.
package building

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/store"
)

const (
	// maxBuilders may be in the editor at once. Over SSH each has a copy of the world in this process.
	maxBuilders = 8
	// writesPerMinute, of which writeBurst at once, is for each key. Every one has the whole world checked.
	writesPerMinute, writeBurst = 60, 20
)

// Config is what a site needs.
type Config struct {
	Dir   string
	Store *store.Store
	Log   *slog.Logger
	// Rules is the host's rules file, or nil.
	Rules []byte
	// World returns the one that is being played, and Written has that brought up to date with Dir.
	World   func() *maps.World
	Written func()
}

// Site is a world that can be built in. It is safe for concurrent use.
type Site struct {
	Config
	folder workshop.Files
	// writing is held from the check of a write until it is in the game.
	writing sync.Mutex

	mu       sync.Mutex
	builders int
	// holders is by the file's name in lower case, since some disks know no other.
	holders map[string]*Builder
	writes  map[string]*rate.Limiter
}

// New returns a site with no builders.
func New(c Config) *Site {
	return &Site{Config: c, folder: workshop.Folder(c.Dir, ""), holders: map[string]*Builder{}, writes: map[string]*rate.Limiter{}}
}

// Builder is one person at a site.
type Builder struct {
	site *Site
	// key is the fingerprint of theirs, and name their character's.
	key, name string
	// inside is set from Enter to Leave. The site's mu guards it.
	inside bool
}

// Builder returns one who has yet to Enter.
func (s *Site) Builder(key, name string) *Builder { return &Builder{site: s, key: key, name: name} }

// Enter counts b among those in the editor, holding a room's file.
func (b *Builder) Enter(file string) error {
	s := b.site
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.builders >= maxBuilders {
		return refuse("%d people are building already, which is the limit", maxBuilders)
	}
	if err := b.take(file); err != nil {
		return err
	}
	s.builders++
	b.inside = true
	return nil
}

// Leave frees all that b holds.
func (b *Builder) Leave() {
	s := b.site
	s.mu.Lock()
	defer s.mu.Unlock()
	if b.inside {
		s.builders--
	}
	b.inside = false
	for file, holder := range s.holders {
		if holder == b {
			delete(s.holders, file)
		}
	}
}

// Hold keeps other builders from a room, or lets it go.
func (b *Builder) Hold(file string, held bool) error {
	s := b.site
	if held {
		if err := s.writable(file); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if held && b.inside {
		return b.take(file)
	}
	if s.holders[strings.ToLower(file)] == b {
		delete(s.holders, strings.ToLower(file))
	}
	return nil
}

// take is for a caller that has the site's mu.
func (b *Builder) take(file string) error {
	switch holder := b.site.holders[strings.ToLower(file)]; {
	case holder != nil && holder != b:
		return errHeld(holder.name, file)
	case holder == nil && len(b.site.holders) >= 2*limits.BuiltRooms:
		return refuse("too many rooms are open; save some, and come back")
	}
	b.site.holders[strings.ToLower(file)] = b
	return nil
}

func errHeld(holder, file string) error { return refuse("%s is building %s", holder, roomOf(file)) }

// rival names another builder who holds a file, or returns "".
func (b *Builder) rival(file string) string {
	b.site.mu.Lock()
	defer b.site.mu.Unlock()
	if holder := b.site.holders[strings.ToLower(file)]; holder != nil && holder != b {
		return holder.name
	}
	return ""
}

func (b *Builder) mayWriteNow() bool {
	s := b.site
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writes[b.key] == nil {
		s.writes[b.key] = rate.NewLimiter(rate.Every(time.Minute/writesPerMinute), writeBurst)
	}
	return s.writes[b.key].Allow()
}

func refuse(format string, args ...any) error {
	return &workshop.Refusal{Reason: fmt.Sprintf(format, args...)}
}

// discreet returns an error of the folder's without the paths in it, which are for the log.
func (s *Site) discreet(err error) error {
	if _, refused := errors.AsType[*workshop.Refusal](err); refused || err == nil || errors.Is(err, workshop.ErrChanged) {
		return err
	}
	s.Log.Warn("the maps' folder failed a builder", "reason", err)
	cause := "see the server's log"
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		cause = e.Err.Error()
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		cause = e.Err.Error()
	}
	return refuse("the server cannot use that file (%s); tell its host", cause)
}
