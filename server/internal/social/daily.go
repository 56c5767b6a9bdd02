package social

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// dayOf returns the UTC day of a moment as a number, such as 20261225. That is the seed of its run.
func dayOf(t time.Time) uint64 {
	year, month, day := t.UTC().Date()
	return uint64(year*10_000 + int(month)*100 + day)
}

func untilTomorrow(now time.Time) string {
	const day = 24 * time.Hour
	minutes := int((now.Truncate(day).Add(day).Sub(now) + time.Minute - 1) / time.Minute)
	return fmt.Sprintf("%dh %02dm", minutes/60, minutes%60)
}

func describeTry(t store.Try) string {
	text := fmt.Sprintf("%s, floor %d", cmp.Or(t.Company, t.Name+" ("+t.Class+")"), t.Depth)
	if t.Depth > 1 {
		text += " in " + t.Time.Clock()
	}
	return text
}

// DailyNews says who leads today's run, and when the next begins. It returns "" if the store cannot tell.
func (c *Community) DailyNews(ctx context.Context) string {
	now := time.Now()
	best, err := c.Store.Leader(ctx, dayOf(now))
	switch {
	case err != nil:
		return ""
	case best == nil:
		return "Nobody has tried today's run. The next is in " + untilTomorrow(now) + "."
	}
	return "Today's run is led by " + describeTry(*best) + ". The next is in " + untilTomorrow(now) + "."
}

// passStair gives p the day's news as it comes up to the daily stair. The caller holds mu.
func (p *Player) passStair(in world.RoomID, at grid.Cell) {
	was := p.byStair
	p.byStair = p.community.Atlas().ByDailyStair(in, at)
	if p.byStair && !was {
		go func() {
			if news := p.community.DailyNews(p.ctx); news != "" {
				p.Inform(news)
			}
		}()
	}
}

func (p *Player) topDaily(named string) error {
	now := time.Now().UTC()
	day, err := time.Parse(time.DateOnly, named)
	switch {
	case named == "" || named == "today":
		day = now
	case named == "yesterday":
		day = now.AddDate(0, 0, -1)
	case err != nil:
		return UserError("Name the day as yesterday, or like this: /top daily " + now.Format(time.DateOnly))
	}
	heading := "The daily run of " + day.Format(time.DateOnly) + "."
	if dayOf(day) == dayOf(now) {
		heading += " The next is in " + untilTomorrow(now) + "."
	}
	lines := []string{heading + " /watch has the best."}
	for i, name := range []string{"Alone: ", "Parties: "} {
		best, err := p.community.Store.Board(p.ctx, dayOf(day), i == 1, topSize)
		if err != nil {
			return err
		}
		var list []string
		for place, try := range best {
			list = append(list, fmt.Sprintf("%d. %s", place+1, describeTry(try)))
		}
		if list == nil {
			list = []string{"nobody"}
		}
		for some := range slices.Chunk(list, boardLine) {
			lines, name = append(lines, name+strings.Join(some, "  ")), ""
		}
	}
	for _, line := range lines {
		p.Inform(line)
	}
	return nil
}

// boardLine is how many parties of the longest names fit one line of chat.
const boardLine = 4
