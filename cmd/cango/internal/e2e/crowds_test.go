package e2e

import (
	"slices"
	"strings"
	"testing"
)

// booth takes two players, or four with friends. Its porch has no limit.
var booth = map[string]string{
	"booth": "+++\nstart = true\ncapacity = 2\n[legend]\n1 = { portal = \"porch\", at = \"1\" }\n+++\n#......#\n#1@....#",
	"porch": "+++\n[legend]\n1 = { portal = \"booth\", at = \"1\" }\n+++\n#@.1#",
}

func TestACrowdOpensCopiesOnOneMachine(t *testing.T) {
	t.Parallel()
	s := spawn(t, t.TempDir(), "--maps", draw(t, booth))
	crowdBooth(s, s, s)
	s.wantRooms("booth", "booth/2", "porch")
}

func TestACrowdOpensCopiesAcrossNodes(t *testing.T) {
	c := newCluster(t, booth)
	a, b, other := c.node(), c.node(), c.node()
	crowdBooth(a, b, other)
	all := slices.Concat(a.rooms(), b.rooms(), other.rooms())
	if slices.Sort(all); !slices.Equal(all, []string{"booth", "booth/2", "porch"}) {
		t.Errorf("the nodes run %v", all)
	}
}

func crowdBooth(a, b, c *process) {
	ann, bob, cat := a.robot("ann"), b.robot("bob"), c.robot("cat")
	ann.asks("/who", "bob (knight 1, booth)", "cat (knight 1, booth #2)")
	ann.do("say to the first copy", "say /world to all")
	if heard := cat.hears("to all"); len(cat.Objects) > 0 || strings.Contains(heard, "first copy") {
		a.t.Errorf("in a copy of her own, cat sees %v and hears %q", cat.Objects, heard)
	}
	cat.asks("/join nobody", "Nobody of that name")
	cat.asks("/join ANN", "Joining ann.")
	cat.sees("ann")
	bob.sees("cat")
	cat.asks("/join ann", "same room already")

	// From another room, /join chooses the copy behind the portal.
	dan := a.robot("dan")
	dan.do("move left")
	dan.until("the porch", func() bool { return dan.Room == "porch" })
	dan.asks("/join bob", "Walk there")
	dan.do("move right")
	dan.sees("bob")

	eve := b.robot("eve")
	eve.do("say /join bob")
	eve.hears("no place for you beside bob")
	eve.asks("/who", "eve (knight 1, booth #2)")
}
