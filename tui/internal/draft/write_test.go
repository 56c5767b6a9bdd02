package draft

import (
	"errors"
	"testing"
)

func TestListsOfTablesAreEditedInTheWayTheyAreWritten(t *testing.T) {
	t.Parallel()
	choices, events := Path{"talk", "ann", "choices"}, Path{"on"}
	add := func(list Path, p Pair) func(*Draft) error {
		return func(d *Draft) error { return d.Write(Change{list.Item(len(d.Legend().Tables(list))), []Pair{p}}) }
	}
	set := func(table Path, p Pair) func(*Draft) error {
		return func(d *Draft) error { return d.Write(Change{table, []Pair{p}}) }
	}
	remove := func(table Path) func(*Draft) error { return func(d *Draft) error { return d.Remove(table) } }
	no, xp := Pair{"say", `"No"`}, Pair{"xp", "5"}
	const ann, headed = "[talk.ann]\n", "[[talk.ann.choices]]\nsay = 'A'\n"
	for name, c := range map[string]struct {
		front string
		edit  func(*Draft) error
		want  string
	}{
		"a first choice":      {ann, add(choices, no), ann + "choices = [\n  { say = \"No\" },\n]\n"},
		"a choice on a line":  {ann + "choices = [{say='A'}]\n", add(choices, no), ann + "choices = [{say='A'}, { say = \"No\" }]\n"},
		"a choice in a block": {ann + "choices = [\n  {say='}'} # }\n]\n", add(choices, no), ann + "choices = [\n  {say='}'}, # }\n  { say = \"No\" },\n]\n"},
		"a headed choice":     {headed, add(choices, no), headed + "\n[[talk.ann.choices]]\nsay = \"No\"\n"},
		"lines for its talk":  {headed, set(choices[:2], Pair{"says", "[]"}), headed + "\n" + ann + "says = []\n"},
		"a key of a choice":   {ann + "choices = [{say='A'}, {say='B'}]\n", set(choices.Item(0), xp), ann + "choices = [{say='A', xp = 5}, {say='B'}]\n"},
		"a choice removed":    {ann + "choices = [\n  {say='A'},\n  {say='B'}, # b\n]\n", remove(choices.Item(0)), ann + "choices = [\n  {say='B'}, # b\n]\n"},
		"a talk removed":      {"dark = true\n\n" + ann + "says = ['x']\n" + headed, remove(choices[:2]), "dark = true\n"},
		"a first event":       {"dark = true\n", add(events, xp), "dark = true\n\n[[on]]\nxp = 5\n"},
		"a key of an event":   {"[[on]]\n[[on]] # 2\ngold = 1\n[[on]]\n", set(events.Item(1), xp), "[[on]]\n[[on]] # 2\ngold = 1\nxp = 5\n[[on]]\n"},
		"an event removed":    {"[[on]]\nxp = 1\n; mine\n[[on]]\nxp = 2\n", remove(events.Item(0)), "; mine\n[[on]]\nxp = 2\n"},
		"an inline event":     {"on = [{}]\n", set(events.Item(0), xp), "on = [{ xp = 5 }]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := parse(t, fenced(c.front)+"..")
			must(t, c.edit(d))
			expect(t, d, fenced(c.want)+"..")
		})
	}
}

func TestAChangeThatTheParserRefusesIsNotMade(t *testing.T) {
	t.Parallel()
	const file = "+++\npvp = 'old mistake'\n+++\n.."
	d := parse(t, file)
	err := d.Write(Change{Pairs: []Pair{{"dark", "true"}}}, Change{EntryPath('L'), []Pair{{"lever", `"é"`}, {"for", `"ages"`}}})
	if mistake, ok := errors.AsType[*Mistake](err); !ok || mistake.Key != "for" {
		t.Errorf("the error is %#v", err)
	}
	expect(t, d, file)
}
