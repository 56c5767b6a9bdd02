package replay

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func yard(side int, title string) []byte {
	return must((&wire.Map{Grid: grid.New(side, side), Title: title}).Pack())
}

func entering() *proto.S_Frame {
	return &proto.S_Frame{
		Enter: &proto.S_EnterGame{Room: "yard", ResumeToken: 77},
		Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{{ObjectId: 2, Hp: 99}}},
	}
}

// stroll is twenty seconds, in each of which an object takes a step to the right.
func stroll() []byte {
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Frame(9000, entering(), yard(8, "Yard"))
	for at := rules.Millis(10_000); at < 30_000; at += 1000 {
		w.Frame(at, &proto.S_Frame{Move: &proto.S_Move{Steps: []uint64{2<<7 | 1<<2 | 3}}}, nil)
		must(0, w.Flush(at))
	}
	must(0, w.Close())
	return out.Bytes()
}

func entries(c Cursor) (all []Entry, err error) {
	for _, ok := c.Due(); ok && err == nil; _, ok = c.Due() {
		var e Entry
		if e, err = c.Next(); e.Frame != nil || e.Chat != nil {
			all = append(all, e)
		}
	}
	return all, err
}

func TestARecordingHoldsItsMapAndNoToken(t *testing.T) {
	t.Parallel()
	r := must(Read(stroll()))
	all := must(entries(r.From(0)))
	if len(all) != 21 || r.Length != 20_000 || r.Cut || all[0].Map.Title != "Yard" || all[0].Frame.GetEnter().GetResumeToken() != 0 {
		t.Errorf("%d entries in %d ms, cut: %v, from %v", len(all), r.Length, r.Cut, all[0])
	}
}

func TestAFreshStartSumsUpWhatWentBefore(t *testing.T) {
	t.Parallel()
	all := must(entries(must(Read(stroll())).From(12_000)))
	if o := all[1].Frame.GetSpawn().GetObjects()[0]; all[0].Map == nil || all[1].At != 10_000 || o.GetPosition().GetX() != 9 || len(all) != 2+11 {
		t.Errorf("%d entries start with %v", len(all), all[:2])
	}
}

func TestRecordingsEndToEndReadAsOne(t *testing.T) {
	t.Parallel()
	r := must(Read(slices.Concat(stroll(), stroll())))
	all := must(entries(r.From(0)))
	if len(all) != 42 || r.Length != 40_000 || r.Cut || all[21].At != 20_000 || all[21].Map != all[0].Map {
		t.Errorf("%d entries in %d ms, cut: %v", len(all), r.Length, r.Cut)
	}
	if later := must(entries(r.From(32_000))); later[1].At != 30_000 {
		t.Errorf("the fresh start is at %d", later[1].At)
	}
}

func TestOnlyPublicChatIsKept(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Chat(0, &proto.S_Chat{Party: &proto.S_Party{}})
	w.Frame(0, entering(), yard(8, ""))
	for channel := range proto.ChatChannel(9) {
		w.Chat(1, &proto.S_Chat{Channel: channel, Text: channel.String()})
	}
	must(0, w.Close())
	var kept []string
	for _, e := range must(entries(must(Read(out.Bytes())).From(0))) {
		if e.Chat != nil {
			kept = append(kept, e.Chat.GetText())
		}
	}
	if !slices.Equal(kept, []string{"", "CHAT_CHANNEL_ROOM", "CHAT_CHANNEL_WORLD"}) {
		t.Errorf("%q are kept", kept)
	}
}

func TestOneCutAnywherePlaysUpToTheCut(t *testing.T) {
	t.Parallel()
	whole, longest := stroll(), rules.Millis(0)
	for size := range whole {
		for _, zeros := range []int{0, 4096} {
			r, err := Read(slices.Concat(whole[:size], make([]byte, zeros)))
			if err != nil && longest == 0 {
				continue
			}
			if err != nil || r.Length < longest || !r.Cut && size < len(whole)-headSize {
				t.Fatalf("%d bytes and %d zeros: %v, %v", size, zeros, r, err)
			}
			if must(entries(r.From(0))); zeros == 0 {
				longest = r.Length
			}
		}
	}
	if longest != 20_000 {
		t.Errorf("the longest lasts %d ms", longest)
	}
}

func TestAnyChangedByteIsNoticed(t *testing.T) {
	t.Parallel()
	whole := stroll()
	for i := range whole {
		data := bytes.Clone(whole)
		data[i] ^= 0x10
		if r, err := Read(data); err == nil && (!r.Cut || i < len(whole)-headSize) {
			t.Fatalf("byte %d of %d is not checked", i, len(whole))
		}
	}
}

// forge returns a recording of the given records, whose checksums are right.
func forge(records []byte, sections int) []byte {
	data := appendChunk(append([]byte(magic), Version), mapChunk, yard(8, "Yard"))
	return append(data, bytes.Repeat(appendChunk(nil, sectionChunk, deflate(nil, records)), sections)...)
}

func TestWhatCannotBePlayedIsExplained(t *testing.T) {
	t.Parallel()
	header := append([]byte(magic), Version)
	tick := func(gap rules.Millis) []byte { return appendRecord(nil, record{gap: gap}) }
	bulk := bytes.Repeat(appendRecord(nil, record{message: make([]byte, maxMessage)}), 7)
	atlas := bytes.Clone(header)
	for i := range maxMapBytes >> 14 {
		atlas = appendChunk(atlas, mapChunk, deflate(nil, fmt.Appendf(nil, "\x08\x01\x10\x01\x1a\x01\x01\x22\x05%05d", i)))
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a cango recording"},
		{[]byte("+++\ntitle = 'A map'\n"), "not a cango recording"},
		{header, "cut short before anything happened"},
		{append([]byte(magic), Version+1), "get a newer cango"},
		{slices.Concat(stroll(), []byte("and more besides")), "damaged at 0:20"},
		{slices.Concat(header, make([]byte, MaxSize)), "the limit is 64 MiB"},
		{forge(slices.Concat(tick(maxLength), tick(1)), 1), "lasts over 24 hours"},
		{forge(slices.Concat(tick(5000), tick(-1)), 1), "damaged at 0:05"},
		{forge(slices.Concat(bulk, bulk), 1), "damaged"},
		{forge(bulk, 300), "inflates to over 512 MiB"},
		{forge(tick(0), maxChunks), "chunks"},
		{atlas, "maps take over 96 MiB"},
	} {
		synctest.Test(t, func(t *testing.T) { // whose clock stands still, or a slow machine would meet the limit on time first
			if _, err := Read(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestHoursOfNothingCanBeRead(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Frame(0, entering(), yard(8, ""))
	for minute := range rules.Millis(3 * maxSectionChunks) {
		must(0, w.Flush(minute*60_000))
	}
	if r := must(Read(out.Bytes())); r.Length != (3*maxSectionChunks-1)*60_000 {
		t.Errorf("it lasts %d ms", r.Length)
	}
}

type fullDisk struct{ writes int }

var errNoSpace = errors.New("no space")

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errNoSpace
}

func TestAWriterStopsAtItsFirstFailure(t *testing.T) {
	t.Parallel()
	disk := new(fullDisk)
	w := NewWriter(disk)
	w.Frame(0, entering(), yard(8, ""))
	if err := w.Close(); !errors.Is(err, errNoSpace) || disk.writes != 1 {
		t.Errorf("%v after %d writes", err, disk.writes)
	}
}

func TestAWriterStopsBeforeAReaderWouldRefuse(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Frame(0, entering(), yard(8, ""))
	w.Frame(maxLength, entering(), yard(8, ""))
	w.Frame(maxLength+1, entering(), yard(8, ""))
	if err := w.Close(); !errors.Is(err, errFull) || must(Read(out.Bytes())).Length != maxLength {
		t.Error(err)
	}
}

// FuzzRead reads anything as a file, and as the records inside one.
func FuzzRead(f *testing.F) {
	f.Add(stroll())
	for at := rules.Millis(0); at < 20_000; at += sectionTime {
		c := must(Read(stroll())).From(at)
		c.Due()
		f.Add(c.records)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, forge(data, 1), forge(data, 2)} {
			r, err := Read(file)
			if err != nil {
				continue
			}
			_, _ = entries(r.From(r.Length / 2))
			all, _ := entries(r.From(0))
			if slices.ContainsFunc(all, func(e Entry) bool { return e.At < 0 || e.At > maxLength }) {
				t.Fatalf("a time is out of range in %v", all)
			}
		}
	})
}
