package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// overviewInterval and maxOverview bound what an open map costs.
const overviewInterval, maxOverview = rules.Millis(500), 200

func (r *Room) sheet(p *world.Player) *proto.Sheet {
	c, tuning := p.Character(), r.atlas.Rules
	gained, needed := tuning.LevelProgress(c.XP)
	m := &proto.Sheet{
		Level: int32(p.Level), MaxHp: int32(p.MaxHP), Gold: int64(c.Gold),
		Xp: int64(gained), LevelXp: int64(needed), TotalXp: int64(c.XP),
		Damage: int32(r.world.Damage(p)), Armour: int32(r.world.Armour(p)), Fighting: p.InFight,
	}
	for _, s := range c.Items {
		if kind := tuning.Items[s.Item]; kind != nil {
			item := itemInfo(c, s.Item, kind, tuning.Resale(kind))
			item.Count, m.Items = int32(s.Count), append(m.Items, item)
		}
	}
	goal, mark := r.world.Goal(p)
	m.Goal, m.Offer, m.Waking = goal, offer(p.Offer()), r.world.Waking(p)
	if mark.Set {
		m.GoalCell = wire.EncodeCell(mark.Cell)
	}
	if mark.Monster != nil {
		m.GoalObjectId = uint64(mark.Monster.ID)
	}
	for _, page := range r.world.Journal(p) {
		m.Journal = append(m.Journal, &proto.QuestLine{
			Line: page.Line, Title: page.Title, Goal: page.Goal, RoomTitle: page.Room, Done: uint32(page.Done), Followed: page.Followed,
		})
	}
	return m
}

func offer(o *world.Offer) *proto.Offer {
	if o == nil {
		return nil
	}
	m := &proto.Offer{Id: o.ID, Kind: "talk", ObjectId: uint64(o.From.ID), Title: o.From.Name, Lines: o.Lines}
	for _, c := range o.Choices {
		m.Options = append(m.Options, c.Say)
	}
	return m
}

func itemInfo(c *world.Character, id string, kind *rules.ItemKind, price int) *proto.ItemInfo {
	return &proto.ItemInfo{
		ItemId: id, Name: kind.NameFor(c.Class), TemplateId: uint32(kind.Template()), About: kind.About(),
		Equipped: c.Weapon == id || c.Armour == id, Price: int64(price),
	}
}

func (r *Room) talk(p *world.Player, t *world.Talk) *proto.S_Talk {
	m := &proto.S_Talk{ObjectId: uint64(t.NPC), Lines: t.Lines}
	for _, id := range t.Sells {
		if kind := r.atlas.Rules.Items[id]; kind != nil {
			m.Wares = append(m.Wares, itemInfo(p.Character(), id, kind, kind.Price))
		}
	}
	return m
}

func (r *Room) overview(asker *Viewer) *proto.S_Overview {
	m := new(proto.S_Overview)
	add := func(o *world.Object) {
		if len(m.Objects) < maxOverview && o != asker.self && r.world.Sees(asker.eye, o) {
			m.Objects = append(m.Objects, objectInfo(o))
		}
	}
	for _, other := range r.members[:min(len(r.members), maxOverview)] {
		add(&other.player.Object)
	}
	for _, npc := range r.world.NPCs()[:min(len(r.world.NPCs()), maxOverview)] {
		add(npc)
	}
	return m
}
