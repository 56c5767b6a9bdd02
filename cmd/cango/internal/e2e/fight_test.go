package e2e

import (
	"strings"
	"testing"
)

func TestEachClassKillsAMonster(t *testing.T) {
	t.Parallel()
	for i, class := range []string{"knight", "archer", "mage"} {
		t.Run(class, func(t *testing.T) {
			t.Parallel()
			ann := serve(t, `
######
#@..s#
######`).overSSH("ann")
			ann.Type(strings.Repeat(arrowRight, i))
			ann.WaitFor("[" + class + "]")
			ann.play().WaitFor("Level 1 " + class)
			ann.holdUntil(" ", "20 XP")
			ann.WaitFor("You hit Skeleton")
			ann.WaitFor("nobody")
		})
	}
}

func TestDeathNamesTheKillerAndEndsAtTheStart(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		ann := open(serve(t, `+++
[legend]
"G" = { monster = "golem", level = 30 }
+++
############
#@........G#
############`), "ann").play()
		ann.Type("D")
		ann.WaitFor("You died")
		ann.WaitFor("Slain by Stone Golem.")
		ann.waitGone("You died")
		ann.waitAt("@", 1, 1)
		ann.WaitFor("200/200")
		ann.Type("d")
		ann.waitAt("@▸", 2, 1)
	})
}
