package wire

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"errors"
	"io"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/proto"
)

const (
	// MapPiece is the most of a map that one message holds, so that frames can
	// pass between the pieces.
	MapPiece = 16 << 10
	// MaxMap bounds a map in bytes, deflated or not: the largest terrain, and as
	// much again for its portals.
	MaxMap = 2 * grid.MaxSide * grid.MaxSide
	// maxFields is more portals than a map can have. Each costs far more to decode than to send.
	maxFields = 1<<20 + 16
	// maxTitle is more characters than a panel can show.
	maxTitle = 80
)

// MapHash names a packed map by its content.
type MapHash [sha256.Size]byte

// Map is what clients are told of a map. It is only read once made.
type Map struct {
	Grid         *grid.Grid
	Title, Theme string
	PvP, Dark    bool
	Exits        []Exit
}

// Exit is a portal, with the title of the room that it leads to.
type Exit struct {
	Cell  grid.Cell
	Title string
}

// Pack returns the map as the map stream carries it.
func (m *Map) Pack() ([]byte, error) {
	g := m.Grid
	info := &proto.MapInfo{Width: int32(g.Width()), Height: int32(g.Height()), Title: m.Title, Theme: m.Theme, Pvp: m.PvP, Dark: m.Dark}
	info.Terrain = make([]byte, g.Width()*g.Height())
	for i := range info.Terrain {
		info.Terrain[i] = byte(g.At(grid.Cell{X: i % g.Width(), Y: i / g.Width()}))
	}
	for _, exit := range m.Exits {
		info.Portals = append(info.Portals, &proto.PortalInfo{Cell: EncodeCell(exit.Cell), Title: exit.Title})
	}
	encoded, err := pb.Marshal(info)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	w.Reset(&packed)
	_, err = w.Write(encoded)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// UnpackMap is the reverse of Pack.
func UnpackMap(packed []byte) (*Map, error) {
	var info proto.MapInfo
	encoded, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxMap))
	if err != nil || fields(encoded) > maxFields || pb.Unmarshal(encoded, &info) != nil {
		return nil, Violation("garbled map")
	}
	width, height := int(info.GetWidth()), int(info.GetHeight())
	if min(width, height) < 1 || max(width, height) > grid.MaxSide || len(info.GetTerrain()) != width*height {
		return nil, Violation("a map's size does not fit its terrain")
	}
	m := &Map{Grid: grid.New(width, height), Title: plain.Text(info.GetTitle(), maxTitle), Theme: info.GetTheme(), PvP: info.GetPvp(), Dark: info.GetDark()}
	for i, t := range info.GetTerrain() {
		m.Grid.Set(grid.Cell{X: i % width, Y: i / width}, grid.Terrain(t))
	}
	for _, p := range info.GetPortals() {
		m.Exits = append(m.Exits, Exit{DecodeCell(p.GetCell()), plain.Text(p.GetTitle(), maxTitle)})
	}
	return m, nil
}

// fields counts those of an encoded message, as far as it is well formed.
func fields(encoded []byte) (count int) {
	for ; len(encoded) > 0; count++ {
		_, _, n := protowire.ConsumeField(encoded)
		if n < 0 {
			break
		}
		encoded = encoded[n:]
	}
	return count
}

// deflaters are kept because each is a megabyte, and every floor needs one.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is sound
	return w
}}
