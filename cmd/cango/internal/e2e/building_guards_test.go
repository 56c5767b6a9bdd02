//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/workshop"
)

// builder is a client that has the role, and sends what no editor would.
type builder struct {
	// mu guards the client, which takes its news all the while.
	mu sync.Mutex
	*client.Client
	t     *testing.T
	files *client.Workshop
}

func (s *server) builder(name string) *builder {
	t := s.t
	t.Helper()
	dial, err := client.Dialer(s.tcp, t.TempDir())
	check(t, err)
	c, err := client.Connect(t.Context(), client.Options{Dial: dial, HasEditor: true})
	check(t, err)
	b := &builder{Client: c, t: t}
	t.Cleanup(func() { b.with(c.Drop) })
	c.SetView(10, 10)
	c.Enter(name, "knight")
	go func() {
		for n := range c.News() {
			b.with(func() { c.Take(n) })
		}
	}()
	b.until("the game", func() bool { return c.Present })
	s.role(name, "builder")
	return b
}

func (s *server) role(name, role string) {
	s.t.Helper()
	check(s.t, admin.Call(s.t.Context(), s.data, admin.Request{Verb: "role", Target: name, Text: role}, io.Discard))
}

func (b *builder) with(use func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	use()
}

func (b *builder) until(what string, cond func() bool) {
	b.t.Helper()
	eventually(b.t, what, func() (holds bool) {
		b.with(func() { holds = cond() })
		return holds
	})
}

// asks types a command, and returns the answer.
func (b *builder) asks(command string) (heard string) {
	b.t.Helper()
	b.with(func() {
		b.Events = nil
		b.Say(command)
	})
	b.until("an answer", func() bool { return b.Answered == b.Said })
	b.with(func() {
		for _, e := range b.Events {
			heard += e.Chat.GetText()
		}
	})
	return heard
}

func (b *builder) open(room string) {
	b.t.Helper()
	if heard := b.asks("/edit " + room); heard != "" {
		b.t.Fatalf("/edit was answered %q", heard)
	}
	b.with(func() { b.files = b.Workshop() })
}

// write replaces a file, whatever it holds.
func (b *builder) write(name, text string) error {
	_, revision, _ := b.files.Read(b.t.Context(), name)
	return b.files.Write(b.t.Context(), []workshop.Change{{Name: name, Revision: revision, Data: []byte(text)}})
}

func TestABuilderReachesOnlyRooms(t *testing.T) {
	t.Parallel()
	s, ctx := serve(t, yard), t.Context()
	s.troubled = true
	outside := draw(t, map[string]string{"private": "#@$#"})
	private := filepath.Join(outside, "private.map")
	check(t, errors.Join(
		os.Symlink(private, filepath.Join(s.maps, "soft.map")), os.Link(private, filepath.Join(s.maps, "hard.map")),
		os.Symlink(filepath.Join(outside, "new.map"), filepath.Join(s.maps, "dangling.map")), os.Symlink(outside, filepath.Join(s.maps, "vaults")),
		os.Mkdir(filepath.Join(s.maps, "folder.map"), 0o700)))
	s.save("notes.txt", "#@$#")
	s.save("world.toml", `title = "Yard"`)
	b := s.builder("ann")
	b.open("yard")
	beside, err := filepath.Rel(s.maps, private)
	check(t, err)
	for _, name := range []string{"", private, beside, "soft.map", "hard.map", "dangling.map", "folder.map", "vaults/private.map", "notes.txt", ".hidden.map", `a\b.map`, "a\x00.map"} {
		data, _, _ := b.files.Read(ctx, name)
		if data != nil || b.write(name, "#@.#") == nil || b.files.Hold(ctx, name, true) == nil {
			t.Errorf("%q was reached", name)
		}
	}
	for _, name := range []string{"world.toml", "WORLD.TOML", "Yard.map", "yard.MAP", "yard .map", "vaults/new.map"} {
		if b.write(name, "#@.#") == nil {
			t.Errorf("%q was written", name)
		}
	}
	entries, err := b.files.List(ctx)
	check(t, err)
	for _, e := range entries {
		if e.ReadOnly == (e.Name == "yard.map") || e.Revision == workshop.Revision([]byte("#@$#")) {
			t.Errorf("the list has %+v", e)
		}
	}
	left, _ := os.ReadDir(outside)
	if text, _ := os.ReadFile(private); string(text) != "#@$#" || len(left) != 1 {
		t.Errorf("outside the world are %v and %q", left, text)
	}
	b.files.Leave()
	for _, command := range []string{"/edit " + beside, "/edit world.toml", "/edit soft", "/revert " + beside, "/history hard", "/edit yrad"} {
		if heard := b.asks(command); !strings.Contains(heard, "Not done") {
			t.Errorf("%s was answered %q", command, heard)
		}
	}
}

func TestBuildersAreHeldToTheLimits(t *testing.T) {
	t.Parallel()
	s, ctx := serve(t, yard, chatty), t.Context()
	ann, bob := s.builder("ann"), s.builder("bob")
	ann.open("")
	bob.open("new.map")
	wantError(t, bob.write("yard.map", "#@.#"), "ann is building yard")
	wantError(t, bob.files.Hold(ctx, "yard.map", true), "ann is building yard")
	wantError(t, ann.files.Write(ctx, []workshop.Change{{Name: "yard.map", Revision: "old", Data: []byte("@.")}}), "changed")
	wantError(t, ann.files.Write(ctx, []workshop.Change{{Name: "yard.map", Revision: workshop.Revision([]byte(yard))}}), "one room or more")
	wantError(t, ann.write("yard.map", ""), "break")
	wantError(t, ann.write("yard.map", "@"+strings.Repeat(".", 512)), "512 by 512")
	wantError(t, ann.write("yard.map", strings.Repeat(".", 1<<20+1)), "1 MiB")
	wantError(t, ann.write("yard.map", strings.Repeat(".", 5<<20)), "4 MiB")
	largest := "@" + strings.Repeat(strings.Repeat(".", 512)+"\n", 512)[1:]
	check(t, bob.write("new.map", largest))
	if data, _, err := ann.files.Read(ctx, "new.map"); string(data) != largest {
		t.Errorf("%d bytes came back, and %v", len(data), err)
	}
	var many []workshop.Change
	for i := range 199 {
		many = append(many, workshop.Change{Name: fmt.Sprint("z", i, ".map"), Data: []byte("@.")})
	}
	wantError(t, ann.files.Write(ctx, many), "200 rooms")
	var err error
	for i := 0; i < 100 && !strings.Contains(fmt.Sprint(err), "too fast"); i++ {
		err = ann.files.Write(ctx, []workshop.Change{{Name: "yard.map"}})
	}
	wantError(t, err, "60 times a minute")

	s.role("bob", "none")
	_, err = bob.files.List(ctx)
	wantError(t, err, "for builders")
	wantError(t, bob.write("new.map", "@."), "for builders")
	for i := range 7 {
		s.builder(fmt.Sprint("mate", i)).open(fmt.Sprint("room", i, ".map"))
	}
	s.role("bob", "builder")
	wantText(t, bob.asks("/edit new"), "8 people are building")
}

func TestBuildingIsSafeAndNoEscape(t *testing.T) {
	t.Parallel()
	const den = "+++\n[legend]\nw = { monster = \"werewolf\" }\n+++\n#@.w#"
	s := serve(t, "#@..#", chatty)
	ann := s.builder("ann")
	ann.open("")
	check(t, ann.write("yard.map", den))
	ann.until("the wolf", func() bool { return len(ann.Objects()) > 0 })
	ann.with(func() { ann.Do(rules.Intent{Action: rules.Step, Dir: grid.Right}, ann.Now()) }) // which would end a newcomer's safety
	ann.asks("/depths")
	ann.asks("/stuck")
	bob := s.robot("bob")
	bob.try("move up")
	bob.until("the wolf to bite", func() bool { return bob.Me.HP < bob.Me.MaxHP })
	bob.leave()
	ann.with(func() {
		if ann.Me.Sheet.GetRun() != nil || ann.Me.Sheet.GetFighting() || ann.Me.Body.Cell.X != 1 {
			t.Errorf("ann is at %v with %v", ann.Me.Body.Cell, ann.Me.Sheet)
		}
	})
	s.role("ann", "none")
	ann.until("the wolf to bite", func() bool { return ann.Me.Sheet.GetFighting() })
	s.role("ann", "builder")
	wantText(t, ann.asks("/edit"), "in a fight")
}

func TestNobodyBuildsInAMatchOrTheDepths(t *testing.T) {
	t.Parallel()
	s := serve(t, "+++\npvp = true\nrounds = true\n+++"+yard, chatty)
	ann, bob := s.builder("ann"), s.builder("bob")
	wantText(t, ann.asks("/edit"), "in a match")
	bob.asks("/depths")
	bob.until("the Depths", func() bool { return bob.Me.Sheet.GetRun() != nil })
	wantText(t, bob.asks("/edit yard"), "in the Depths")
	ann.open("")
}

func TestABuilderRenamesTheRoomUnderfoot(t *testing.T) {
	t.Parallel()
	const hall, zoo = "+++\nstart = true\n[legend]\n1 = { portal = \"zoo\" }\n+++\n#@.1#", "+++\n[legend]\n1 = { portal = \"%s\" }\n+++\n#@.1#"
	oldZoo := fmt.Sprintf(zoo, "hall")
	s := serve(t, "", chatty, func(s *host.Settings) { s.Maps = draw(t, map[string]string{"hall": hall, "zoo": oldZoo}) })
	ann := s.builder("ann")
	ann.open("")
	changes := []workshop.Change{
		{Name: "hall.map", Revision: workshop.Revision([]byte(hall))}, {Name: "yard.map", Data: []byte(hall)},
		{Name: "zoo.map", Revision: workshop.Revision([]byte(oldZoo)), Data: fmt.Appendf(nil, zoo, "yard")},
	}
	wantError(t, ann.files.Write(t.Context(), changes[:2]), "break the world")
	check(t, ann.files.Write(t.Context(), changes))
	ann.until("the new room", func() bool { return ann.Present && ann.Map.Title == "yard" })
	bob := s.robot("bob")
	bob.asks("/who", "building in yard")
	if strings.Contains(s.admin("status"), "rejected") {
		t.Error("the server did not take up the rename")
	}
	ann.files.Leave()
	wantText(t, ann.asks("/history hall"), "2. deleted by ann")
	wantText(t, ann.asks("/revert zoo"), "break the world", "zoo.map:3")
}
