// Package replay is the format of a recording: the frames, maps and public chat that
// one viewer got, with a fresh start every few seconds. docs/replays.md describes it.
package replay

import (
	"encoding/binary"
	"hash/crc32"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
)

// Version is the newest format that this build reads, and the one that it writes.
const Version = 1

// magic begins a recording, and is followed by a byte with its version.
const magic = "cango replay\n"

const (
	// MaxSize bounds a recording in bytes: about a day of fighting.
	MaxSize = 64 << 20
	// maxLength is a day.
	maxLength rules.Millis = 24 * 60 * 60 * 1000
	// maxInflated bounds all the records together, and so the time that reading takes.
	maxInflated = 512 << 20
	// maxMessage is several times the frame that brings a full server into view.
	maxMessage = 256 << 10
	// A section ends after sectionTime, or once it has sectionBytes. maxSection leaves room for its last record.
	sectionTime  rules.Millis = 5000
	sectionBytes              = 1 << 20
	maxSection                = 2 * sectionBytes
	// A section also ends after sectionChunks, as when nothing happens. maxSectionChunks leaves room for the last.
	sectionChunks, maxSectionChunks = 60, 64
	// maxReadTime is many times what the largest of real play takes.
	maxReadTime = 20 * time.Second
	// maxChunks is two for each second of the longest recording.
	maxChunks = 2 * int(maxLength/1000)
	// maxMapBytes is what the maps may take together once unpacked: several of the largest.
	maxMapBytes = 96 << 20
	// window is how far back deflate looks.
	window = 32 << 10
)

// The kinds of chunk.
const (
	// mapChunk is a map, as the map stream carries it.
	mapChunk = 'M'
	// sectionChunk is deflated records that begin with a fresh start, and moreChunk carries on from them.
	sectionChunk, moreChunk = 'S', '+'
	// endChunk is empty, and tells a whole recording from one that was cut short.
	endChunk = 'E'
)

// The kinds of record.
const (
	// tickRecord is empty: time has passed.
	tickRecord = iota
	frameRecord
	chatRecord
	// effectRecord is an S_Skill of the player's own, and so is dashRecord.
	effectRecord
	dashRecord
	// viewRecord is a Viewport: how far the frames that follow reach.
	viewRecord
	// startFlag is added to the kind of one that is part of a fresh start.
	startFlag = 0x80
)

// headSize is a chunk's kind, its body's length and checksum, and a checksum of those,
// without which a damaged length would pass for a cut.
const headSize = 1 + 4 + 4 + 4

func appendChunk(out []byte, kind byte, body []byte) []byte {
	out = binary.LittleEndian.AppendUint32(append(out, kind), uint32(len(body)))
	out = binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(body))
	out = binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out[len(out)-9:]))
	return append(out, body...)
}

// record is one as it is stored. Its gap is the time since the one before in its section, or since 0.
type record struct {
	kind    byte
	gap     rules.Millis
	message []byte
}

func appendRecord(out []byte, r record) []byte {
	out = binary.AppendVarint(append(out, r.kind), int64(r.gap))
	return append(binary.AppendUvarint(out, uint64(len(r.message))), r.message...)
}

// cutRecord takes the first record from data, which is not empty.
func cutRecord(data []byte) (r record, rest []byte, ok bool) {
	gap, n := binary.Varint(data[1:])
	if n <= 0 || gap > int64(maxLength) || gap < -int64(maxLength) {
		return r, nil, false
	}
	rest = data[1+n:]
	size, n := binary.Uvarint(rest)
	if n <= 0 || size > uint64(min(len(rest)-n, maxMessage)) {
		return r, nil, false
	}
	return record{data[0], rules.Millis(gap), rest[n:][:size]}, rest[n:][size:], true
}

// lastWindow returns what the next chunk of a section may refer back to.
func lastWindow(records []byte) []byte { return records[max(len(records)-window, 0):] }

// unpack returns a map, or nil if it is garbled, and what it counts for against maxMapBytes.
func unpack(packed []byte) (m *wire.Map, weight int) {
	// exitBytes is about what an exit takes with its title, and leastBytes what unpacking even the smallest map does.
	const exitBytes, leastBytes = 128, 16 << 10
	m, err := wire.UnpackMap(packed)
	if err != nil {
		return nil, 0
	}
	return m, leastBytes + m.Grid.Width()*m.Grid.Height() + len(m.Theme) + exitBytes*len(m.Exits)
}
