package client

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// text makes what a server sent safe to show.
func text(s string) string { return plain.Text(s, maxText) }

func cleanLines(lines []string) {
	for i, line := range lines {
		lines[i] = text(line)
	}
}

func cleanWelcome(w *proto.S_Welcome) *proto.S_Welcome {
	w.Daily = text(w.GetDaily())
	for _, c := range w.GetCommands() {
		c.Name, c.Usage, c.About = text(c.GetName()), text(c.GetUsage()), text(c.GetAbout())
	}
	return w
}

func cleanSheet(s *proto.Sheet) {
	s.Goal, s.Waking = text(s.GetGoal()), text(s.GetWaking())
	cleanItems(s.GetItems())
	for _, line := range s.GetJournal() {
		line.Title, line.Goal, line.RoomTitle = text(line.GetTitle()), text(line.GetGoal()), text(line.GetRoomTitle())
	}
	for _, o := range []*proto.Offer{s.GetOffer(), s.GetTalentOffer()} {
		if o != nil {
			o.Kind, o.Title = text(o.GetKind()), text(o.GetTitle())
			cleanLines(o.GetLines())
			cleanLines(o.GetOptions())
		}
	}
	cleanPerks(s.GetTalents())
	cleanPerks(s.GetRun().GetBoons())
	if match := s.GetMatch(); match != nil {
		match.Winner = text(match.GetWinner())
		for _, score := range match.GetScores() {
			score.Name = text(score.GetName())
		}
	}
}

func cleanPerks(perks []*proto.PerkInfo) {
	for _, perk := range perks {
		perk.Name, perk.About = text(perk.GetName()), text(perk.GetAbout())
	}
}

func cleanItems(items []*proto.ItemInfo) {
	for _, item := range items {
		item.Name, item.About, item.Rarity = text(item.GetName()), text(item.GetAbout()), text(item.GetRarity())
		cleanPerks(item.GetPerks())
	}
}

// maxReach is beyond any that rules allow.
const maxReach = 64

func cleanKit(m *proto.Kit) rules.Kit {
	kit := wire.DecodeKit(m)
	for i := range kit.Abilities {
		a := &kit.Abilities[i]
		a.Name, a.About, a.Reach = text(a.Name), text(a.About), min(a.Reach, maxReach)
	}
	return kit
}

func cleanList(list *proto.S_List) *proto.S_List {
	for _, p := range list.GetPlayers() {
		p.Name, p.RoomTitle = text(p.GetName()), text(p.GetRoomTitle())
	}
	for _, run := range list.GetRuns() {
		run.About = text(run.GetAbout())
	}
	return list
}
