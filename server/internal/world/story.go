package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Story is the quests of a world. It is only read once made.
type Story struct {
	quests   []rules.Quest
	epilogue string
	// Broken says why a world that has some of the quests' rooms has no quests.
	Broken string
}

// NewStory returns the rules' quests if the world has all that they need, and otherwise none.
func NewStory(tuning *rules.Rules, all *maps.World) *Story {
	possible, lacking := 0, ""
	for _, q := range tuning.Story.Quests {
		if m := all.Map(q.Room); m != nil && (q.Do != "" || len(questCells(m, &q)) > 0) {
			possible++
		} else if lacking == "" {
			lacking = fmt.Sprintf("quest %s needs %s in the room %s", q.ID, q.Talk+q.Kill+q.Do, q.Room)
		}
	}
	switch {
	case lacking == "":
		return &Story{quests: tuning.Story.Quests, epilogue: tuning.Story.Epilogue}
	case 2*possible > len(tuning.Story.Quests):
		return &Story{Broken: lacking}
	}
	return new(Story) // plainly another world
}

// questCells returns where on a map a quest's NPC or monsters live.
func questCells(m *maps.Map, q *rules.Quest) (cells []grid.Cell) {
	for _, npc := range m.NPCs {
		if npc.Name == q.Talk {
			cells = append(cells, npc.Cell)
		}
	}
	for _, monster := range m.Monsters {
		if monster.Kind == q.Kill {
			cells = append(cells, monster.Cell)
		}
	}
	return cells
}

// next returns the first quest that c has not done, or nil.
func (s *Story) next(c *Character) *rules.Quest {
	for i := range s.quests {
		// They are usually done in order, which spares the search.
		if id := s.quests[i].ID; (i >= len(c.Quests) || c.Quests[i] != id) && !slices.Contains(c.Quests, id) {
			return &s.quests[i]
		}
	}
	return nil
}

// wayTo returns the portals of a room that begin a shortest way to another.
func wayTo(all *maps.World, from *maps.Map, to string) (cells []grid.Cell) {
	// via holds, for each room reached, the neighbour of from that the way goes through.
	via := map[string]string{from.Name: ""}
	for queue := []*maps.Map{from}; len(queue) > 0; queue = queue[1:] {
		for _, p := range queue[0].Portals {
			if _, reached := via[p.To]; !reached && all.Map(p.To) != nil {
				if via[p.To] = via[queue[0].Name]; queue[0] == from {
					via[p.To] = p.To
				}
				queue = append(queue, all.Map(p.To))
			}
		}
	}
	for _, p := range from.Portals {
		if p.To == via[to] {
			cells = append(cells, p.Cell)
		}
	}
	return cells
}
