package wire

import (
	"bytes"
	"compress/flate"
	"math/rand/v2"
	"reflect"
	"testing"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/proto"
)

func roundTrip(t *testing.T, c *Map) *Map {
	t.Helper()
	packed, err := c.Pack()
	check(t, err)
	got, err := UnpackMap(packed)
	check(t, err)
	return got
}

func TestMapsRoundTrip(t *testing.T) {
	t.Parallel()
	random, terrains := rand.New(rand.NewPCG(1, 2)), grid.Terrains()
	for _, size := range [][2]int{{1, 1}, {7, 3}, {grid.MaxSide, 2}, {2, grid.MaxSide}} {
		g := grid.New(size[0], size[1])
		for i := range size[0] * size[1] {
			g.Set(grid.Cell{X: i % size[0], Y: i / size[0]}, terrains[random.IntN(len(terrains))])
		}
		want := &Map{Grid: g, Title: "Old Crypt", Theme: "crypt", PvP: true, Exits: []Exit{{grid.Cell{X: size[0] - 1}, "마을"}}}
		if !reflect.DeepEqual(roundTrip(t, want), want) {
			t.Errorf("a map of size %v came back changed", size)
		}
	}
}

func TestAChartsTitlesLoseTheirEscapes(t *testing.T) {
	t.Parallel()
	const title = "\x1b[2JCrypt"
	got := roundTrip(t, &Map{Grid: grid.New(1, 1), Title: title, Exits: []Exit{{Title: title}}})
	if got.Title != "Crypt" || got.Exits[0].Title != "Crypt" {
		t.Errorf("the titles are %q and %q", got.Title, got.Exits[0].Title)
	}
}

func TestBadMapsAreViolations(t *testing.T) {
	t.Parallel()
	deflated := func(m *proto.MapInfo) []byte {
		encoded, err := pb.Marshal(m)
		check(t, err)
		var packed bytes.Buffer
		w, err := flate.NewWriter(&packed, flate.BestSpeed)
		check(t, err)
		_, err = w.Write(encoded)
		check(t, err)
		check(t, w.Close())
		return packed.Bytes()
	}
	sized := func(width, height int32, cells int) []byte {
		return deflated(&proto.MapInfo{Width: width, Height: height, Terrain: make([]byte, cells)})
	}
	for reason, cases := range map[string][][]byte{
		"garbled map":  {nil, []byte("not deflated"), sized(2, 2, 4)[:5], sized(1, 1, MaxMap)},
		"does not fit": {sized(0, 0, 0), sized(2, 2, 3), sized(-2, -2, 4), sized(grid.MaxSide+1, 1, grid.MaxSide+1)},
	} {
		for _, packed := range cases {
			_, err := UnpackMap(packed)
			wantViolation(t, err, reason)
		}
	}
}
