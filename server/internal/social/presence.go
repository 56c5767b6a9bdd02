package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
)

const (
	// /who describes as many players as a small window shows, and only names some more.
	maxListed, maxNamed = 6, 120
	// topSize is how many the leaderboard names.
	topSize = 10
	// maxIgnored bounds what one account can store.
	maxIgnored = 200
)

// Presence is a player who is online.
type Presence struct {
	Name, Class, Room string
	Level, Copy       int
	// Addr and Key are for admins alone.
	Addr, Key string
}

func (a *avatar) presence() Presence {
	t, s := a.current(), a.session
	return Presence{
		Name: t.Name, Class: t.Class, Room: t.Room, Copy: t.Copy, Level: s.hub.Rooms.Atlas().Rules.Level(t.XP),
		Addr: s.peer.Addr.String(), Key: s.peer.Key,
	}
}

// Everyone returns the players in the whole world, by name.
func (h *Hub) Everyone() []Presence {
	all := append(h.Answer(Query{}).Players, h.askPeers(Query{})...)
	slices.SortFunc(all, func(a, b Presence) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// Seek returns the player with a name, wherever in the world they are.
func (h *Hub) Seek(name string) (p Presence, online bool) {
	if name == "" {
		return p, false
	}
	found := h.Answer(Query{Name: name}).Players
	if len(found) == 0 {
		found = h.askPeers(Query{Name: name})
	}
	if len(found) == 0 {
		return p, false
	}
	return found[0], true
}

const errNobody = userError("Nobody of that name is playing. /who lists those who are.")

func (a *avatar) who(string) error {
	hub := a.session.hub
	all := hub.Everyone()
	var list []string
	for _, p := range all[:min(len(all), maxListed)] {
		where := hub.Rooms.Atlas().Title(p.Room)
		if p.Copy > 0 {
			where += fmt.Sprint(" #", p.Copy+1)
		}
		list = append(list, fmt.Sprintf("%s (%s %d, %s)", p.Name, p.Class, p.Level, where))
	}
	a.session.inform(fmt.Sprintf("%d playing: %s", len(all), strings.Join(list, ", ")))
	// The rest go by name alone, as many as are worth scrolling through.
	for rest := range slices.Chunk(all[len(list):min(len(all), maxNamed)], maxListed) {
		list = list[:0]
		for _, p := range rest {
			list = append(list, p.Name)
		}
		a.session.inform(strings.Join(list, ", "))
	}
	if len(all) > maxNamed {
		a.session.inform(fmt.Sprintf("and %d more", len(all)-maxNamed))
	}
	return nil
}

func (a *avatar) whisper(rest string) error {
	name, text := firstWord(rest)
	if text == "" {
		return errUsage
	}
	to, online := a.session.hub.Seek(name)
	if !online {
		return errNobody
	}
	a.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_WHISPER, To: to.Name, Text: text})
	return nil
}

func (a *avatar) shout(text string) error {
	if text == "" {
		return errUsage
	}
	a.speak(Post{Channel: proto.ChatChannel_CHAT_CHANNEL_WORLD, Text: text})
	return nil
}

func (a *avatar) top(string) error {
	s := a.session
	best, err := s.hub.Store.Top(s.ctx, topSize)
	if err != nil {
		return err
	}
	var list []string
	for i, r := range best {
		list = append(list, fmt.Sprintf("%d. %s (%s %d)", i+1, r.Name, r.Class, s.hub.Rooms.Atlas().Rules.Level(r.XP)))
	}
	s.inform("Leaderboard: " + cmp.Or(strings.Join(list, "  "), "nobody yet"))
	return nil
}

func (a *avatar) ignoredNames() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.ignored
}

func (a *avatar) ignores(nameKey string) bool { return slices.Contains(a.ignoredNames(), nameKey) }

func (a *avatar) ignore(name string) error {
	switch ignored := a.ignoredNames(); {
	case name == "":
		a.session.inform("You ignore: " + cmp.Or(strings.Join(ignored, ", "), "nobody"))
		return nil
	case names.Key(name) == a.nameKey:
		return userError("You cannot ignore yourself.")
	case len(ignored) >= maxIgnored:
		return userError("You cannot ignore any more names. /unignore frees a place.")
	}
	return a.setIgnored(name, true, "You will not hear %s. /unignore undoes that.")
}

func (a *avatar) unignore(name string) error {
	return a.setIgnored(name, false, "You will hear %s again.")
}

func (a *avatar) setIgnored(name string, ignored bool, done string) error {
	name, err := names.Clean(name)
	if err != nil {
		return errUsage
	}
	s, key := a.session, names.Key(name)
	if err := s.hub.Store.SetIgnored(s.ctx, s.peer.Key, key, ignored); err != nil {
		return err
	}
	list := slices.DeleteFunc(slices.Clone(a.ignoredNames()), func(k string) bool { return k == key })
	if ignored {
		list = append(list, key)
	}
	a.mu.Lock()
	a.ignored = list
	a.mu.Unlock()
	s.inform(fmt.Sprintf(done, name))
	return nil
}
