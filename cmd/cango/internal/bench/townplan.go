package bench

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"

	_ "modernc.org/sqlite" // the saves

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

const (
	// A quarter of the players stay in the first room, and up to maxTimers of those time their keys.
	homebodiesPercent, maxTimers = 25, 20
	// headStart is how many levels a hunter has over the monster that they start beside, since they cannot see to dodge.
	headStart = 2
)

// townsman is one player of a town, and where they start. Without a room, that is the world's start.
type townsman struct {
	identity
	habit habit
	room  string
	cell  grid.Cell
	xp    int
}

// planTown shares out the players: some in the first room, some in the Depths, and the rest each beside a monster drawn by lot.
func planTown(world *maps.World, players, delversPercent int) ([]townsman, error) {
	tuning, err := rules.Load(world.Rules(), nil)
	if err != nil {
		return nil, err
	}
	var spots []townsman
	for _, room := range world.Maps() {
		for _, m := range room.Monsters {
			level := min(m.Level+headStart, len(tuning.Player.Levels)) // below the top, so that there is more to gain
			if room != world.First() {
				spots = append(spots, townsman{habit: hunting, room: room.Name, cell: m.Cell, xp: tuning.Player.Levels[level-2]})
			}
		}
	}
	random := seeded(players)
	random.Shuffle(len(spots), func(i, j int) { spots[i], spots[j] = spots[j], spots[i] })
	homebodies := max(players*homebodiesPercent/100, 1)
	folk := make([]townsman, players)
	for n := range folk {
		switch {
		case n < min((homebodies+1)/2, maxTimers):
			folk[n].habit = timing
		case n < homebodies:
			folk[n].habit = strolling
		case n < homebodies+players*delversPercent/100:
			folk[n].habit = delving
		default:
			folk[n] = spots[n%len(spots)]
		}
		folk[n].identity = newIdentity("p", n)
	}
	random.Shuffle(players, func(i, j int) { folk[i], folk[j] = folk[j], folk[i] })
	return folk, nil
}

// settle makes everyone's character, and starts the server afresh on saves that have them where they belong.
func (c *child) settle(ctx context.Context, folk []townsman) error {
	err := c.joinAll(len(folk), func(n int) error {
		f, err := c.enter(c.ctx, folk[n].identity, classOf(n))
		if err == nil {
			f.Close()
		}
		return err
	})
	if err == nil {
		err = c.stop()
	}
	if err != nil {
		return err
	}
	err = c.eachHunter(folk, func(saves *sql.DB, t townsman) error {
		_, err := saves.ExecContext(ctx, `UPDATE characters SET room = ?, x = ?, y = ?, xp = ?, hp = 0 WHERE name = ?`, t.room, t.cell.X, t.cell.Y, t.xp, t.name)
		return err
	})
	if err != nil {
		return err
	}
	return c.start(ctx)
}

// earners counts the hunters who have gained experience.
func (c *child) earners(ctx context.Context, folk []townsman) (count int, err error) {
	err = c.eachHunter(folk, func(saves *sql.DB, t townsman) error {
		var gained bool
		err := saves.QueryRowContext(ctx, `SELECT xp > ? FROM characters WHERE name = ?`, t.xp, t.name).Scan(&gained)
		if gained {
			count++
		}
		return err
	})
	return count, err
}

// eachHunter opens the saves of a server that has stopped.
func (c *child) eachHunter(folk []townsman, visit func(*sql.DB, townsman) error) error {
	saves, err := sql.Open("sqlite", filepath.Join(c.dir, "data", "cango.db"))
	if err != nil {
		return err
	}
	hunters := slices.DeleteFunc(slices.Clone(folk), func(t townsman) bool { return t.habit != hunting })
	for i := 0; i < len(hunters) && err == nil; i++ {
		err = visit(saves, hunters[i])
	}
	return errors.Join(err, saves.Close())
}
