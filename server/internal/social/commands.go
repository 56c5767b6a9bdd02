package social

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

// command is something that a player can type after a slash.
type command struct {
	// names holds its name, and then any short forms.
	names        []string
	usage, about string
	who          audience
	// run answers the player itself. It returns errUsage for wrong words, and a UserError to say no.
	run func(p *Player, rest string) error
}

// audience is who may use a command. It returns why p may not, or nil.
type audience func(p *Player) error

func anyone(*Player) error { return nil }

func playing(p *Player) error {
	if p.Presence().Watching {
		return UserError("That is for players. A watcher can cheer, and ask /who and /top.")
	}
	return nil
}

func keyHolders(p *Player) error {
	if p.key == "" && playing(p) == nil {
		return UserError("Guests have no account. To keep your progress, run ssh-keygen once and connect again.")
	}
	return playing(p)
}

var errUsage = errors.New("wrong usage")

// commands is a function because /help, which is among them, lists them.
func commands() []command {
	return []command{
		{[]string{"who"}, "", "who is playing, and where", anyone, (*Player).who},
		{[]string{"w", "whisper", "tell", "msg"}, "NAME TEXT", "whisper", playing, (*Player).whisper},
		{[]string{"r", "reply"}, "TEXT", "answer the last whisper", playing, (*Player).reply},
		{[]string{"me"}, "TEXT", "act it out: /me waves", playing, (*Player).emote},
		{[]string{"world", "y", "shout"}, "TEXT", "speak to every room", playing, (*Player).shout},
		{[]string{"invite"}, "NAME", "ask someone into your party", playing, (*Player).invite},
		{[]string{"accept"}, "[NAME]", "join the party that has asked you", playing, (*Player).accept},
		{[]string{"leave"}, "", "leave your party", playing, (*Player).leaveParty},
		{[]string{"p", "party"}, "TEXT", "speak to your party", playing, (*Player).tellParty},
		{[]string{"join"}, "NAME", "go to a friend, or to their copy of a room", playing, (*Player).joinFriend},
		{[]string{"call"}, "[X,Y]", "call your party to this spot", playing, (*Player).call},
		{[]string{"give"}, "NAME ITEM [COUNT]", "send an item or gold to anyone, playing or not", keyHolders, (*Player).give},
		{[]string{"depths"}, "", "start a run in the Depths, with your party", playing, delve(false)},
		{[]string{"daily"}, "", "start today's run: your first try goes on the board", playing, delve(true)},
		{[]string{"watch"}, "[NAME]", "watch a player, or the best daily runs", playing, explainWatching},
		{[]string{"private"}, "", "stop others watching you, or let them again", playing, (*Player).switchPrivacy},
		{[]string{"stuck"}, "", "go back to your camp, or start a private room afresh", playing, order(room.Order{Stuck: true})},
		{[]string{"swap"}, "", "trade places with the player ahead", playing, order(room.Order{Swap: true})},
		{[]string{"giveup"}, "", "stop waiting to be raised, or end your run", playing, order(room.Order{GiveUp: true})},
		{[]string{"choose"}, "NUMBER", "answer an offer", playing, (*Player).choose},
		{[]string{"ignore"}, "[NAME]", "stop hearing someone", playing, (*Player).ignore},
		{[]string{"unignore"}, "NAME", "hear them again", playing, (*Player).unignore},
		{[]string{"report"}, "NAME [REASON]", "tell the moderators, with what they have said", anyone, (*Player).reportPlayer},
		{[]string{"top", "leaderboard"}, "[daily [DAY]]", "the leaderboard, or that of a day's run", anyone, (*Player).top},
		{[]string{"link"}, "[CODE]", "add another key to your account", keyHolders, (*Player).link},
		{[]string{"keys"}, "", "list your account's keys", keyHolders, (*Player).keys},
		{[]string{"unlink"}, "NUMBER", "remove one of them", keyHolders, (*Player).unlink},
		{[]string{"edit"}, "[ROOM]", "builders: open the editor, here or on that room", builders, onSite((*Player).edit)},
		{[]string{"history"}, "[ROOM]", "builders: who has saved a room, and when", builders, onSite((*Player).history)},
		{[]string{"revert"}, "ROOM [NUMBER]", "builders: go back to an earlier version", builders, onSite((*Player).revert)},
		{[]string{"reports"}, "[NUMBER]", "moderators: list the open reports, or show one", moderators, power("reports", optionalTarget)},
		{[]string{"close"}, "NUMBER [REASON]", "moderators: close a report", moderators, power("close", oneTarget)},
		{[]string{"kick"}, "NAME [REASON]", "moderators: end a connection", moderators, power("kick", oneTarget)},
		{[]string{"mute"}, "WHO [TIME] [WHY]", "moderators: silence, for ever or for 2h or 7d", moderators, power("mute", targetAndTime)},
		{[]string{"unmute"}, "[WHO]", "moderators: lift a mute, or list them", moderators, power("unmute", optionalTarget)},
		{[]string{"ban"}, "WHO [TIME] [WHY]", "moderators: keep out, for ever or for 2h or 7d", moderators, power("ban", targetAndTime)},
		{[]string{"unban"}, "[WHO]", "moderators: lift a ban, or list them", moderators, power("unban", optionalTarget)},
		{[]string{"tp"}, "NAME [REASON]", "moderators: go to a player", moderators, power("tp", oneTarget)},
		{[]string{"bring"}, "NAME [REASON]", "moderators: fetch a player", moderators, power("bring", oneTarget)},
		{[]string{"rename"}, "NAME NEW [WHY]", "moderators: change a character's name", moderators, power("rename", twoNames)},
		{[]string{"help", "?"}, "[COMMAND]", "explain the commands", anyone, (*Player).help},
	}
}

func (c command) synopsis() string { return strings.TrimSpace("/" + c.names[0] + " " + c.usage) }

func findCommand(word string) (command, error) {
	var known []string
	for _, c := range commands() {
		if slices.Contains(c.names, strings.ToLower(word)) {
			return c, nil
		}
		known = append(known, "/"+c.names[0])
	}
	return command{}, UserError("There is no such command; " + suggest.Hint("/"+word, known))
}

// runCommand runs a slash command. Whatever becomes of it, play goes on.
func (p *Player) runCommand(line string) {
	word, rest := firstWord(line)
	c, err := findCommand(word)
	if err == nil {
		err = c.who(p)
	}
	if err == nil {
		err = c.run(p, rest)
	}
	if err == errUsage {
		err = UserError("Use it like this: " + c.synopsis())
	}
	if err != nil {
		p.Inform(string(Explain(p.ctx, p.log, err)))
	}
}

func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return word, strings.TrimSpace(rest)
}

func (p *Player) help(rest string) error {
	if rest != "" {
		c, err := findCommand(strings.TrimPrefix(rest, "/"))
		if err == nil {
			p.Inform(c.synopsis() + ": " + c.about)
		}
		return err
	}
	var all []string
	for _, c := range commands() {
		all = append(all, "/"+c.names[0])
	}
	p.Inform(strings.Join(all, " ") + " COMMAND says more.") // /help is the last
	return nil
}

// Commands describes the slash commands, for a client to list and complete.
func Commands() (all []*proto.CommandInfo) {
	for _, c := range commands() {
		all = append(all, &proto.CommandInfo{Name: c.names[0], Usage: c.usage, About: c.about})
	}
	return all
}

// order returns a command that is the room's to carry out.
func order(o room.Order) func(*Player, string) error {
	return func(p *Player, _ string) error {
		p.conn.Order(o)
		return nil
	}
}

func (p *Player) choose(number string) error {
	option, err := strconv.ParseUint(number, 10, 16)
	if err != nil {
		return errUsage
	}
	p.conn.Choose(uint32(option))
	return nil
}
