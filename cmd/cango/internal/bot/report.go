package bot

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// maxChat lines are kept for a script that is slow to ask.
const maxChat = 1000

// Report is one line of a bot's output.
type Report struct {
	Room        string   `json:"room"`
	Me          self     `json:"me"`
	Objects     []object `json:"objects"`
	Chat        []line   `json:"chat"`
	Corrections int      `json:"corrections"`
	Refused     string   `json:"refused,omitempty"`
	Offer       *offer   `json:"offer,omitempty"`
	Party       []member `json:"party,omitempty"`
	Match       *match   `json:"match,omitempty"`
	Watchers    int      `json:"watchers,omitempty"`
	Run         *run     `json:"run,omitempty"`
	// Map and Exits answer the map command.
	Map   []string `json:"map,omitempty"`
	Exits *[]exit  `json:"exits,omitempty"`
}

type offer struct {
	Kind    string   `json:"kind"`
	Options []string `json:"options"`
}

type run struct {
	Depth uint32 `json:"depth"`
	Daily bool   `json:"daily"`
}

type member struct {
	Name  string `json:"name"`
	HP    int32  `json:"hp"`
	MaxHP int32  `json:"max_hp"`
	Room  string `json:"room"`
}

type exit struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Title string `json:"title"`
}

type object struct {
	ID       uint64   `json:"id"`
	Kind     string   `json:"kind"`
	Name     string   `json:"name"`
	X        int      `json:"x"`
	Y        int      `json:"y"`
	Dir      string   `json:"dir"`
	State    string   `json:"state"`
	HP       int      `json:"hp"`
	MaxHP    int      `json:"max_hp"`
	Level    int      `json:"level"`
	On       bool     `json:"on,omitempty"`
	Size     int      `json:"size,omitempty"`
	Statuses []string `json:"statuses,omitempty"`
	Title    string   `json:"title,omitempty"`
	// Breakable is set if a skill can stop the blow.
	Breakable bool `json:"breakable,omitempty"`
	// Danger is the cells that a monster is about to hit.
	Danger [][2]int `json:"danger,omitempty"`
}

type self struct {
	object
	XP   int64 `json:"xp"`
	Gold int64 `json:"gold"`
	// Items counts what is carried, by id.
	Items    map[string]int32 `json:"items,omitempty"`
	Goal     string           `json:"goal,omitempty"`
	GoalCell *[2]int          `json:"goal_cell,omitempty"`
	Skills   []string         `json:"skills,omitempty"`
	Perks    []string         `json:"perks,omitempty"`
	Gear     []gear           `json:"gear,omitempty"`
}

type gear struct {
	UID    string   `json:"uid"`
	Item   string   `json:"item"`
	Name   string   `json:"name"`
	Rarity string   `json:"rarity"`
	Perks  []string `json:"perks"`
	Worn   bool     `json:"worn"`
}

type match struct {
	Stage  string            `json:"stage"`
	Round  uint32            `json:"round"`
	Wins   map[string]uint32 `json:"wins"`
	Winner string            `json:"winner,omitempty"`
}

type line struct {
	From string `json:"from"`
	Text string `json:"text"`
	// Channel is left out for the room's own chat.
	Channel string `json:"channel,omitempty"`
	Emote   bool   `json:"emote,omitempty"`
	Watcher bool   `json:"watcher,omitempty"`
	Staff   bool   `json:"staff,omitempty"`
}

var kinds = map[rules.Template]string{
	rules.Skeleton: "skeleton", rules.Werewolf: "werewolf", rules.Golem: "golem",
	rules.NPC: "npc", rules.Projectile: "projectile", rules.Item: "item",
	rules.Door: "door", rules.LockedDoor: "door", rules.Gate: "door", rules.Lever: "lever", rules.Plate: "plate", rules.Crate: "crate",
	rules.Chest: "chest", rules.Trap: "trap", rules.Sign: "sign", rules.Camp: "camp", rules.Seal: "portal", rules.Patch: "terrain", rules.Unseen: "unseen",
	rules.Hazard: "ground",
}

var channels = map[proto.ChatChannel]string{
	proto.ChatChannel_CHAT_CHANNEL_WORLD:   "world",
	proto.ChatChannel_CHAT_CHANNEL_WHISPER: "whisper",
	proto.ChatChannel_CHAT_CHANNEL_SYSTEM:  "system",
	proto.ChatChannel_CHAT_CHANNEL_PARTY:   "party",
}

func describe(o *client.Object) object {
	d := object{
		ID: uint64(o.ID), Name: o.Name, X: o.Cell.X, Y: o.Cell.Y, Dir: o.Facing.String(), State: o.State.String(),
		HP: o.HP, MaxHP: o.MaxHP, Level: o.Level, On: o.On,
		Kind:      cmp.Or(rules.ClassName(o.Template), kinds[o.Template], kinds[o.Template.Family()], strings.ToLower(strings.TrimPrefix(o.Name, o.Trait+" "))),
		Breakable: o.Breakable, Title: o.Title,
	}
	for s := range rules.Guarded + 1 {
		if o.Statuses.Has(s) {
			d.Statuses = append(d.Statuses, s.String())
		}
	}
	if o.Fall != nil {
		d.State = "downed"
	}
	if o.Size > 1 {
		d.Size = o.Size
	}
	if o.Template == rules.Patch {
		d.Name = o.Terrain.String()
	}
	for _, c := range o.Danger {
		d.Danger = append(d.Danger, [2]int{c.X, c.Y})
	}
	return d
}

// listen keeps the chat among the client's events, for the next report.
func (b *bot) listen() {
	for _, e := range b.Events {
		for _, said := range e.Talk.GetLines() {
			b.chat = append(b.chat, line{From: e.Object.Name, Text: said, Channel: "npc"})
		}
		if e.Story {
			b.chat = append(b.chat, line{Text: e.Text, Channel: "system"})
		}
		if e.Kind == client.Heard {
			b.chat = append(b.chat, line{e.Chat.GetFrom(), e.Chat.GetText(), channels[e.Chat.GetChannel()], e.Chat.GetEmote(), e.Chat.GetWatcher(), e.Chat.GetStaff() && e.Chat.GetFrom() != ""})
		}
	}
	b.Events, b.chat = b.Events[:0], b.chat[max(len(b.chat)-maxChat, 0):]
}

func (b *bot) report(refused string) Report {
	me := b.Me
	r := Report{Room: b.Room, Objects: []object{}, Chat: append([]line{}, b.chat...), Corrections: me.Corrections, Watchers: me.Watchers, Refused: refused}
	r.Me = self{XP: me.Sheet.GetTotalXp(), Gold: me.Sheet.GetGold(), object: describe(&client.Object{
		Fall: me.Fall, Statuses: me.Statuses, ID: me.ID, Template: me.Template, Name: me.Name, HP: me.HP, MaxHP: int(me.Sheet.GetMaxHp()), Level: int(me.Sheet.GetLevel()),
		Pose: rules.Pose{Cell: me.Body.Cell, Facing: me.Body.Facing, State: me.Body.State(me.Clock(b.Now()))},
	})}
	r.Me.Goal = me.Sheet.GetGoal()
	r.Me.describeBuild(me)
	if m := me.Sheet.GetMatch(); m != nil {
		r.Match = &match{m.GetStage(), m.GetRound(), map[string]uint32{}, m.GetWinner()}
		for _, score := range m.GetScores() {
			r.Match.Wins[score.GetName()] = score.GetWins()
		}
	}
	if m := me.Sheet.GetRun(); m != nil {
		r.Run = &run{m.GetDepth(), m.GetDaily()}
	}
	for _, o := range b.Objects() {
		if me.Body.Cell.Within(o.Cell, viewX, viewY) || len(o.Danger) > 0 {
			r.Objects = append(r.Objects, describe(o))
		}
	}
	if goal, marked := b.GoalCell(); marked {
		r.Me.GoalCell = &[2]int{goal.X, goal.Y}
	}
	if open := b.offer(); open != nil {
		r.Offer = &offer{open.GetKind(), open.GetOptions()}
	}
	for _, m := range b.Party {
		r.Party = append(r.Party, member{m.GetName(), m.GetHp(), m.GetMaxHp(), m.GetRoom()})
	}
	if b.wantsMap {
		r.Map, r.Exits = b.describeMap()
	}
	b.chat, b.wantsMap = nil, false
	return r
}

func perkIDs(perks []*proto.PerkInfo) []string {
	ids := []string{}
	for _, perk := range perks {
		ids = append(ids, perk.GetPerkId())
	}
	return ids
}

// describeBuild adds what is carried, and the skills and the perks that work.
func (s *self) describeBuild(me *client.MyPlayer) {
	for a := rules.Skill; a <= rules.Skill3; a++ {
		if !me.Kit.Forbids(a) {
			s.Skills = append(s.Skills, me.Kit.Ability(a).Name)
		}
	}
	s.Items, s.Perks = map[string]int32{}, perkIDs(slices.Concat(me.Sheet.GetTalents(), me.Sheet.GetRun().GetBoons()))
	for _, item := range me.Sheet.GetItems() {
		if item.GetBaseId() == "" {
			s.Items[item.GetItemId()] = item.GetCount()
			continue
		}
		perks := perkIDs(item.GetPerks())
		s.Gear = append(s.Gear, gear{item.GetItemId(), item.GetBaseId(), item.GetName(), item.GetRarity(), perks, item.GetEquipped()})
		if item.GetEquipped() {
			s.Perks = append(s.Perks, perks...)
		}
	}
}

// describeMap returns the room's rows by terrain alone, and its exits.
func (b *bot) describeMap() (rows []string, exits *[]exit) {
	g := b.Map.Grid
	for y := range g.Height() {
		row := bytes.Repeat([]byte{'#'}, g.Width())
		for x := range row {
			if t := g.At(grid.Cell{X: x, Y: y}); t.Walkable() {
				row[x] = '.'
			} else if t.Crossable() {
				row[x] = '~'
			}
		}
		rows = append(rows, string(row))
	}
	exits = &[]exit{}
	for _, e := range b.Map.Exits {
		*exits = append(*exits, exit{e.Cell.X, e.Cell.Y, e.Title})
	}
	return rows, exits
}
