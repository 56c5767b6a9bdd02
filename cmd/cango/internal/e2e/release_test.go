package e2e

import (
	"bytes"
	byteorder "encoding/binary"
	"encoding/hex"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// release1 returns a copy of what release 1 stored, which may be changed.
func release1(t *testing.T) string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("../../../../testdata/release-1")))
	return dir
}

func TestWhatRelease1StoredOpensWhole(t *testing.T) {
	t.Parallel()
	dir := release1(t)
	data := filepath.Join(dir, "data")
	s := spawn(t, data, "--config", filepath.Join(dir, "cango.toml"))
	known, err := os.ReadFile(filepath.Join(data, "known_servers"))
	check(t, err)
	_, fingerprint, _ := strings.Cut(string(known), " ")
	check(t, os.WriteFile(filepath.Join(data, "known_servers"), []byte(s.tcp+" "+fingerprint), 0o600))

	ann := newRobot(t, s.tcp, data, "ZOË", false)
	ann.wantAt("cellar", 3, 1)
	if me := ann.Me; me.Name != "Zoë" || me.Kind != "archer" || me.MaxHP != 160 || me.XP != 13 || me.Gold != 80 ||
		!maps.Equal(me.Items, map[string]int32{"potion": 2, "iron_weapon": 1}) {
		t.Errorf("she has %+v", me)
	}
	ann.asks("/ignore", "troll")
	wantText(t, s.admin("status"), "1 of 77")
	wantText(t, s.admin("list"), "192.0.2.0/24", "flooding")
	out, err := cango(t, "map", "check", "--json", filepath.Join(dir, "world")).Output()
	check(t, err)
	wantText(t, string(out), `"width":9,"height":6,"walkable":21,"regions":1,"errors":[]`)
}

// conversation calls each with every line of release 1's: send or receive with bytes, or await with a text.
func conversation(t *testing.T, each func(verb string, data []byte)) {
	text, err := os.ReadFile("../../../../testdata/release-1/conversation.txt")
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

func TestARelease1ClientStillPlays(t *testing.T) {
	t.Parallel()
	dir, keys := release1(t), t.TempDir()
	s := spawn(t, t.TempDir(), "--config", filepath.Join(dir, "cango.toml"))
	dial, err := client.Dialer(s.tcp, keys)
	check(t, err)
	conn, err := dial(t.Context())
	check(t, err)
	defer conn.Close()
	check(t, conn.SetDeadline(time.Now().Add(patience)))
	var heard bytes.Buffer
	conversation(t, func(verb string, data []byte) {
		if verb == "send" {
			_, err = conn.Write(data)
		}
		for err == nil && verb == "await" && !bytes.Contains(heard.Bytes(), data) {
			_, err = io.CopyN(&heard, conn, 1)
		}
		check(t, err)
	})
	s.log.waitFor("player left")
	ann := newRobot(t, s.tcp, keys, "ann", false)
	if ann.wantAt("cellar", 2, 0); ann.Me.Kind != "mage" || ann.Me.Gold != 180 || ann.Me.Items["potion"] != 1 {
		t.Errorf("she has %+v", ann.Me)
	}
}

func TestARelease1ServerIsStillUnderstood(t *testing.T) {
	t.Parallel()
	var received []byte
	conversation(t, func(verb string, data []byte) {
		if verb == "receive" {
			received = append(received, data...)
		}
	})
	// The client opened play second and map fourth, so their yamux ids are 3 and 7.
	streams := map[uint32]*bytes.Buffer{1: {}, 3: {}, 5: {}, 7: {}}
	for len(received) > 0 {
		header := received[:12]
		if received = received[12:]; header[1] == 0 {
			size := byteorder.BigEndian.Uint32(header[8:])
			streams[byteorder.BigEndian.Uint32(header[4:])].Write(received[:size])
			received = received[size:]
		}
	}
	r := client.NewReplica(func(*proto.C_Play) {})
	for streams[3].Len() > 0 {
		var frame proto.S_Frame
		var roomMap *wire.Map
		check(t, protodelim.UnmarshalFrom(streams[3], &frame))
		if frame.GetEnter() != nil {
			var piece proto.S_MapPiece
			var err error
			check(t, protodelim.UnmarshalFrom(streams[7], &piece))
			roomMap, err = wire.UnpackMap(piece.GetData())
			check(t, err)
		}
		r.Apply(&frame, roomMap, 1)
	}
	if me := r.Me; r.Room != "cellar" || me.Body.Cell != (grid.Cell{X: 2}) || me.Sheet.GetGold() != 180 ||
		r.Map.Grid.At(grid.Cell{}) != grid.Wall || len(r.Objects()) != 3 || r.Objects()[2].MaxHP != 500 {
		t.Errorf("the replica is in %s with %+v and %d objects", r.Room, me, len(r.Objects()))
	}
}
