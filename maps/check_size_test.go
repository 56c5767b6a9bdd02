package maps

import (
	"fmt"
	"strings"
	"testing"
)

// hall returns a room of 80 by 30 cells, with ten gates in a row. Their ten signals come from
// levers, timed levers that leave no time to walk, plates with crates, and monsters.
func hall(front string) string {
	rows := make([][]rune, 30)
	for y := range rows {
		rows[y] = []rune(strings.Repeat(".......#", 9) + ".#......")
	}
	legend := "legend.c.crate = true\n"
	for i := range 10 {
		source, gate, x := 'α'+rune(i), 'А'+rune(i), min(8*i+7, 73)
		legend += fmt.Sprintf("legend.'%c' = { door = 'Gate', when = 's%d' }\n", gate, i)
		legend += fmt.Sprintf("legend.'%c' = { "+[]string{
			"lever = 's%d'", "lever = 's%d', for = '3300ms'", "plate = 's%d'", "monster = 'rat', sets = 's%d'",
		}[i%4]+" }\n", source, i)
		rows[1][8*i], rows[28][x], rows[10][8*i], rows[20][8*i] = source, gate, 's', '$'
		if i%4 == 2 {
			rows[3][8*i+2] = 'c'
		}
	}
	copy(rows[5], []rune("<@N"))
	rows[5][79] = '>'
	text := "+++\n" + front + legend + "+++\n"
	for _, row := range rows {
		text += string(row) + "\n"
	}
	return text
}

// corridorOfHalls returns a world in which each hall leads on to the next, and has an NPC.
// errand gives the choices of the NPC in a hall. The last portal asks for the flag me.end.
func corridorOfHalls(n int, errand func(hall int) []string) map[string]string {
	files := map[string]string{}
	for i := range n {
		onward := fmt.Sprintf("portal = 'r%04d', at = '<'", (i+1)%n)
		if i == n-1 {
			onward += ", when = 'me.end'"
		}
		files[fmt.Sprintf("r%04d.map", i)] = hall(fmt.Sprintf(
			"legend.'<'.portal = 'r%04d'\nlegend.'>' = { %s }\nlegend.N = { npc = 'Ann', talk = 'a' }\ntalk.a.choices = [%s]\n",
			max(i-1, 0), onward, strings.Join(errand(i), ", ")))
	}
	return files
}

// errands returns a chain of ten flags for each of n halls. where gives the hall that sets each.
func errands(n int, where func(step int) int) func(hall int) []string {
	choices := make([][]string, n)
	for step := range 10 * n {
		when, sets := fmt.Sprint("me.f", step-1), fmt.Sprint("me.f", step)
		switch step {
		case 0:
			when = "level 1"
		case 10*n - 1:
			sets = "me.end"
		}
		choices[where(step)] = append(choices[where(step)], fmt.Sprintf("{ say = 'Yes', when = %q, sets = %q }", when, sets))
	}
	return func(hall int) []string { return choices[hall] }
}

func worldInOrder(n int) map[string]string {
	return corridorOfHalls(n, errands(n, func(step int) int { return step / 10 }))
}

// worldInAdverseOrder sets each flag one hall nearer the start than the one that it needs.
func worldInAdverseOrder(n int) map[string]string {
	return corridorOfHalls(n, errands(n, func(step int) int { return n - 1 - step%n }))
}

func BenchmarkCheckWorld(b *testing.B) {
	for _, n := range []int{100, 1000} {
		for order, world := range map[string]func(int) map[string]string{"in order": worldInOrder, "in adverse order": worldInAdverseOrder} {
			b.Run(fmt.Sprint(n, " rooms ", order), func(b *testing.B) {
				files := world(n)
				for b.Loop() {
					if findings := checkInMemory(b, Checker{}, files); len(findings) > 0 {
						b.Fatal(findings[0])
					}
				}
			})
		}
	}
}

// tangles are worlds of n rooms that take the most work, each in its own way.
var tangles = map[string]func(n int) map[string]string{
	"halls": worldInAdverseOrder,
	// Each [[on]] sets the signal that the one above it waits for.
	"chains": func(n int) map[string]string {
		text := "legend.L.lever = 's4000'\nlegend.D = { door = 'Gate', when = 's0' }\non = [\n"
		for i := range 4000 {
			text += fmt.Sprintf("{ when = 's%d', sets = 's%d' },\n", i+1, i)
		}
		return ringOf(n, text+"]\n", "L@.D.>")
	},
	// The way from each timed lever to its gate is round a long wall, and too long to walk.
	"races": func(n int) map[string]string {
		half := strings.Repeat(".", 100)
		return ringOf(n, "legend.L = { lever = 's', for = '58s' }\nlegend.D = { door = 'Gate', when = 's' }\n",
			"L@"+half[2:]+"#D>"+half[2:]+"\n"+half+"#.#"+half[2:]+"\n"+strings.Repeat(half+"#"+half+"\n", 196)+half+"."+half)
	},
}

func ringOf(n int, front, rows string) map[string]string {
	files := map[string]string{}
	for i := range n {
		files[fmt.Sprintf("r%04d.map", i)] = fmt.Sprintf("+++\nlegend.'>'.portal = 'r%04d'\n%s+++\n%s", (i+1)%n, front, rows)
	}
	return files
}

// BenchmarkGiveUp shows how long the check works on worlds that are past its bound.
func BenchmarkGiveUp(b *testing.B) {
	for name, n := range map[string]int{"halls": 3000, "chains": 2, "races": 20} {
		b.Run(fmt.Sprint(n, " ", name), func(b *testing.B) {
			files := tangles[name](n)
			for b.Loop() {
				if findings := checkInMemory(b, Checker{}, files); len(findings) != 1 || findings[0].Code != "gave-up" {
					b.Fatal(findings)
				}
			}
		})
	}
}

func TestHallsInAdverseOrderHaveNoFindings(t *testing.T) {
	t.Parallel()
	if findings := checkInMemory(t, Checker{}, worldInAdverseOrder(100)); len(findings) > 0 {
		t.Error(findings)
	}
}
