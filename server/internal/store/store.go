// Package store keeps characters between visits, for as long as the server runs.
package store

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/cango/cango/internal/names"
	"github.com/cango/cango/server/internal/world"
)

// ErrNameTaken is returned for a name that another character has.
var ErrNameTaken = errors.New("name taken")

// Store is safe for concurrent use.
type Store struct {
	mu         sync.Mutex
	characters []world.Character // by id, from 1
	owned      map[string][]int64
	taken      map[string]bool
}

// New returns an empty store.
func New() *Store { return &Store{owned: map[string][]int64{}, taken: map[string]bool{}} }

// Characters returns those of the key's holder, the last played first.
func (s *Store) Characters(_ context.Context, key string) (list []world.Character, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range s.owned[key] {
		list = append(list, s.characters[id-1])
	}
	slices.Reverse(list)
	return list, nil
}

// NameTaken reports whether any character has the name.
func (s *Store) NameTaken(_ context.Context, name string) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.taken[names.Key(name)], nil
}

// Create makes a character for the key's holder, and returns its id.
func (s *Store) Create(_ context.Context, key, name, class string) (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[names.Key(name)] {
		return 0, ErrNameTaken
	}
	id := int64(len(s.characters) + 1)
	s.characters = append(s.characters, world.Character{ID: id, Name: name, Class: class})
	s.owned[key], s.taken[names.Key(name)] = append(s.owned[key], id), true
	return id, nil
}

// Claim returns a character's newest state, to be played.
func (s *Store) Claim(_ context.Context, id int64) (world.Character, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.characters[id-1], nil
}

// Save keeps a character's state.
func (s *Store) Save(c world.Character) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.characters[c.ID-1] = c
}
