package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

func (r *Room) addNPC(t wiring.Thing) {
	o := &Object{Template: npcTemplate(t.Entry), Name: t.Name, Pose: rules.Pose{Cell: t.Cell, Facing: grid.Down}, npc: t.Entry}
	r.add(o)
	r.npcs = append(r.npcs, o)
}

func npcTemplate(npc *wiring.Entry) rules.Template {
	return rules.NPCTemplate(npc.Heals, len(npc.Sells) > 0)
}

// NPCs returns the room's NPCs, to be looked at only.
func (r *Room) NPCs() []*Object { return r.npcs }
