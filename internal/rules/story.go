package rules

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
)

// Story is a world's quests.
type Story struct {
	Epilogue string `toml:"epilogue"`
	// Ending is shown once the last quest of the line that has no title is done.
	Ending []string `toml:"ending"`
	// Extend has a file's quests change and add to those beneath it, which they otherwise replace.
	Extend bool    `toml:"extend"`
	Quests []Quest `toml:"quest"`

	// EpilogueFile is the one that gave the epilogue.
	EpilogueFile File
}

// Quest is one step of a line. Just one of Talk, Kill, Do and Until is set.
type Quest struct {
	ID   string `toml:"id"`
	Goal string `toml:"goal"`
	Room string `toml:"room"`
	// Line names the quests that it follows. Lines run side by side.
	Line string `toml:"line"`
	// After is the id of the quest that it was put in behind. A character who is past that point skips it.
	After string `toml:"after"`
	// When is what it waits for before it begins.
	When wiring.Condition `toml:"when"`

	Talk  string           `toml:"talk"`
	Kill  string           `toml:"kill"`
	Count int              `toml:"count"`
	Do    string           `toml:"do"`
	Until wiring.Condition `toml:"until"`

	Says   []string `toml:"says"`
	XP     int      `toml:"xp"`
	Gold   int      `toml:"gold"`
	Items  []string `toml:"items"`
	Gives  []string `toml:"gives"`
	Takes  []string `toml:"takes"`
	Sets   Settings `toml:"sets"`
	Portal string   `toml:"portal"`
	At     string   `toml:"at"`
	// Once may be written, and changes nothing: a quest is only ever done once.
	Once bool `toml:"once"`
	// Company says that it is meant for two.
	Company bool `toml:"company"`

	// Written says where each of its keys was, and under "" the quest itself.
	Written map[string]Place `json:"-"`
	// Unclear is set, in rules with faults, if a mistake leaves open where or how it ends.
	Unclear bool `json:"-"`
}

// Settings is the signals and flags that a quest sets.
type Settings []wiring.Term

// Effects returns what happens when the quest is done.
func (q *Quest) Effects() *wiring.Effects {
	return &wiring.Effects{
		Says: q.Says, Gives: slices.Concat(q.Items, q.Gives), Takes: q.Takes, Gold: q.Gold, XP: q.XP, Sets: q.Sets, Portal: q.Portal, At: q.At,
	}
}

func (r *Rules) checkStory(l *loader) {
	taken := map[string]bool{"": true}
	for i := range r.Story.Quests {
		q := &r.Story.Quests[i]
		require(l, &q.ID, !taken[q.ID], "set, to a name that no other quest has")
		taken[q.ID] = true
		r.checkQuest(l, q)
		q.Written = map[string]Place{"": l.origins[q].Place}
		for key, value := range map[string]any{ // pointers to fields of several types
			"room": &q.Room, "talk": &q.Talk, "kill": &q.Kill, "do": &q.Do, "until": &q.Until, "when": &q.When, "portal": &q.Portal,
		} {
			q.Written[key], q.Unclear = l.origins[value].Place, q.Unclear || l.doubts(value)
		}
	}
	r.Story.checkLines(l)
}

func (r *Rules) checkQuest(l *loader, q *Quest) {
	require(l, &q.Goal, q.Goal != "", "set")
	ends := slices.DeleteFunc([]bool{q.Talk != "", q.Kill != "", q.Do != "", len(q.Until) > 0}, func(given bool) bool { return !given })
	doubted := l.doubts(&q.Talk, &q.Kill, &q.Do, &q.Until)
	require(l, q, len(ends) == 1 || doubted, "just one of talk, kill, do and until")
	q.Unclear = len(ends) != 1
	if !q.Unclear && !doubted {
		q.checkRoom(l)
	}
	require(l, &q.Do, slices.Contains([]string{"", "skill", "skill2", "skill3", "teleport", "jump", "potion"}, q.Do), "skill, skill2, skill3, teleport, jump or potion")
	require(l, &q.When, !q.When.OnSignals(), "about the character: me.FLAG, has ITEM or level N")
	require(l, &q.After, q.After == "" || r.Story.Extend || l.doubts(&r.Story.Extend), "left out, unless [story] says extend = true")
	between(l, &q.XP, 0, maxStat)
	between(l, &q.Gold, -maxStat, maxStat)
	clamp(l, &q.Count, 0, maxStat)
	l.clampName(&q.Line)
	clampList(l, &q.Says, maxList)
	for _, items := range []*[]string{&q.Items, &q.Gives, &q.Takes} {
		clampList(l, items, maxList)
		for i, id := range *items {
			r.checkItemID(l, &(*items)[i])
			isKey := r.Items[id] != nil && r.Items[id].Template() == Key
			require(l, items, items != &q.Takes || !isKey, fmt.Sprintf("without %s: a key is never used up, so make that a token", id))
		}
	}
}

// checkRoom refuses a quest that needs a room, and names none.
func (q *Quest) checkRoom(l *loader) {
	signals := slices.Clone(q.Until)
	if !l.doubts(&q.Sets) {
		signals = append(signals, q.Sets...)
	}
	signals = slices.DeleteFunc(signals, func(t wiring.Term) bool { return t.Subject != wiring.Signal })
	if q.Room != "" || q.Until != nil && len(signals) == 0 || l.doubts(&q.Room) {
		return
	}
	q.Unclear = true
	text := fmt.Sprintf("must be set for the quest %.40q", q.ID)
	if q.Until == nil {
		l.faults = append(l.faults, remark{l.origins[&q.Room], text, q})
	} else {
		flag := signals[0]
		flag.Subject = wiring.Flag
		l.faults.add(l.origins[&q.Room], fmt.Sprintf("%s, since %q is a signal of one room; or did you mean %q?", text, signals[0].Name, flag))
	}
}

// Staged is a quest in a world.
type Staged struct {
	*Quest
	// Lacking says what it names that the world does not have, if anything, and LackingKey which key does.
	Lacking, LackingKey string
}

// Playable returns the quests of a world, whose rooms room finds. The built-in
// ones are left out if most of them do not fit, since that is plainly another world.
func (s *Story) Playable(room func(name string) *wiring.Room) []Staged {
	all, builtin, fitting := make([]Staged, len(s.Quests)), 0, 0
	for i := range s.Quests {
		q := &s.Quests[i]
		all[i].Quest = q
		all[i].LackingKey, all[i].Lacking = q.lacks(room)
		if q.Written[""].File == Builtin {
			builtin++
			if all[i].Lacking == "" {
				fitting++
			}
		}
	}
	return slices.DeleteFunc(all, func(q Staged) bool { return q.Written[""].File == Builtin && 2*fitting <= builtin })
}

func (q *Quest) lacks(find func(name string) *wiring.Room) (key, text string) {
	room := find(q.Room)
	switch {
	case q.Unclear:
		return "", ""
	case room == nil && q.Room != "":
		return "room", fmt.Sprintf("there is no room %.40q; name a map of this world, without .map", q.Room)
	case q.Portal != "" && find(q.Portal) == nil:
		return "portal", fmt.Sprintf("there is no room %.40q; name a map of this world, without .map", q.Portal)
	case q.Do == "jump" && room.NoJump, q.Do == "teleport" && room.NoTeleport:
		return "do", fmt.Sprintf("the room %q forbids a %s; ask for something else", q.Room, q.Do)
	case q.Talk+q.Kill == "":
		return "", ""
	}
	key, kind := "talk", wiring.NPC
	if q.Kill != "" {
		key, kind = "kill", wiring.Monster
	}
	var there []string
	for t := range room.Possible() {
		if t.Kind == kind && t.Name == q.Talk+q.Kill {
			return "", ""
		} else if t.Kind == kind && len(there) < maxList && !slices.Contains(there, t.Name) {
			there = append(there, t.Name)
		}
	}
	mend := "draw one there"
	if len(there) > 0 {
		mend = suggest.Hint(q.Talk+q.Kill, there)
	}
	return key, fmt.Sprintf("the room %q has no %s %.40q; %s", q.Room, kind, q.Talk+q.Kill, mend)
}
