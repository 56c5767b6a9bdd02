package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// overviewInterval and maxOverview bound what an open map costs.
const overviewInterval, maxOverview = rules.Millis(500), 200

func (r *Room) sheet(p *world.Player, now rules.Millis) *proto.Sheet {
	c, tuning := p.Character(), r.atlas.Rules
	gained, needed := tuning.LevelProgress(c.XP)
	m := &proto.Sheet{
		Level: int32(p.Level), MaxHp: int32(p.MaxHP), Gold: int64(c.Gold),
		Xp: int64(gained), LevelXp: int64(needed), TotalXp: int64(c.XP),
		Damage: int32(p.Damage), Armour: int32(p.Stats.Armour), Fighting: p.InFight, PotionWaitMs: uint32(p.PotionWait(now)),
	}
	for _, g := range r.world.Bag(c) {
		item := r.itemInfo(c, g, r.world.Resale(g))
		item.Count, item.Junk, m.Items = int32(c.Count(g)), r.world.Junk(c, g), append(m.Items, item)
	}
	m.Bag, m.Match = int32(tuning.Loot.Bag), match(r.world.Match(), now)
	m.Talents, m.NextTalentLevel = r.perkInfos(r.world.Talents(p), c.Class), int32(r.world.NextTalentLevel(p))
	if run := p.Run(); run != nil {
		floor := run.Room.Floor
		m.Run = &proto.Run{Depth: uint32(floor.Depth), Daily: floor.Daily, Counts: run.Counts, ElapsedMs: uint64(run.Elapsed), Boons: r.perkInfos(run.Boons, c.Class)}
	}
	if pick := r.world.Pick(p); pick.Perks != nil {
		m.TalentOffer = &proto.Offer{Id: pick.ID, Kind: pick.Kind, Title: "Pick a " + pick.Kind}
		for _, perk := range r.perkInfos(pick.Perks, "") {
			m.TalentOffer.Options = append(m.TalentOffer.Options, perk.GetName()+": "+perk.GetAbout())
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
			Line: page.Line, Title: page.Title, Goal: page.Goal, RoomTitle: page.Room, Done: uint32(page.Done), Followed: page.Followed, Waiting: page.Waiting,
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

func match(from *world.Match, now rules.Millis) *proto.Match {
	if from == nil {
		return nil
	}
	m := &proto.Match{Stage: string(from.Stage), LeftMs: uint32(max(from.EndsAt-now, 0)), Round: uint32(from.Round), Wins: uint32(from.Wins), Winner: from.Winner}
	for _, e := range from.Entrants {
		m.Scores = append(m.Scores, &proto.Score{Name: e.Name, Wins: uint32(e.Wins), Standing: e.Standing()})
	}
	return m
}

// perkInfos describes those of some perks that the rules know, and that work for a class, if one is given.
func (r *Room) perkInfos(ids []string, class string) (all []*proto.PerkInfo) {
	for _, id := range ids {
		if perk := r.atlas.Rules.Perks[id]; perk != nil && (perk.Class == "" || class == "" || perk.Class == class) {
			all = append(all, &proto.PerkInfo{PerkId: id, Name: perk.Name, About: perk.About})
		}
	}
	return all
}

func (r *Room) itemInfo(c *world.Character, g world.Gear, price int) *proto.ItemInfo {
	kind := r.atlas.Rules.Items[g.Item]
	m := &proto.ItemInfo{
		ItemId: g.ID(), Name: r.world.NameOf(g, c.Class), TemplateId: uint32(kind.Template()), About: kind.About(),
		Equipped: c.Wears(g.ID()), Price: int64(price), Power: int32(kind.Power()),
	}
	if g.UID != "" {
		m.BaseId, m.Rarity, m.Perks = g.Item, r.world.Rarity(g), r.perkInfos(g.Perks, c.Class)
	}
	return m
}

func (r *Room) talk(p *world.Player, t *world.Talk) *proto.S_Talk {
	m := &proto.S_Talk{ObjectId: uint64(t.NPC), Lines: t.Lines}
	for _, id := range t.Sells {
		if kind := r.atlas.Rules.Items[id]; kind != nil {
			ware := r.itemInfo(p.Character(), world.Gear{Item: id}, kind.Price)
			if p.SoldOut(id) {
				ware.About = "sold out"
			}
			m.Wares = append(m.Wares, ware)
		}
	}
	return m
}

func (r *Room) overview(asker *Viewer) *proto.S_Overview {
	m := new(proto.S_Overview)
	add := func(o *world.Object) {
		if len(m.Objects) < maxOverview && o != asker.eye && r.world.Sees(asker.eye, o) {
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
