package social

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// Conn is a player's connection.
type Conn interface {
	// Chat sends a line. It never blocks, and is dropped for a client that is not reading.
	Chat(*proto.S_Chat)
	// Follow has the player enter a friend's copy of a room: now if they are on that map, or else when they get there.
	Follow(name string, to world.RoomID)
	// Regroup says that Company has changed.
	Regroup()
	// Order asks something of the player's room. It may wait for that room.
	Order(room.Order)
	// Choose answers the player's open offer, from 1. It may wait likewise.
	Choose(option uint32)
	// HasEditor reports whether the client can show one.
	HasEditor() bool
}

// Player is one connection's part in a community. It is safe for concurrent use.
type Player struct {
	community *Community
	ctx       context.Context
	log       *slog.Logger
	conn      Conn
	// regrouping and reporting keep each of those in order. unreported counts the changes that wait for the latter.
	regrouping, reporting sync.Mutex
	unreported            atomic.Int32
	// loading keeps changes to its ignores in order.
	loading sync.Mutex
	// key is the fingerprint of the key that was proved, or "" for a guest.
	key                string
	addr               net.Addr
	speaking, starting *rate.Limiter
	mute               atomic.Pointer[store.Ruling]
	desk               desk

	mu       sync.Mutex
	presence Presence
	nameKey  string
	// ignores is its list, and ignored all the names and marks in that. Both are replaced, never changed.
	ignores []store.Ignore
	ignored []string
	// role is as it was last looked up. It decides what p is shown and shown as, and never what it may do.
	role store.Role
	// character is as its room last gave it.
	character world.Character
	// whisperer is who last whispered to it.
	whisperer string
	// byStair is set while it is near the daily stair.
	byStair bool
	fellowship
}

// NewPlayer returns a player who has yet to Enter. ctx ends with the connection.
func (c *Community) NewPlayer(ctx context.Context, log *slog.Logger, conn Conn, key string, addr net.Addr) *Player {
	return &Player{
		community: c, ctx: ctx, log: log, conn: conn, key: key, addr: addr,
		presence: Presence{Identity: Identity{Addr: addr.String(), Key: key}},
		speaking: rate.NewLimiter(rate.Limit(c.Limits.ChatPerMinute)/60, c.Limits.ChatBurst),
		starting: rate.NewLimiter(rate.Every(playerRunInterval), playerRuns),
	}
}

// Enter puts p online as a character, in no room yet.
func (p *Player) Enter(character world.Character) {
	c, nameKey := p.community, names.Key(character.Name)
	p.mu.Lock()
	p.presence.ID, p.presence.Name, p.presence.Class, p.nameKey = character.ID, character.Name, character.Class, nameKey
	if p.party.ID != 0 {
		p.showParty() // ahead of the first frame, which would show friends as strangers
	}
	p.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.online[nameKey] = p
}

// Update says which room p has joined, and how it stands there. It never blocks.
func (p *Player) Update(in world.RoomID, s room.Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	was := p.presence
	p.moveTo(in)
	p.presence.Level, p.presence.Vitals = p.community.Atlas().Rules.Level(s.Character.Playing().XP), s.Vitals
	p.presence.Depth, p.presence.Watchers, p.character = s.Character.Depths.Best, s.Watchers, s.Character
	p.passStair(in, s.Vitals.Cell)
	if p.party.ID != 0 && p.presence != was {
		p.reportSoon()
	}
	if p.party.ID != 0 && in != was.Room {
		p.showParty()
	}
}

// Leave takes p offline. It never blocks.
func (p *Player) Leave() {
	c := p.community
	p.mu.Lock()
	defer p.mu.Unlock()
	c.rehear(p, p.presence.Room, world.RoomID{})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.online[p.nameKey] == p {
		delete(c.online, p.nameKey)
	}
	delete(c.watchers, p)
	p.gone = true
	if p.party.ID != 0 {
		p.reportSoon()
	}
}

// Presence returns who p is, and where. It has no Name before Enter.
func (p *Player) Presence() Presence {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.presence
}
