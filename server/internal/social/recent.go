package social

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/cango/cango/internal/text/names"
)

// So many lines of chat are remembered, for so long, for a report to quote. They are never written down otherwise.
const maxRecent, recentLife = 10_000, time.Hour

// maxSaid of one speaker fit in a message between nodes, and leave enough to quote once the private ones are left out.
const maxSaid = 300

// recent is the last lines that this server has heard. It is safe for concurrent use.
type recent struct {
	mu    sync.Mutex
	lines []recentLine
}

type recentLine struct {
	Post
	nameKey string
	at      time.Time
}

func (r *recent) add(post Post, nameKey string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines = append(r.lines, recentLine{post, nameKey, time.Now()})
	r.forget()
}

func (r *recent) forget() {
	for len(r.lines) > maxRecent || len(r.lines) > 0 && time.Since(r.lines[0].at) > recentLife {
		r.lines[0], r.lines = recentLine{}, r.lines[1:]
	}
}

// Said returns the lines that this server has heard under a name, the oldest first.
func (c *Community) Said(name string) (lines []Post) {
	key, r := names.Key(name), &c.recent
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forget()
	for _, line := range r.lines {
		if line.nameKey == key {
			lines = append(lines, line.Post)
		}
	}
	return lines[max(len(lines)-maxSaid, 0):]
}

// saidAnywhere is Said for the whole world, each line once.
func (c *Community) saidAnywhere(name string) []Post {
	lines := append(c.Said(name), c.World.SaidElsewhere(name)...)
	byTime := func(a, b Post) int { return cmp.Or(a.At.Round(0).Compare(b.At), cmp.Compare(a.Text, b.Text)) }
	slices.SortFunc(lines, byTime)
	return slices.CompactFunc(lines, func(a, b Post) bool { return byTime(a, b) == 0 })
}
