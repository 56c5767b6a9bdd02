package game

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// FuzzReplay draws a recording of any messages, whose checksums are right. Each is taken as a frame, as chat and as an effect.
func FuzzReplay(f *testing.F) {
	for _, recording := range []*replay.Recording{story(), must(replay.Read(brawl(6000)))} {
		for at := rules.Millis(0); at < recording.Length; at += 20_000 {
			var seed []byte
			c := recording.From(at)
			for _, ok := c.Due(); ok && len(seed) < 1500; _, ok = c.Due() {
				if e := must(c.Next()); e.Frame != nil {
					seed = must(wire.Append(seed, e.Frame))
				} else if e.Chat != nil {
					seed = must(wire.Append(seed, e.Chat))
				}
			}
			f.Add(seed, uint8(at/1000), uint8(at/500), uint8(at/2000), uint64(0))
			f.Add(seed, uint8(at/1000), uint8(at/500), uint8(at/2000), uint64(at+1))
		}
	}
	small := &wire.Map{Grid: grid.New(12, 9), Dark: true, Exits: []wire.Exit{{Cell: grid.Cell{X: -1, Y: 99}, Title: "Out"}}}
	packed := [][]byte{must(cave().Pack()), must(small.Pack())}
	f.Fuzz(func(t *testing.T, messages []byte, pause, width, height uint8, warping uint64) {
		dice := rand.New(rand.NewPCG(warping, 0))
		var out bytes.Buffer
		w, reading := replay.NewWriter(&out), protodelim.UnmarshalOptions{MaxSize: int64(len(messages) + 1)}
		frames, chats, effects := bytes.NewReader(messages), bytes.NewReader(messages), bytes.NewReader(messages)
		for at := rules.Millis(0); frames.Len() > 0 && at < 30_000; at += 10*rules.Millis(pause) + 1 {
			if m := new(proto.S_Frame); reading.UnmarshalFrom(frames, m) == nil {
				warp(m.ProtoReflect(), dice, warping%8)
				w.Frame(at, m, packed[pause%2])
			}
			if m := new(proto.S_Chat); reading.UnmarshalFrom(chats, m) == nil {
				warp(m.ProtoReflect(), dice, warping%8)
				w.Chat(at, m)
			}
			if m := new(proto.S_Skill); reading.UnmarshalFrom(effects, m) == nil {
				w.Effect(at, m, pause%3 == 0)
			}
		}
		_ = w.Close()
		recording, err := replay.Read(out.Bytes())
		if err != nil {
			return
		}
		r := paused(recording, minWidth+int(width%100), minHeight+int(height%40))
		for _, key := range []rune{'9', '0', '1', '3', '5', tea.KeyPgUp, '7', tea.KeyEnd} {
			r.keys(key)
			if shown := strings.ReplaceAll(r.settled().String(), "\n", ""); strings.ContainsFunc(shown, unicode.IsControl) {
				t.Fatalf("a control character is in %q", shown)
			}
		}
	})
}

// warp gives some fields in 32 an unlikely value, or one that means much, which changing bytes seldom does.
func warp(m protoreflect.Message, dice *rand.Rand, some uint64) {
	fields := m.Descriptor().Fields()
	for i := range fields.Len() {
		field, chosen := fields.Get(i), dice.Uint64N(32) < some
		switch {
		case field.IsList() && chosen:
			for range 1 + dice.IntN(3) {
				list := m.Mutable(field).List()
				list.Append(unlikely(list.NewElement(), dice))
			}
		case chosen:
			m.Set(field, unlikely(m.NewField(field), dice))
		case field.Message() == nil || !m.Has(field):
		case field.IsList():
			for j := range m.Get(field).List().Len() {
				warp(m.Get(field).List().Get(j).Message(), dice, some)
			}
		default:
			warp(m.Get(field).Message(), dice, some)
		}
	}
}

func unlikely(blank protoreflect.Value, dice *rand.Rand) protoreflect.Value {
	numbers := [...]int64{0, 1, 2, 3, 5, 9, 200, -1, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64, int64(rules.Hazard), int64(rules.Patch), int64(rules.Knight)}
	words := [...]string{"", "a\x1b[2J\n", "ann", "bob", "boon", stageCountdown, stageFight, "\u0301\u200d", strings.Repeat("漢", 300), strings.Repeat("so long ", 99)}
	n := numbers[dice.IntN(len(numbers))]
	switch blank.Interface().(type) {
	case protoreflect.Message:
		warp(blank.Message(), dice, 12)
	case string:
		return protoreflect.ValueOf(words[dice.IntN(len(words))])
	case bool:
		return protoreflect.ValueOf(n%2 == 0)
	case protoreflect.EnumNumber, int32, uint32, int64, uint64, float32:
		return protoreflect.ValueOf(reflect.ValueOf(n).Convert(reflect.TypeOf(blank.Interface())).Interface())
	}
	return blank
}
