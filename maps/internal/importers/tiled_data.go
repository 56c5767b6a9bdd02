package importers

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	// gidMask takes off the four bits that flip and turn a tile.
	gidMask  = 0x0fffffff
	gidBytes = 4
	// maxWindow is the memory that zstd data may ask for: that of its highest level.
	maxWindow = 128 << 20
)

// tileData is the tiles of a layer, still encoded. Only those that a rule needs are ever decoded.
type tileData struct {
	Encoding    string  `xml:"encoding,attr"`
	Compression string  `xml:"compression,attr"`
	Chunks      []chunk `xml:"chunk"`
	cells
}

type chunk struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
	cells
}

// cells holds a tile for each cell, in one of two ways.
type cells struct {
	Text encoded      `xml:",chardata" json:"data"`
	Tags []taggedTile `xml:"tile" json:"-"`
}

type taggedTile struct {
	GID uint32 `xml:"gid,attr"`
}

func (c cells) isBlank() bool { return len(c.Tags) == 0 && len(bytes.TrimSpace(c.Text)) == 0 }

// encoded is base64, or numbers with commas between.
type encoded []byte

func (e *encoded) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		*e = bytes.Clone(text[1 : len(text)-1])
		return nil
	}
	var s string
	err := json.Unmarshal(text, &s)
	*e = encoded(s)
	return err
}

// eachTile calls use with the index and the global id of each cell of a chunk.
func (d tileData) eachTile(c chunk, in *inflater, use func(i int, gid uint32)) error {
	count := c.Width * c.Height
	switch {
	case d.Encoding == "base64":
		text := slices.DeleteFunc(slices.Clone(c.Text), func(b byte) bool { return b <= ' ' })
		r, err := in.open(d.Compression, base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text)))
		if err != nil {
			return err
		}
		return in.eachID(r, count, use)
	case d.Encoding != "" && d.Encoding != "csv":
		return fmt.Errorf("has the unknown encoding %s", quote(d.Encoding))
	case c.Tags == nil:
		return eachNumber(c.Text, count, use)
	case len(c.Tags) != count:
		return errCellCount(len(c.Tags), count)
	}
	for i, tag := range c.Tags {
		use(i, tag.GID)
	}
	return nil
}

// inflater keeps its buffers from one chunk to the next, of which a map may have a great many.
type inflater struct {
	gzip  gzip.Reader
	zlib  io.ReadCloser
	zstd  *zstd.Decoder
	block [1024 * gidBytes]byte
}

func (in *inflater) open(compression string, r io.Reader) (inflated io.Reader, err error) {
	switch compression {
	case "":
		return r, nil
	case "gzip":
		inflated, err = &in.gzip, in.gzip.Reset(r)
	case "zlib":
		if used, ok := in.zlib.(zlib.Resetter); ok {
			err = used.Reset(r, nil)
		} else {
			in.zlib, err = zlib.NewReader(r)
		}
		inflated = in.zlib
	case "zstd":
		if in.zstd != nil {
			err = in.zstd.Reset(r)
		} else {
			in.zstd, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxWindow))
		}
		inflated = in.zstd
	default:
		return nil, fmt.Errorf("has the unknown compression %s", quote(compression))
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged (%w)", err)
	}
	return inflated, nil
}

// eachID reads count ids, and one byte more to see that they end there. So no more is inflated than a layer holds.
func (in *inflater) eachID(r io.Reader, count int, use func(i int, gid uint32)) error {
	for i := 0; i < count; {
		block := in.block[:min(len(in.block), (count-i)*gidBytes)]
		if n, err := io.ReadFull(r, block); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errCellCount(i+n/gidBytes, count)
		} else if err != nil {
			return fmt.Errorf("is damaged (%w)", err)
		}
		for ; len(block) > 0; block = block[gidBytes:] {
			use(i, binary.LittleEndian.Uint32(block))
			i++
		}
	}
	if _, err := io.ReadFull(r, in.block[:1]); err == nil {
		return fmt.Errorf("has more cells than the %d that its size says", count)
	} else if !errors.Is(err, io.EOF) {
		return fmt.Errorf("is damaged (%w)", err)
	}
	return nil
}

func (in *inflater) close() {
	if in.zstd != nil {
		in.zstd.Close()
	}
}

// truth is a value that may be written as true, as "true" or as 1.
type truth bool

func (t *truth) UnmarshalJSON(text []byte) error {
	text = bytes.Trim(text, `" `)
	*t = truth(bytes.EqualFold(text, []byte("true")) || string(text) == "1")
	return nil
}

func (t *truth) UnmarshalXMLAttr(attr xml.Attr) error { return t.UnmarshalJSON([]byte(attr.Value)) }
