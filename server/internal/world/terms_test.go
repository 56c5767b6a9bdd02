package world

import (
	"testing"

	"github.com/cango/cango/internal/rules"
)

func TestEachKindOfRoomHasItsTerms(t *testing.T) {
	const tuning = keyRules + "\n[company]\ndowned_ms = 8000\n[run]\nxp_percent = 150\nshield_percent = 25\ndanger_growth = 50\ndowned_ms = 9000"
	type outcome struct {
		damage, shield, xp int
		healedByLevel      bool
		downed             rules.Millis
	}
	g := groundOf(t, append(wiredText(floorLegend, "@.s."), tuning)...)
	ann := Character{ID: 1, Name: "ann", Class: "knight", Place: Place{Room: RoomID{Map: "scene"}}}
	deep := onRun(ann, g)
	deep.Run.Room.Floor.Depth = 3
	base := g.Rules.Monsters["skeleton"].Damage
	for want, c := range map[outcome]Character{{base, 80, 20, true, 8000}: ann, {2 * base, 20, 30, false, 9000}: deep} {
		s := resume(t, g, c).still()
		got := outcome{damage: s.monsters[0].Damage}
		s.affect(blow{by: &s.me.Object, kind: &rules.AttackKind{Friends: true, Shield: 40, For: Tick}}, &s.me.Object)
		got.shield = s.me.Shield()
		s.slayAll()
		got.xp, s.me.HP = s.me.character.XP, 1
		s.gainXP(s.me, 60)
		got.healedByLevel = s.me.HP == s.me.MaxHP
		bob := s.arriving(c)
		s.me.Party, bob.Party = 1, 1
		s.hurt(&s.me.Object, &Object{Name: "Rat"}, 9999)
		if got.downed = s.me.fall.DiesAt - s.now; got != want {
			t.Errorf("%v has %+v, not %+v", s.ID, got, want)
		}
	}
}
