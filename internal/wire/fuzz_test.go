package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// fromClients is one of each message that a client sends.
func fromClients() []pb.Message {
	all := []pb.Message{
		&proto.C_Open{Kind: proto.StreamKind_STREAM_KIND_PLAY},
		&proto.C_Control{Message: &proto.C_Control_Hello{Hello: &proto.C_Hello{Version: proto.Version}}},
		&proto.C_Control{Message: &proto.C_Control_Enter{Enter: &proto.C_Enter{Name: "ann", Class: proto.PlayerType_PLAYER_TYPE_MAGE}}},
		&proto.C_Control{Message: &proto.C_Control_Delete{Delete: &proto.C_Delete{Name: "ann"}}},
		&proto.C_Control{Message: &proto.C_Control_Ping{Ping: new(proto.C_Ping)}},
		&proto.C_Control{Message: &proto.C_Control_Goodbye{Goodbye: new(proto.C_Goodbye)}},
		&proto.C_Chat{Text: "안녕 🙂"},
		&proto.C_GetMap{Hash: make([]byte, len(MapHash{}))},
	}
	for _, in := range []rules.Intent{
		{Action: rules.Step, Dir: grid.Up}, {Action: rules.Attack, Dir: grid.Left, Target: 7}, {Action: rules.Buy, Item: "potion"},
	} {
		all = append(all, &proto.C_Play{FramesRead: 1, Command: EncodeCommand(1, rules.Command{Intent: in, Seq: 1, Clock: 125})})
	}
	return all
}

// FuzzStream reads any bytes as each kind of message, whole and a byte at a time.
func FuzzStream(f *testing.F) {
	kinds := fromClients()
	for kind, m := range kinds {
		once, err := Append(nil, m)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(kind), bytes.Repeat(once, 2))
	}
	f.Add(uint8(0), []byte("\xff\xff\xff\xff\x7f"))
	f.Fuzz(func(t *testing.T, kind uint8, sent []byte) {
		whole := NewStream(&tape{in: bytes.NewReader(sent)}, limits.MessageBytes)
		split := NewStream(&tape{in: iotest.OneByteReader(bytes.NewReader(sent))}, limits.MessageBytes)
		for {
			blank := kinds[int(kind)%len(kinds)].ProtoReflect()
			m, again := blank.New().Interface(), blank.New().Interface()
			err, splitErr := whole.Read(m), split.Read(again)
			switch {
			case len(whole.in) > limits.MessageBytes:
				t.Fatalf("a message of %d bytes was taken in", len(whole.in))
			case (err == nil) != (splitErr == nil) || !pb.Equal(m, again):
				t.Fatalf("whole it is %v, %v; split it is %v, %v", m, err, again, splitErr)
			case err == io.EOF || err == io.ErrUnexpectedEOF || errors.Is(err, ErrProtocol):
				return
			}
			check(t, err)
			if play, ok := m.(*proto.C_Play); ok {
				checkCommand(t, play.GetCommand())
			}
		}
	})
}

// checkCommand wants m to be refused, or else to be a command that an honest client could give.
func checkCommand(t *testing.T, m *proto.Command) {
	cmd, err := DecodeCommand(m)
	if err != nil {
		wantViolation(t, err, "a command")
		return
	}
	if dirs := grid.Dirs(); min(cmd.Clock, cmd.Seen) < 0 || !cmd.Action.UsesItem() && !slices.Contains(dirs[:], cmd.Dir) {
		t.Fatalf("%v passed as %+v", m, cmd)
	}
	if again, err := DecodeCommand(EncodeCommand(m.GetEpoch(), cmd)); err != nil || again != cmd {
		t.Fatalf("%+v came back as %+v, %v", cmd, again, err)
	}
}

// FuzzUnpackMap tries its bytes as they are and deflated, since few changes to a deflated map leave it whole.
func FuzzUnpackMap(f *testing.F) {
	seed, err := pb.Marshal(&proto.MapInfo{
		Width: 2, Height: 2, Terrain: []byte{1, 3, 4, 200}, Title: "\x1b[2JCrypt", Theme: "crypt",
		Portals: []*proto.PortalInfo{{Cell: &proto.Cell{X: 1}, Title: "마을"}},
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add([]byte("\x03\x00")) // deflated, and empty
	f.Fuzz(func(t *testing.T, sent []byte) {
		var deflated bytes.Buffer
		w, err := flate.NewWriter(&deflated, flate.NoCompression)
		check(t, err)
		_, err = w.Write(sent)
		check(t, errors.Join(err, w.Close()))
		for _, packed := range [][]byte{sent, deflated.Bytes()} {
			c, err := UnpackMap(packed)
			if err != nil {
				wantViolation(t, err, "map")
				continue
			}
			for _, exit := range append(c.Exits, Exit{Title: c.Title}) {
				if strings.ContainsFunc(exit.Title, unicode.IsControl) {
					t.Fatalf("a title is %q", exit.Title)
				}
			}
			if again := roundTrip(t, c); !reflect.DeepEqual(again.Grid, c.Grid) || len(again.Exits) != len(c.Exits) {
				t.Fatalf("%+v came back as %+v", c, again)
			}
		}
	})
}

// FuzzPingLimit compares the count of pings, in packets of any size, with that of a reader that has all the bytes.
func FuzzPingLimit(f *testing.F) {
	f.Add(uint8(4), slices.Concat(pingFrame, dataHeader(headerSize), pingFrame, dataHeader(0), pingFrame))
	f.Add(uint8(255), bytes.Repeat(pingFrame, maxPings+1))
	f.Fuzz(func(t *testing.T, size uint8, sent []byte) {
		want := 0
		for at := int64(0); at+headerSize <= int64(len(sent)); at += headerSize {
			switch header := sent[at:]; header[1] {
			case typePing:
				want++
			case typeData:
				at += int64(binary.BigEndian.Uint32(header[8:]))
			}
		}
		limit := newCarrier(nil)
		var err error
		for packet := range slices.Chunk(sent, int(size)+1) {
			if err = limit.follow(packet); err != nil {
				break
			}
		}
		if err == nil && (limit.pings != want || want > maxPings) || err != nil && want <= maxPings && limit.credits.early < maxEarly {
			t.Fatalf("of %d pings it counted %d, and said: %v", want, limit.pings, err)
		}
	})
}
