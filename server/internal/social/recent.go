package social

import (
	"sync"
	"time"

	"github.com/cango/cango/internal/text/names"
)

// So many lines of chat are remembered, for so long, for a report to quote. They are never written down otherwise.
const maxRecent, recentLife = 10_000, time.Hour

// recent is the whole world's last lines, which every node hears. It is safe for concurrent use.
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

// by returns the lines that were said under a name, the oldest first.
func (r *recent) by(name string) (lines []recentLine) {
	key := names.Key(name)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forget()
	for _, line := range r.lines {
		if line.nameKey == key {
			lines = append(lines, line)
		}
	}
	return lines
}
