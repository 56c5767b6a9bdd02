package session

import (
	"errors"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/suggest"
)

// command is something that a player can type after a slash.
type command struct {
	// names holds its name, and then any short forms.
	names        []string
	usage, about string
	// run answers the player itself. It returns errUsage for wrong words, and a refusal to say no.
	run func(a *avatar, rest string) error
}

var errUsage = errors.New("wrong usage")

func commands() []command {
	return []command{
		{[]string{"who"}, "", "who is playing, and where", (*avatar).who},
		{[]string{"w", "whisper", "tell", "msg"}, "NAME TEXT", "whisper", (*avatar).whisper},
		{[]string{"world", "y", "shout"}, "TEXT", "speak to every room", (*avatar).shout},
		{[]string{"join"}, "NAME", "go to a friend's copy of a crowded room", (*avatar).joinFriend},
		{[]string{"ignore"}, "[NAME]", "stop hearing someone", (*avatar).ignore},
		{[]string{"unignore"}, "NAME", "hear them again", (*avatar).unignore},
		{[]string{"top", "leaderboard"}, "", "the leaderboard", (*avatar).top},
		{[]string{"link"}, "[CODE]", "add another key to your account", (*avatar).link},
		{[]string{"keys"}, "", "list your account's keys", (*avatar).keys},
		{[]string{"unlink"}, "NUMBER", "remove one of them", (*avatar).unlink},
		{[]string{"help", "?"}, "[COMMAND]", "explain the commands", (*avatar).help},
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
	return command{}, userError("There is no such command; " + suggest.Hint("/"+word, known))
}

// obey runs a slash command. Whatever becomes of it, play goes on.
func (a *avatar) obey(line string) {
	word, rest := firstWord(line)
	c, err := findCommand(word)
	if err == nil {
		err = c.run(a, rest)
	}
	if err == errUsage {
		err = userError("Use it like this: " + c.synopsis())
	}
	if err != nil {
		a.session.inform(string(a.session.explain(err)))
	}
}

func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return word, strings.TrimSpace(rest)
}

func (a *avatar) help(rest string) error {
	if rest != "" {
		c, err := findCommand(strings.TrimPrefix(rest, "/"))
		if err == nil {
			a.session.inform(c.synopsis() + ": " + c.about)
		}
		return err
	}
	var all []string
	for _, c := range commands() {
		all = append(all, c.synopsis())
	}
	a.session.inform(strings.Join(all, "  "))
	return nil
}
