package fit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	world "github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server"
	"github.com/cango/cango/tui/internal/game"
)

// A real server gives the rooms, the people and the commands. What would take an evening's play is then
// made up, from the longest words that the rules have, while the server is no longer heard.

// Names can be no longer than these.
const me, friend = "Wilhelmina_Grubb", "Bartholomew_Ogle"

type dial = func(context.Context) (net.Conn, error)

// place is where play begins: in a room, and left of a glyph if there is one.
type place struct{ room, glyph string }

func serve(w *world.World) (dial, func() error, error) {
	s, err := server.New(server.Config{Maps: w})
	return func(context.Context) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _ = s.ServeConn(far, server.Identity{}) }()
		return near, nil
	}, func() error { return s.Close() }, err
}

// serveFrom starts a server of the built-in world, which lasts to the end of the test.
func (v *visit) serveFrom(start place) dial {
	var rooms []*world.Map
	for _, m := range world.Builtin().Maps() {
		m := *m
		m.First, m.Scatter = m.Name == start.room, false
		if at, found := m.Find(start.glyph); found && m.First {
			m.Start = at.Step(grid.Left, 1)
		}
		rooms = append(rooms, &m)
	}
	w, err := world.NewWorld(rooms...)
	v.check(err)
	dial, stop, err := serve(w.WithRules(world.Builtin().Rules()))
	v.check(err)
	v.t.Cleanup(func() { v.check(stop()) })
	return dial
}

func (v *visit) connect(room, glyph string) {
	start := place{room, glyph}
	if v.servers[start] == nil {
		v.servers[start] = v.serveFrom(start)
	}
	c, err := client.Connect(v.t.Context(), client.Options{Dial: v.servers[start], Name: me})
	v.check(err)
	c.Welcome.Guest, v.client, v.closers = false, c, append(v.closers, c.Close)
}

func (v *visit) startGame(watch *string) {
	v.start(game.New(v.client, game.Options{Name: me, Class: "mage", ASCII: v.ascii, Watch: watch}))
}

func atTitle(change func(*proto.S_Welcome)) func(*visit) {
	return func(v *visit) {
		v.connect("town", "")
		change(v.client.Welcome)
		v.startGame(nil)
	}
}

func withCharacters(w *proto.S_Welcome) {
	w.Motd, w.PlayersOnline = "Restart at noon. Bring your own soup.", 12
	w.Daily = "Today's run is led by " + friend + ", floor 12 in 24:05. The next is in 3h 06m."
	for _, name := range []string{me, friend, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay"} {
		w.Characters = append(w.Characters, &proto.CharacterInfo{Name: name, Class: proto.PlayerType_PLAYER_TYPE_ARCHER, Level: 12, RoomTitle: "Complaints Office"})
	}
}

// in enters a room, and then makes changes.
func in(room, glyph string, changes ...func(*visit)) func(*visit) {
	return func(v *visit) {
		v.connect(room, glyph)
		v.startGame(nil)
		v.press("⏎")
		v.until(func() bool { return v.client.Me != nil && v.client.Me.Sheet != nil })
		v.client.Me.Name = me // whatever a guest was given
		for _, change := range changes {
			change(v)
		}
	}
}

func inTown(changes ...func(*visit)) func(*visit) { return in("town", "", changes...) }

func (v *visit) frame(f *proto.S_Frame) { v.client.Apply(f, nil, v.client.Now()) }

// amongPeople waits until they are named and listed.
func amongPeople(v *visit) { v.await("Healer") }

// talkingTo walks into the person on the right.
func talkingTo(name string) func(*visit) {
	return func(v *visit) {
		v.press("→")
		v.await("─ " + name)
	}
}

// longest returns so many perks that are a class's, or have an affix.
func longest(n int, kind string) (perks []*proto.PerkInfo) {
	all, class := rules.Default().Perks, rules.Default().Classes[kind]
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if p := all[id]; p.Affix == kind || class != nil && slices.Contains(slices.Concat(class.Talents...), id) {
			perks = append(perks, &proto.PerkInfo{PerkId: id, Name: p.Name, About: p.About})
		}
	}
	slices.SortStableFunc(perks, func(a, b *proto.PerkInfo) int { return len(b.GetName()+b.GetAbout()) - len(a.GetName()+a.GetAbout()) })
	return perks[:n]
}

func veteran(v *visit) {
	my := v.client.Me
	sheet := my.Sheet
	sheet.Level, sheet.MaxHp, my.HP, sheet.Gold, sheet.Damage, sheet.Armour, sheet.Bag = 15, 1040, 1012, 12345, 240, 46, 16
	sheet.Goal, sheet.Talents = "Push crates to the lamp in the Old Workings", longest(4, "mage")
	for i := range my.Kit.Abilities {
		my.Kit.Abilities[i].Locked = false
	}
	perks := longest(4, "weapon")
	sheet.Items = []*proto.ItemInfo{
		{ItemId: "1", Name: "Smouldering Ember Staff of Haste", TemplateId: uint32(rules.Weapon), Rarity: "rare", Power: 75, Perks: perks[:2], Junk: true, Price: 1400},
		{ItemId: "2", Name: "Keen Sceptre of Kings", TemplateId: uint32(rules.Weapon), Rarity: "rare", Power: 110, Perks: perks[2:], Equipped: true, Price: 2000},
	}
	tuning := rules.Default()
	for _, id := range tuning.ItemIDs() {
		if k := tuning.Items[id]; id != rules.GoldID && k.Holds == "" && k.Perks == nil {
			sheet.Items = append(sheet.Items, &proto.ItemInfo{
				ItemId: id, Name: cmp.Or(k.Names["mage"], k.Name), TemplateId: uint32(k.Template()), About: k.About(), Count: 12, Price: int64(k.Price), Power: int32(k.Power()),
			})
		}
	}
	sheet.Journal = []*proto.QuestLine{
		{Title: "The Bone King", Goal: sheet.GetGoal(), RoomTitle: "Old Workings", Followed: true},
		{Title: "The Armourer's Chain", Goal: "Tell the Smith in Emberwick who is coming", RoomTitle: "Complaints Office"},
		{Title: "Bees", Done: 4},
		{Title: "The Inquest", Waiting: true},
	}
}

func offered(kind, from string) func(*visit) {
	return func(v *visit) {
		offer := &proto.Offer{Id: 1, Kind: kind, Title: "Pick a " + kind}
		for _, p := range longest(3, from) {
			offer.Options = append(offer.Options, p.GetName()+": "+p.GetAbout())
		}
		v.client.Me.Sheet.TalentOffer = offer
	}
}

func inParty(v *visit) {
	c := v.client
	c.Me.Watchers, c.Me.Shield = 2, 120
	c.Party = []*proto.PartyMember{
		{Name: friend, Place: 1, Online: true, Hp: 800, MaxHp: 1040, RoomTitle: "Complaints Office"},
		{Name: "Cat", Place: 2, Online: true, Hp: 90, MaxHp: 200, Room: c.Room, Cell: &proto.Cell{X: 60, Y: 20}},
		{Name: "Montgomery", Place: 3},
	}
}

func longestHint() (hint string) {
	tuning, _ := storyRules()
	for _, id := range slices.Sorted(maps.Keys(tuning.Monsters)) {
		for _, phase := range tuning.Monsters[id].Phases {
			if len(phase.Hint) > len(hint) {
				hint = phase.Hint
			}
		}
	}
	return hint
}

func asked(v *visit) {
	v.client.Me.Sheet.Offer = &proto.Offer{
		Id: 1, Kind: "talk", Title: "The Reverend Second Coroner",
		Lines:   []string{"Three of them say that they were murdered, and one is lying, which is unusual in the dead. Whom do you name?"},
		Options: []string{"The Cook, who has the knife still in her", "The Porter", "Let me hear them again"},
	}
}

func invited(v *visit) {
	chat := &proto.S_Chat{Channel: proto.ChatChannel_CHAT_CHANNEL_SYSTEM, Text: friend + " invites you to a party. Type /accept"}
	v.client.Events = append(v.client.Events, client.Event{Kind: client.Heard, Chat: chat})
}

func facingChief(v *visit) {
	at := v.client.Me.Body.Cell.Step(grid.Right, 3)
	v.frame(&proto.S_Frame{
		Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{{
			ObjectId: 1 << 20, Name: "The Castellan", Level: 12, TemplateId: uint32(rules.Golem), Size: 2, Hp: 9000, MaxHp: 12000, Position: wire.EncodePose(rules.Pose{Cell: at}),
			Statuses: 1 << rules.Guarded, Chief: &proto.Chief{Phases: []uint32{70, 35}, Hint: longestHint()},
		}}},
		Hits: []*proto.S_Hit{{ObjectId: uint64(v.client.Me.ID), AttackerId: 1 << 20, Damage: 120}},
	})
}

func inRound(stage string) func(*visit) {
	return func(v *visit) {
		m := &proto.Match{Stage: stage, Round: 2, Wins: 3, LeftMs: 3000}
		for i, name := range []string{friend, me, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay"} {
			m.Scores = append(m.Scores, &proto.Score{Name: name, Wins: uint32(max(2-i, 0)), Standing: i < 5})
		}
		v.client.Me.Sheet.Match = m
	}
}

func below(v *visit) {
	v.press("/depths⏎")
	v.until(func() bool { return v.client.Me.Sheet.GetRun() != nil })
}

func dead(v *visit) {
	my := v.client.Me
	my.HP, my.Body.Doing, my.KilledBy, my.Sheet.Waking = 0, rules.Dead, "Smouldering Dread Knight", "at the camp in Sunken Crypt"
}

func downed(v *visit) {
	dead(v)
	v.client.Me.Fall = &client.Fall{DiesAt: v.client.Now() + 20_000, Raise: 2000}
}

func linkLost(v *visit) {
	v.client.Reconnecting, v.client.Present, v.client.LostBecause = true, false, "The server is restarting, and will be back in a moment."
}

func halted(v *visit) {
	v.frame(&proto.S_Frame{Leave: &proto.S_LeaveGame{Reason: "This room is being moved."}})
}

var storyRules = sync.OnceValues(func() (*rules.Rules, error) { return rules.Load(world.Builtin().Rules(), nil) })

func storyEnds(v *visit) {
	tuning, err := storyRules()
	v.check(err)
	v.frame(&proto.S_Frame{Ending: &proto.S_Ending{Title: tuning.Story.Epilogue, Lines: tuning.Story.Ending}})
}

func runEnds(v *visit) {
	v.frame(&proto.S_Frame{Ending: &proto.S_Ending{Title: "Floor 12, in 24:05", Again: "/daily", Lines: []string{
		"Slain by Smouldering Dread Knight. Level 9, with Deep Winter, Second Wind, Long Reach, Keen Sceptre of Kings.",
		"You keep 480 gold and the Runed Plate.", "That is your best yet.", "That try is on the board: /top daily. Any more are practice.",
	}}})
}

func atWatchList(v *visit) {
	v.connect("town", "")
	v.startGame(new(""))
	list := new(proto.S_List)
	for i, name := range []string{friend, me, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay"} {
		list.Players = append(list.Players, &proto.Watchable{Name: name, Class: proto.PlayerType_PLAYER_TYPE_ARCHER, Level: 12, RoomTitle: "Complaints Office", Watchers: uint32(12 >> i)})
	}
	for i, name := range []string{friend, me} {
		list.Runs = append(list.Runs, &proto.KeptRun{Day: 20260314, Name: name, Locked: i == 0, About: fmt.Sprint(i+1, ". ", name, ", floor 12 in 24:05")})
	}
	v.client.List = list
}

// watching looks on at a character of its own, which is all one to the screen. Its body lingers, so it has a place to itself.
func watching(v *visit) {
	in("town", "G", veteran)(v)
	my := v.client.Me
	v.startGame(new(me))
	v.client.Me, v.client.Present = my, true
}

func watchingNobody(v *visit) {
	v.connect("town", "")
	v.startGame(new(friend))
	v.until(func() bool { return v.client.Halted != "" })
}

func replaying(v *visit) {
	data, err := os.ReadFile("../game/testdata/story.replay")
	v.check(err)
	recording, err := replay.Read(data)
	v.check(err)
	r := game.NewReplay(recording, v.ascii)
	v.closers = append(v.closers, r.Stop)
	v.start(r)
}
