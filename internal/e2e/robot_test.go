package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"testing"
	"time"

	"github.com/cango/cango/internal/bot"
	"github.com/cango/cango/internal/client"
)

// robot is a bot in the game. It tells what a screen does not, such as object ids.
type robot struct {
	// Report is its latest answer.
	bot.Report
	t       *testing.T
	pipe    net.Conn
	answers *json.Decoder
}

// robot enters a knight. It does not reconnect, so losing its link fails the test.
func (s *server) robot(name string) *robot {
	t := s.t
	t.Helper()
	dial, err := client.Dialer(s.tcp, t.TempDir())
	check(t, err)
	c, err := client.Connect(t.Context(), client.Options{Dial: dial, Name: name})
	check(t, err)
	near, far := net.Pipe()
	running := background(func() error {
		defer far.Close()
		return bot.Run(t.Context(), c, name, "knight", far, far)
	})
	t.Cleanup(func() {
		near.Close()
		if err := running.wait(t, "the bot to end"); t.Failed() {
			t.Logf("the bot %s ended with: %v", name, err)
		}
	})
	r := &robot{t: t, pipe: near, answers: json.NewDecoder(near)}
	r.read()
	return r
}

func (r *robot) read() {
	r.t.Helper()
	r.Report = bot.Report{}
	check(r.t, r.pipe.SetReadDeadline(time.Now().Add(patience)))
	check(r.t, r.answers.Decode(&r.Report))
}

// do gives commands, none of which may be refused.
func (r *robot) do(commands ...string) {
	r.t.Helper()
	for _, command := range commands {
		_, err := fmt.Fprintln(r.pipe, command)
		check(r.t, err)
		if r.read(); r.Refused != "" {
			r.t.Fatalf("%q was refused: %s", command, r.Refused)
		}
	}
}

// only returns the id of the one object in view with the given name.
func (r *robot) only(name string) uint64 {
	r.t.Helper()
	r.do("look")
	var ids []uint64
	for _, o := range r.Objects {
		if o.Name == name {
			ids = append(ids, o.ID)
		}
	}
	if len(ids) != 1 {
		r.t.Fatalf("want one %s in view, but there is %+v", name, r.Objects)
	}
	return ids[0]
}
