package replay

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
)

// Recording is one that has been read. It never changes, so any number may play it at once.
type Recording struct {
	Length rules.Millis
	// Cut is set if it stops short of its end, as after a crash.
	Cut bool

	maps     map[wire.MapHash]*wire.Map
	sections []section
}

// section is a fresh start and the records that follow it, still deflated.
type section struct {
	chunks [][]byte
	size   int
	// Its times count from base, and at is that of its first record after the fresh start.
	base, at rules.Millis
}

var errNotARecording = errors.New("this is not a cango recording")

// damaged returns the error for a recording that cannot be played beyond a time.
func damaged(at rules.Millis) error {
	return fmt.Errorf("the recording is damaged at %s", at.Clock())
}

func tooLarge(how string, limit int) error {
	return fmt.Errorf("the recording is too large: "+how, limit)
}

// Read checks a recording, or several end to end, and keeps data. Its errors are in words for a player.
func Read(data []byte) (*Recording, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errNotARecording
	}
	if len(data) > MaxSize {
		return nil, tooLarge("the limit is %d MiB", MaxSize>>20)
	}
	r := reader{Recording: &Recording{maps: map[wire.MapHash]*wire.Map{}}, rest: data, began: time.Now()}
	for len(r.rest) > 0 {
		if err := r.readPart(); err != nil {
			return nil, err
		}
	}
	if len(r.sections) == 0 {
		return nil, errors.New("the recording was cut short before anything happened")
	}
	return r.Recording, nil
}

type reader struct {
	*Recording
	rest     []byte
	inflater inflater
	began    time.Time
	// first is the first section of the part that is being read, and base its time.
	first int
	base  rules.Millis
	// at is the time of the last record, from base.
	at                         rules.Millis
	chunks, inflated, mapBytes int
}

// readPart reads what one Writer wrote.
func (r *reader) readPart() error {
	switch {
	case len(r.rest) <= len(magic) && bytes.HasPrefix([]byte(magic), r.rest):
		r.rest, r.Cut = nil, true
		return nil
	case !bytes.HasPrefix(r.rest, []byte(magic)) || r.rest[len(magic)] == 0:
		return damaged(r.Length)
	case r.rest[len(magic)] > Version:
		return fmt.Errorf("the recording has format %d, and this cango reads up to %d: get a newer cango", r.rest[len(magic)], Version)
	}
	r.rest, r.first, r.base = r.rest[len(magic)+1:], len(r.sections), r.Length
	for {
		kind, body, err := r.nextChunk()
		switch {
		case err != nil || r.Cut || kind == endChunk:
			return err
		case kind == mapChunk:
			err = r.readMap(body)
		case kind == sectionChunk || kind == moreChunk && len(r.sections) > r.first:
			err = r.readRecords(body, kind == sectionChunk)
		default:
			err = damaged(r.Length)
		}
		if err != nil {
			return err
		}
	}
}

// nextChunk sets Cut if no whole one is left.
func (r *reader) nextChunk() (kind byte, body []byte, err error) {
	r.chunks++
	if r.chunks > maxChunks {
		return 0, nil, tooLarge("it has over %d chunks", maxChunks)
	}
	if time.Since(r.began) > maxReadTime {
		return 0, nil, tooLarge("it takes over %d s to read", int(maxReadTime.Seconds()))
	}
	number := func(at int) uint32 { return binary.LittleEndian.Uint32(r.rest[at:]) }
	end := headSize
	if len(r.rest) >= end && crc32.ChecksumIEEE(r.rest[:9]) == number(9) {
		end += int(min(number(1), MaxSize))
		if len(r.rest) >= end && crc32.ChecksumIEEE(r.rest[headSize:end]) == number(5) {
			kind, body, r.rest = r.rest[0], r.rest[headSize:end], r.rest[end:]
			return kind, body, nil
		}
	}
	// A machine that loses power may leave zeros in place of the last writes.
	if len(bytes.TrimRight(r.rest, "\x00")) >= end {
		return 0, nil, damaged(r.Length)
	}
	r.rest, r.Cut = nil, true
	return 0, nil, nil
}

func (r *reader) readMap(packed []byte) error {
	hash := sha256.Sum256(packed)
	if r.maps[hash] != nil {
		return nil
	}
	m, weight := unpack(packed)
	if m == nil {
		return damaged(r.Length)
	}
	r.maps[hash], r.mapBytes = m, r.mapBytes+weight
	if r.mapBytes > maxMapBytes {
		return tooLarge("its maps take over %d MiB", maxMapBytes>>20)
	}
	return nil
}

// readRecords checks the lengths and the times of those in a chunk.
func (r *reader) readRecords(chunk []byte, fresh bool) error {
	if fresh {
		r.sections, r.at = append(r.sections, section{base: r.base, at: -1}), 0
		r.inflater.records.Reset()
	}
	s := &r.sections[len(r.sections)-1]
	s.chunks, s.size = append(s.chunks, chunk), s.size+len(chunk)
	if len(s.chunks) > maxSectionChunks || s.size > maxSection {
		return damaged(r.Length)
	}
	records, ok := r.inflater.add(chunk)
	r.inflated += len(records)
	if r.inflated > maxInflated {
		return tooLarge("it inflates to over %d MiB", maxInflated>>20)
	}
	for ok && len(records) > 0 {
		var next record
		next, records, ok = cutRecord(records)
		r.at += next.gap
		switch at := r.base + r.at; {
		case at > maxLength:
			return tooLarge("it lasts over %d hours", int(maxLength/3_600_000))
		case next.kind&startFlag != 0:
			ok = ok && s.at < 0 && r.at >= 0
		case ok && at >= r.Length:
			r.Length = at
			if s.at < 0 {
				s.at = at
			}
		default:
			ok = false
		}
	}
	if !ok {
		return damaged(r.Length)
	}
	if s.at < 0 {
		s.at = r.Length
	}
	return nil
}

// inflater inflates the chunks of one section.
type inflater struct {
	records bytes.Buffer
	flate   io.Reader
}

// add returns the records of the next chunk, which are also the last of f.records.
func (f *inflater) add(chunk []byte) (records []byte, ok bool) {
	if f.flate == nil {
		f.flate = flate.NewReader(nil)
	}
	before := f.records.Len()
	err := f.flate.(flate.Resetter).Reset(bytes.NewReader(chunk), lastWindow(f.records.Bytes()))
	if err == nil {
		_, err = f.records.ReadFrom(io.LimitReader(f.flate, int64(maxSection+1-before)))
	}
	return f.records.Bytes()[before:], err == nil && f.records.Len() <= maxSection
}
