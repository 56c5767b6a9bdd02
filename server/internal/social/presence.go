package social

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/world"
)

const (
	// /who describes as many players as a small window shows, and only names some more.
	maxListed, maxNamed = 6, 120
	// topSize is how many the leaderboard names.
	topSize = 10
)

// Presence is a player who is online.
type Presence struct {
	ID          int64
	Name, Class string
	Level       int
	// Depth is their best.
	Depth int
	// Room is the one that they last joined.
	Room world.RoomID
	world.Vitals
	// Watchers is how many watch them, and Private is set if none may. Watching is set for one who only does that.
	Watchers          int  `json:",omitempty"`
	Private, Watching bool `json:",omitempty"`
	// Building is set while they are in the editor.
	Building bool `json:",omitempty"`
	Identity
}

// Here returns the players in rooms who came in by this server: all of them, or the one with a name and then any watchers who go by that.
func (c *Community) Here(name string) (found []Presence) {
	asked := []*Player{c.player(name)}
	if name == "" {
		asked = c.players()
	}
	for _, p := range asked {
		if p != nil && p.Presence().Room != (world.RoomID{}) {
			found = append(found, p.Presence())
		}
	}
	return append(found, c.watchersNamed(name)...)
}

// Everyone returns the players in the whole world, by name.
func (c *Community) Everyone() []Presence {
	all := append(c.Here(""), c.World.Elsewhere("")...)
	slices.SortFunc(all, func(a, b Presence) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// Seek returns the player with a name, wherever in the world they are.
func (c *Community) Seek(name string) (p Presence, online bool) {
	return c.seek(name, func(p Presence) bool { return !p.Watching })
}

// seekAnyone is Seek, but a watcher will do.
func (c *Community) seekAnyone(name string) (p Presence, online bool) {
	return c.seek(name, func(Presence) bool { return true })
}

func (c *Community) seek(name string, suits func(Presence) bool) (p Presence, online bool) {
	for _, list := range []func(string) []Presence{c.Here, c.World.Elsewhere} {
		if name == "" {
			break
		}
		found := list(name)
		if i := slices.IndexFunc(found, suits); i >= 0 {
			return found[i], true
		}
	}
	return p, false
}

// explainAbsence answers a name that nobody who is playing has.
func (p *Player) explainAbsence(name string) error {
	for _, m := range p.ownParty().Members {
		if names.Key(m.Name) == names.Key(name) {
			return UserError(m.Name + " is offline.")
		}
	}
	return UserError("Nobody of that name is playing. /who lists those who are.")
}

func (p *Player) who(string) error {
	all := p.community.Everyone()
	var list []string
	for _, other := range all[:min(len(all), maxListed)] {
		where := p.community.Atlas().Title(other.Room)
		if other.Room.Copy > 0 {
			where += fmt.Sprint(" #", other.Room.Copy+1)
		}
		if other.Building {
			where = "building in " + where
		}
		list = append(list, fmt.Sprintf("%s (%s %d, %s)", p.community.titled(other.Name, other.Depth), other.Class, other.Level, where))
	}
	p.Inform(fmt.Sprintf("%d playing: %s", len(all), strings.Join(list, ", ")))
	// The rest go by name alone, as many as are worth scrolling through.
	for rest := range slices.Chunk(all[len(list):min(len(all), maxNamed)], maxListed) {
		list = list[:0]
		for _, other := range rest {
			if other.Building {
				other.Name += " (building)"
			}
			list = append(list, other.Name)
		}
		p.Inform(strings.Join(list, ", "))
	}
	if len(all) > maxNamed {
		p.Inform(fmt.Sprintf("and %d more", len(all)-maxNamed))
	}
	return nil
}

// titled returns a name with what has been earned at a depth.
func (c *Community) titled(name string, depth int) string {
	return strings.TrimSpace(name + " " + c.Atlas().Rules.Run.Title(depth))
}

func (p *Player) top(rest string) error {
	if board, day := firstWord(strings.ToLower(rest)); board == "daily" {
		return p.topDaily(day)
	}
	best, err := p.community.Store.Top(p.ctx, topSize)
	if err != nil {
		return err
	}
	var list []string
	for i, r := range best {
		list = append(list, fmt.Sprintf("%d. %s (%s %d)", i+1, p.community.titled(r.Name, r.Depths.Best), r.Class, p.community.Atlas().Rules.Level(r.XP)))
	}
	p.Inform("Leaderboard: " + cmp.Or(strings.Join(list, "  "), "nobody yet"))
	return nil
}
