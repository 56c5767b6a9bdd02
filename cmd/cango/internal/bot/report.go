package bot

import (
	"cmp"
	"strings"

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
}

type object struct {
	ID    uint64 `json:"id"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Dir   string `json:"dir"`
	State string `json:"state"`
	HP    int    `json:"hp"`
	MaxHP int    `json:"max_hp"`
	Level int    `json:"level"`
	// Danger is the cells that a monster is about to hit.
	Danger [][2]int `json:"danger,omitempty"`
}

type self struct {
	object
	XP   int64 `json:"xp"`
	Gold int64 `json:"gold"`
	// Items counts what is carried, by id.
	Items map[string]int32 `json:"items,omitempty"`
	Goal  string           `json:"goal,omitempty"`
}

type line struct {
	From string `json:"from"`
	Text string `json:"text"`
	// Channel is left out for the room's own chat.
	Channel string `json:"channel,omitempty"`
}

var kinds = map[rules.Template]string{
	rules.Skeleton: "skeleton", rules.Werewolf: "werewolf", rules.Golem: "golem",
	rules.NPC: "npc", rules.Projectile: "projectile", rules.Item: "item",
}

var channels = map[proto.ChatChannel]string{
	proto.ChatChannel_CHAT_CHANNEL_WORLD:   "world",
	proto.ChatChannel_CHAT_CHANNEL_WHISPER: "whisper",
	proto.ChatChannel_CHAT_CHANNEL_SYSTEM:  "system",
}

func describe(o *client.Object) object {
	d := object{
		ID: uint64(o.ID), Name: o.Name, X: o.Cell.X, Y: o.Cell.Y, Dir: o.Facing.String(), State: o.State.String(),
		HP: o.HP, MaxHP: o.MaxHP, Level: o.Level,
		Kind: cmp.Or(rules.ClassName(o.Template), kinds[o.Template], kinds[o.Template.Family()], strings.ToLower(o.Name)),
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
			b.chat = append(b.chat, line{e.Object.Name, said, "npc"})
		}
		if e.Kind == client.Heard {
			b.chat = append(b.chat, line{e.Chat.GetFrom(), e.Chat.GetText(), channels[e.Chat.GetChannel()]})
		}
	}
	b.Events, b.chat = b.Events[:0], b.chat[max(len(b.chat)-maxChat, 0):]
}

func (b *bot) report(refused string) Report {
	me := b.Me
	r := Report{Room: b.Room, Objects: []object{}, Chat: append([]line{}, b.chat...), Corrections: me.Corrections, Refused: refused}
	r.Me = self{XP: me.Sheet.GetTotalXp(), Gold: me.Sheet.GetGold(), object: describe(&client.Object{
		ID: me.ID, Template: me.Template, Name: me.Name, HP: me.HP, MaxHP: int(me.Sheet.GetMaxHp()), Level: int(me.Sheet.GetLevel()),
		Pose: rules.Pose{Cell: me.Body.Cell, Facing: me.Body.Facing, State: me.Body.State(me.Clock(b.Now()))},
	})}
	r.Me.Goal, r.Me.Items = me.Sheet.GetGoal(), map[string]int32{}
	for _, item := range me.Sheet.GetItems() {
		r.Me.Items[item.GetItemId()] = item.GetCount()
	}
	for _, o := range b.Objects() {
		if me.Body.Cell.Within(o.Cell, viewX, viewY) {
			r.Objects = append(r.Objects, describe(o))
		}
	}
	b.chat = nil
	return r
}
