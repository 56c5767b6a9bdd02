package social

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

const (
	// maxWatchable players are listed, which fit one message.
	maxWatchable = 200
	// listLife spares the other nodes and the store a question from each watcher.
	listLife = time.Second
)

// listing is what there was to watch a moment ago.
type listing struct {
	mu      sync.Mutex
	at      time.Time
	players []*proto.Watchable
	runs    []store.Try
}

// Spectate makes p a watcher, who goes by a name and is in no room yet.
func (p *Player) Spectate(name string) {
	p.mu.Lock()
	p.presence.Name, p.presence.Watching = name, true
	p.mu.Unlock()
	c := p.community
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchers[p] = names.Key(name)
}

// Attend has a watcher hear a room, and be heard there.
func (p *Player) Attend(in world.RoomID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.moveTo(in)
}

func (c *Community) allWatchers() []*Player {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.watchers))
}

func (c *Community) watchersNamed(name string) (found []Presence) {
	var named []*Player
	wanted := names.Key(name)
	c.mu.Lock()
	for p, key := range c.watchers {
		if key == wanted {
			named = append(named, p)
		}
	}
	c.mu.Unlock()
	for _, p := range named {
		found = append(found, p.Presence())
	}
	return found
}

// Untried returns today, unless p's account has had its try at today's run and finished it; then it returns 0.
func (p *Player) Untried() uint64 {
	today := dayOf(time.Now())
	if over, err := p.community.Store.TryIsOver(p.ctx, p.key, today); over && err == nil {
		return 0
	}
	return today
}

// Watchables lists who is playing and may be watched, and the runs that have been kept.
func (p *Player) Watchables() *proto.S_List {
	players, runs := p.community.list()
	list, untried := &proto.S_List{Players: players}, uint64(0)
	if len(runs) > 0 && runs[0].Day == dayOf(time.Now()) {
		untried = p.Untried()
	}
	for _, try := range runs {
		list.Runs = append(list.Runs, &proto.KeptRun{Day: uint32(try.Day), Name: try.Name, About: describeTry(try), Locked: try.Day == untried})
	}
	return list
}

func (c *Community) list() ([]*proto.Watchable, []store.Try) {
	l := &c.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.at) < listLife {
		return l.players, l.runs
	}
	all := slices.DeleteFunc(c.Everyone(), func(p Presence) bool { return p.Private })
	slices.SortStableFunc(all, func(a, b Presence) int { return cmp.Compare(b.Watchers, a.Watchers) })
	l.players = nil
	for _, p := range all[:min(len(all), maxWatchable)] {
		l.players = append(l.players, &proto.Watchable{
			Name: p.Name, Class: proto.PlayerType(rules.ClassTemplate(p.Class).Subtype()), Level: int32(p.Level),
			RoomTitle: c.Atlas().Title(p.Room), Watchers: uint32(p.Watchers),
		})
	}
	if runs, err := c.Store.KeptRuns(context.Background(), maxWatchable); err == nil { // or else the last will do
		l.runs = runs
	}
	l.at = time.Now()
	return l.players, l.runs
}

// KeptRun returns the recording of a daily run, or nil if there is none that p may see.
func (p *Player) KeptRun(day uint64, name string) []byte {
	if day == p.Untried() {
		return nil
	}
	recording, err := p.community.Store.Recording(p.ctx, day, name)
	if err != nil {
		p.Inform(string(Explain(p.ctx, p.log, err)))
	}
	return recording
}

// explainWatching answers a client that does not know /watch, which is the client's to carry out.
func explainWatching(*Player, string) error {
	return UserError("This client cannot watch. Use cango watch HOST, or ssh -t HOST watch.")
}

func (p *Player) switchPrivacy(string) error {
	private := !p.Presence().Private
	if err := p.community.Store.SetPrivate(p.ctx, p.key, private); err != nil {
		return err
	}
	p.mu.Lock()
	p.presence.Private = private
	p.mu.Unlock()
	p.conn.Regroup()
	if private {
		p.Inform("Nobody can watch you now, and your runs are not kept. /private again undoes that.")
	} else {
		p.Inform("You can be watched again.")
	}
	return nil
}
