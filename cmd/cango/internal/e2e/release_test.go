package e2e

import (
	"bytes"
	byteorder "encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/test/promise"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const testdata = "../../../../testdata"

// copyOf returns a copy of what a release stored, which may be changed.
func copyOf(t *testing.T, name string) string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(testdata, name))))
	return dir
}

// eachRelease runs a test on a copy of each release that has a certain file.
func eachRelease(t *testing.T, file string, test func(t *testing.T, dir string, want release)) {
	t.Parallel()
	promise.Each(t, testdata, file, func(t *testing.T, path string) {
		name := filepath.Base(filepath.Dir(path))
		want, known := releases[name]
		if !known {
			t.Fatal("add what it holds to releases")
		}
		test(t, copyOf(t, name), want)
	})
}

// serveRelease starts a server by a release's settings. Its players must find the key that they had pinned.
func serveRelease(t *testing.T, dir, data string, args ...string) (s *process, home string) {
	s, home = spawn(t, data, append(args, "--config", filepath.Join(dir, "cango.toml"))...), filepath.Join(dir, "data")
	known, err := os.ReadFile(filepath.Join(home, "known_servers"))
	check(t, err)
	_, fingerprint, _ := strings.Cut(string(known), " ")
	check(t, os.WriteFile(filepath.Join(home, "known_servers"), []byte(s.tcp+" "+fingerprint), 0o600))
	return s, home
}

// meet enters a character, and wants all that is said of it.
func (c character) meet(s *process, home string) *robot {
	s.t.Helper()
	r := newRobot(s.t, s.tcp, home, c.name, false)
	r.until(fmt.Sprintf("%q", c.has), func() bool { return containsAll(r.summary(), c.has...) })
	for _, ask := range c.asks {
		r.asks(ask[0], ask[1:]...)
	}
	return r
}

// summary is what a report shows of a character's save.
func (r *robot) summary() string {
	me, party := r.Me, []string{}
	for _, m := range r.Party {
		party = append(party, m.Name)
	}
	return fmt.Sprintf("%s the %s in %s on %d,%d; of %d HP; %d XP, %d gold, %v; gear %v; skills %v; perks %v; party %v; run %v; %s",
		me.Name, me.Kind, r.Room, me.X, me.Y, me.MaxHP, me.XP, me.Gold, me.Items, me.Gear, me.Skills, me.Perks, party, r.Run, me.Goal)
}

func (want release) inspect(s *process, home string) {
	for _, ask := range want.admin {
		wantText(s.t, s.admin(ask[0]), ask[1:]...)
	}
	for _, c := range want.saved {
		c.meet(s, home).leave()
	}
}

func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	eachRelease(t, "data", func(t *testing.T, dir string, want release) {
		want.inspect(serveRelease(t, dir, filepath.Join(dir, "data")))
		out, err := cango(t, "map", "check", "--json", filepath.Join(dir, "world")).Output()
		check(t, err)
		wantText(t, string(out), want.checked...)
	})
}

func TestAReleasesBackupAndZipOpenWhole(t *testing.T) {
	eachRelease(t, "backup.tar.gz", func(t *testing.T, dir string, want release) {
		restored := &server{t: t, data: t.TempDir()}
		restored.admin("restore", filepath.Join(dir, "backup.tar.gz"))
		want.inspect(serveRelease(t, dir, restored.data, "--maps", filepath.Join(dir, "world.zip")))
	})
}

func TestAReleasesReplayPlaysToItsEnd(t *testing.T) {
	eachRelease(t, "play.replay", func(t *testing.T, dir string, want release) {
		cmd, said := cango(t, "replay", filepath.Join(dir, "play.replay"), "--cast", "-"), new(strings.Builder)
		cmd.Stderr = said
		out, err := cmd.Output()
		if err != nil || said.Len() > 0 {
			t.Fatal(err, said)
		}
		wantText(t, string(out), want.replayed...)
	})
}

// conversation calls each with every line of a release's: send or receive with bytes, or await with a text.
func conversation(t *testing.T, dir string, each func(verb string, data []byte)) {
	text, err := os.ReadFile(filepath.Join(dir, "conversation.txt"))
	check(t, err)
	for line := range strings.Lines(string(text)) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		data := []byte(rest)
		if verb != "await" {
			data, err = hex.DecodeString(rest)
			check(t, err)
		}
		each(verb, data)
	}
}

func TestAReleasesClientStillPlays(t *testing.T) {
	eachRelease(t, "conversation.txt", func(t *testing.T, dir string, want release) {
		s, home := serveRelease(t, dir, filepath.Join(dir, "data"))
		if want.newcomer {
			home = t.TempDir()
		}
		dial, err := client.Dialer(s.tcp, home)
		check(t, err)
		conn, err := dial(t.Context())
		check(t, err)
		defer conn.Close()
		check(t, conn.SetDeadline(time.Now().Add(patience)))
		var heard bytes.Buffer
		conversation(t, dir, func(verb string, data []byte) {
			if verb == "send" {
				_, err = conn.Write(data)
			}
			for err == nil && verb == "await" && !bytes.Contains(heard.Bytes(), data) {
				_, err = io.CopyN(&heard, conn, 1)
			}
			if err != nil {
				t.Fatalf("%s %q: %v", verb, data, err)
			}
		})
		s.log.waitFor("player left")
		want.played.meet(s, home)
	})
}

// The yamux ids of the streams, in the order in which a client opens them.
const controlID, playID, chatID, mapID = 1, 3, 5, 7

// streams is what a server sent, by yamux id.
type streams map[uint32][]byte

func received(t *testing.T, dir string) streams {
	var packets []byte
	conversation(t, dir, func(verb string, data []byte) {
		if verb == "receive" {
			packets = append(packets, data...)
		}
	})
	s := streams{}
	for len(packets) > 0 {
		header := packets[:12]
		if packets = packets[12:]; header[1] == 0 {
			id, size := byteorder.BigEndian.Uint32(header[4:]), byteorder.BigEndian.Uint32(header[8:])
			s[id], packets = append(s[id], packets[:size]...), packets[size:]
		}
	}
	return s
}

// next reads a stream's next message, of which every field must be known.
func (s streams) next(t *testing.T, id uint32, m pb.Message) {
	encoded, n := protowire.ConsumeBytes(s[id])
	check(t, protowire.ParseError(n))
	s[id] = s[id][n:]
	check(t, pb.Unmarshal(encoded, m))
	known := m.ProtoReflect().New().Interface()
	check(t, pb.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(encoded, known))
	if !pb.Equal(m, known) {
		t.Errorf("not all of this is understood: %v", m)
	}
}

func TestAReleasesServerIsStillUnderstood(t *testing.T) {
	eachRelease(t, "conversation.txt", func(t *testing.T, dir string, want release) {
		s, r := received(t, dir), client.NewReplica(func(*proto.C_Play) {})
		for id, m := range map[uint32]pb.Message{controlID: &proto.S_Control{}, chatID: &proto.S_Chat{}} {
			for len(s[id]) > 0 {
				s.next(t, id, m)
			}
		}
		for len(s[playID]) > 0 {
			var frame proto.S_Frame
			var roomMap *wire.Map
			s.next(t, playID, &frame)
			if frame.GetEnter() != nil {
				var piece proto.S_MapPiece
				var err error
				s.next(t, mapID, &piece)
				roomMap, err = wire.UnpackMap(piece.GetData())
				check(t, err)
			}
			r.Apply(&frame, roomMap, 1)
		}
		at := r.Me.Body.Cell
		seen := fmt.Sprintf("in %s on %d,%d with %d gold; %v in the corner", r.Room, at.X, at.Y, r.Me.Sheet.GetGold(), r.Map.Grid.At(grid.Cell{}))
		for _, o := range r.Objects() {
			seen += fmt.Sprintf("; %s of %d HP", o.Name, o.MaxHP)
		}
		if seen != want.seen {
			t.Errorf("the replica is %s", seen)
		}
	})
}
