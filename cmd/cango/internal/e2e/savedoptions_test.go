package e2e

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

// welcomed says hello as a client that saves options, with the key in home.
func (s *server) welcomed(home, name string) (*raw, *proto.S_Welcome) {
	r := s.rawAt(home)
	r.send(control, &proto.C_Control{Message: &proto.C_Control_Hello{Hello: &proto.C_Hello{
		Version: proto.Version, Name: name, Features: []proto.Feature{proto.Feature_FEATURE_THINGS, proto.Feature_FEATURE_OPTIONS},
	}}})
	return r, r.answer().GetWelcome()
}

func (r *raw) answer() *proto.S_Control {
	r.t.Helper()
	m := new(proto.S_Control)
	check(r.t, r.stream(control).Read(m))
	return m
}

// saveOptions returns the answer to a ping that follows them.
func (r *raw) saveOptions(values map[string]string) *proto.S_Control {
	r.send(control, &proto.C_Control{Message: &proto.C_Control_Options{Options: &proto.Options{Values: values}}})
	r.ping()
	return r.answer()
}

func TestOptionsAreSavedWithinTheLimits(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, func(s *host.Settings) {
		s.Server.Limits.MessageBytes, s.Server.Limits.AccountsPerAddress, s.Server.Limits.Loopback = 1024, 1, true
	})
	most := map[string]string{}
	for i := range limits.Options {
		most[fmt.Sprintf("%0*d", limits.OptionKey, i)] = strings.Repeat("\x00", limits.OptionValue)
	}
	ann, bob := t.TempDir(), t.TempDir()
	for _, home := range []string{ann, bob} {
		r, _ := s.welcomed(home, "")
		if answer := r.saveOptions(most); answer.GetPong() == nil {
			t.Fatalf("the largest options were answered %v", answer)
		}
	}
	if _, welcome := s.welcomed(bob, ""); welcome.GetOptions() != nil {
		t.Error("options made an account past the limit")
	}
	r, welcome := s.welcomed(ann, "")
	if got := welcome.GetOptions().GetValues(); !maps.Equal(got, most) {
		t.Errorf("the options came back as %q", got)
	}
	r.send(control, entering(proto.PlayerType_PLAYER_TYPE_KNIGHT))
	s.log.waitFor("player entered") // the account is not counted twice
	most["more"] = ""
	if goodbye := r.saveOptions(most).GetGoodbye(); !strings.Contains(goodbye.GetReason(), "limit of 64") {
		t.Errorf("too many options were answered %v", goodbye)
	}
}
