package e2e

import (
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
)

func TestWhoHearsWhat(t *testing.T) {
	t.Parallel()
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, twoRooms) })
	far := s.robot("far")
	far.do("move right", "move right", "move right", "move right")
	ann, near, deaf := s.robot("ann"), s.robot("near"), s.robot("deaf")
	deaf.asks("/ignore ANN", "will not hear")
	deaf.do("look")
	ann.do("say room", "say /w FAR secret", "say /w deaf psst", "say /world all")
	far.do("say /world done")
	for r, want := range map[*robot]string{
		near: "ann: room\nann: all\n", deaf: "",
	} {
		if got := r.hears("far: done"); got != want+"far: done\n" {
			t.Errorf("%s heard %q, want %q", r.Me.Name, got, want)
		}
	}
	if got := far.hears("far: done"); got != "ann: secret\nann: all\nfar: done\n" {
		t.Errorf("far heard %q", got)
	}
	deaf.asks("/unignore ann", "again")
	ann.do("say back")
	deaf.hears("ann: back")
}

func TestCommandsAnswerInWords(t *testing.T) {
	t.Parallel()
	ann := serve(t, "#@s..#").robot("ann")
	ann.until("a kill", func() bool { ann.do("attack"); return ann.Me.XP > 0 })
	ann.asks("/top", "1. ann (knight 1)")
	ann.asks("/whoo", `did you mean "/who"`)
	ann.asks("/w", "/w NAME TEXT")
	ann.asks("/w nobody hello", "Nobody of that name")
	if help := ann.asks("/help", "/link"); strings.Count(help, "/") < 10 {
		t.Errorf("help is %q", help)
	}
}
