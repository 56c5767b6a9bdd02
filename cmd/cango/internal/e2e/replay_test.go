//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/proto"
)

const endKey = "\x1b[F"

// recorded plays with the real client at addr, and returns where it records.
func (s *server) recorded(addr, name string) (game *local, path string) {
	path = filepath.Join(s.t.TempDir(), "game.replay")
	game = s.onTerminal(usual(), "play", addr, "--name", name, "--data", s.t.TempDir(), "--record", path)
	game.play()
	return game, path
}

// cells returns the board and the panel. The top line, the log and the bottom line speak to whoever is looking.
func cells(term *termtest.Terminal) (all [rows][columns]screen.Cell) {
	const panel, log = 56, 19
	for y := 1; y < rows-1; y++ {
		for x := range columns {
			c := term.Cell(x, y)
			if c.Rune == ' ' { // whose ink depends on what was painted before it
				c.Style = screen.Style{Bg: c.Style.Bg}
			}
			if y < log || x >= panel {
				all[y][x] = c
			}
		}
	}
	return all
}

// entriesOf returns what a file holds so far, as text, or "" if it cannot be read yet.
func entriesOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	check(t, err)
	recording, err := replay.Read(data)
	if err != nil {
		return ""
	}
	var all strings.Builder
	for c := recording.From(0); ; {
		if _, more := c.Due(); !more {
			return all.String()
		}
		e, err := c.Next()
		check(t, err)
		all.WriteString(e.Frame.String() + e.Chat.String() + e.Effect.String() + "\n")
	}
}

func TestAReplayShowsTheSameCellsAsTheLiveScreen(t *testing.T) {
	t.Parallel()
	// The room is dark and wider than the window, so that the camera and the memory both have a past.
	wall := strings.Repeat("#", 60)
	s := serve(t, "", func(s *host.Settings) {
		s.Maps = draw(t, map[string]string{"hall": "+++\ndark = true\n[legend]\nL = { lever = \"gate\" }\n+++\n" +
			wall + "\n#@$" + strings.Repeat(".", 23) + "#" + strings.Repeat(".", 32) + "#\n#" + strings.Repeat(".", 17) + "L####..." + strings.Repeat("#", 34) + "\n" + wall})
	})
	ann, path := s.recorded(s.tcp, "ann")
	bob := s.robot("bob")
	// He keeps out of her way: a step into him would raise a hint, and those are not recorded.
	bob.do("goto 17 2", "goto 23 2", "turn down")
	ann.told("D", "@▸██")
	ann.WaitFor("K▾")
	ann.told("w", "@▴")
	ann.Wait("the room's name to go", func(screen string) bool { return !strings.Contains(screen[strings.Index(screen, "\n"):], "hall") })
	eventually(t, "the server to turn her too", func() bool { return strings.Contains(entriesOf(t, path), proto.MoveDir_MOVE_DIR_UP.String()) })
	ann.Type("\rdone\r")
	ann.WaitFor("ann: done")
	live, text := cells(ann.Terminal), ann.Text()
	ann.Type(ctrlC)
	check(t, ann.exit())
	s.stop()

	viewer := s.onTerminal(usual(), "replay", path)
	viewer.WaitFor("? help")
	viewer.Type(endKey)
	viewer.Wait("the cells of\n"+text, func(screen string) bool {
		return strings.Contains(screen, "ann: done") && cells(viewer.Terminal) == live
	})
	viewer.Type("q")
	check(t, viewer.exit())
}

func TestARecordingKeepsNoSecrets(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	ann, path := s.recorded(s.tcp, "ann")
	bob := s.robot("bob")
	ann.Type(" /link\r")
	ann.WaitFor("tell nobody")
	code := regexp.MustCompile(`[A-Z2-7]{4}-[A-Z2-7]{4}`).FindString(ann.Text())
	ann.Type("/keys\r/w bob hush\r/invite bob\r")
	bob.hears("invites you")
	bob.do("say /accept", "say /w ann psst", "say /p plot", "say /world hello all", "say hello room")
	ann.WaitFor("hello room")
	eventually(t, "the roster", func() bool { return containsAll(entriesOf(t, path), "members", "hello all") })
	ann.Type(ctrlC)
	check(t, ann.exit())

	all := entriesOf(t, path)
	if code == "" || !containsAll(all, "hello room", proto.Effect_EFFECT_STRIKE.String()) {
		t.Errorf("the code is %q, and the recording holds\n%s", code, all)
	}
	for _, secret := range []string{code, "hush", "psst", "plot", "SHA256", "resume_token"} {
		if strings.Contains(all, secret) {
			t.Errorf("the recording holds %q", secret)
		}
	}
}

func TestARecordingOutlastsALostLinkAndACrash(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	link := newProxy(t, s.tcp)
	ann, path := s.recorded(link.addr, "ann")
	link.cut()
	ann.WaitFor("reconnecting")
	link.lead(s.tcp)
	ann.waitGone("reconnecting")
	ann.Type("dd")
	ann.waitAt("@▸", 3, 2)
	s.robot("bob").do("say welcome back")
	eventually(t, "a flush", func() bool { return containsAll(entriesOf(t, path), "link was lost", "welcome back") })
	check(t, ann.cmd.Process.Kill())

	viewer := s.onTerminal(usual(), "replay", path)
	viewer.WaitFor("? help")
	viewer.Type(endKey)
	viewer.WaitFor("bob: welcome back")
	viewer.WaitFor("cut short here")
}
