// Package social is how players reach each other: chat, who is online, parties and the
// slash commands. It knows nothing of connections, or of how a player travels.
package social

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net"
	"slices"
	"sync"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/building"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// World is all the servers of one world.
type World interface {
	// Post has each of them, this one included, Deliver a post.
	Post(Post)
	// Listen says whether anyone on this one is in a room. Only such servers get its posts. It never blocks.
	Listen(room world.RoomID, on bool)
	// SaidElsewhere returns what the others' Said returns.
	SaidElsewhere(name string) []Post
	// Tell has each of them, this one included, Hear a word.
	Tell(Word)
	// Elsewhere returns what the others' Here returns.
	Elsewhere(name string) []Presence
	// EjectKey ends every connection that was made with a key.
	EjectKey(key, reason string)
	// EjectName ends those of whoever goes by a name.
	EjectName(name, reason string)
	// Review has each of them look up every connection's account and rulings again.
	Review()
}

// Config is what a community needs.
type Config struct {
	World World
	Atlas func() *room.Atlas
	Store *store.Store
	Meter *meter.Meter
	// Guesses is how many more wrong link codes each address may give.
	Guesses *quota.Allowance
	// Limited reports whether the limits for each address apply to one.
	Limited func(net.Addr) bool
	Limits  limits.Server
	// Words are refused in new names.
	Words names.Words
	// SilentGuests keeps those without a key from speaking.
	SilentGuests bool
	Building
}

// Building is where builders work.
type Building struct {
	// Site is nil if the world cannot be edited, and NoSite then says why.
	Site   *building.Site
	NoSite string
	// Builders lists keys that are so whatever their role.
	Builders []string
}

// Community is the players of one server. It is safe for concurrent use.
type Community struct {
	Config
	// runs is how many more each address may start.
	runs   *quota.Allowance
	recent recent
	mu     sync.Mutex
	// online holds those in the game by names.Key of their name.
	online map[string]*Player
	// watchers holds the name that each goes by, as its names.Key.
	watchers map[*Player]string
	listing  listing
	earshot  earshot
	rations  map[ration]*quota.Allowance
}

// New returns a community with nobody online.
func New(c Config) *Community {
	return &Community{

		Config: c, runs: quota.NewAllowance(addressRuns, addressRunInterval),
		online: map[string]*Player{}, watchers: map[*Player]string{},
		earshot: earshot{rooms: map[world.RoomID]map[*Player]struct{}{}},
		rations: map[ration]*quota.Allowance{},
	}
}

// player returns the one with a name who came in by this server, or nil.
func (c *Community) player(name string) *Player {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.online[names.Key(name)]
}

// players returns everyone online, in no order.
func (c *Community) players() []*Player {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.online))
}

// UserError turns down a request, in words for the player. The session goes on.
type UserError string

func (e UserError) Error() string { return string(e) }

// Explain returns an error as a UserError. One that is not one already is the
// store's, and is logged unless ctx has ended.
func Explain(ctx context.Context, log *slog.Logger, err error) UserError {
	if explained, ok := errors.AsType[UserError](err); ok {
		return explained
	}
	if ctx.Err() == nil {
		log.Error("the store failed", "reason", err)
	}
	return "The server cannot reach its saves just now. Please try again shortly."
}
