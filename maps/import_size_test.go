package maps

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

var keepImports = flag.String("keep-imports", "", "`folder` in which BenchmarkImport leaves its files, to time the whole command on")

// largeFormats write a square map, given its side and the tile of each cell.
var largeFormats = []struct {
	name  string
	write func(side int, ids []uint32) string
}{
	{"csv.tmx", func(side int, ids []uint32) string {
		return largeTMX(side, `<layer name="solid"><data encoding="csv">`+joinIDs(ids, side, ",\n")+`</data></layer>`)
	}},
	{"zlib.tmx", func(side int, ids []uint32) string {
		return largeTMX(side, `<tileset firstgid="1">`+propertyTile+`</tileset>`+
			`<layer name="a"><data encoding="base64" compression="zlib">`+packed("zlib", ids)+`</data></layer>`)
	}},
	{"chunks.tmx", func(side int, ids []uint32) string {
		var chunks strings.Builder
		for i := range (side / 16) * (side / 16) {
			fmt.Fprintf(&chunks, `<chunk x="%d" y="%d" width="16" height="16">%s</chunk>`, i%(side/16)*16, i/(side/16)*16, joinIDs(ids[256*i:][:256], 16, ",\n"))
		}
		return largeTMX(side, `<layer name="solid"><data encoding="csv">`+chunks.String()+`</data></layer>`)
	}},
	{"tiled.json", func(side int, ids []uint32) string {
		return fmt.Sprintf(`{"width":%d,"height":%[1]d,"tilewidth":8,"layers":[{"type":"tilelayer","name":"solid","data":[%s]}]}`, side, joinIDs(ids, side, ",\n"))
	}},
	{"level.ldtk", func(side int, ids []uint32) string {
		return ldtk(ldtkLevel("A", fmt.Sprintf(`{"__identifier":"Solid","__type":"IntGrid","__cWid":%d,"__cHei":%[1]d,"intGridCsv":[%s]}`, side, joinIDs(ids, side, ",\n"))))
	}},
	{"sheet.csv", func(side int, ids []uint32) string { return joinIDs(ids, side, "\n") }},
}

func largeTMX(side int, inside string) string {
	return fmt.Sprintf(`<map width="%d" height="%[1]d" tilewidth="8" tileheight="8">%s</map>`, side, inside)
}

func joinIDs(ids []uint32, side int, betweenRows string) string {
	var text []byte
	for i, id := range ids {
		if i%side > 0 {
			text = append(text, ',')
		} else if i > 0 {
			text = append(text, betweenRows...)
		}
		text = strconv.AppendUint(text, uint64(id), 10)
	}
	return string(text)
}

// BenchmarkImport reads maps that are a fifth blocked, of 1024 by 1024 cells and of ten times as many.
func BenchmarkImport(b *testing.B) {
	dir := cmp.Or(*keepImports, b.TempDir())
	for _, side := range []int{1024, 3248} {
		random, ids := rand.New(rand.NewPCG(1, 0)), make([]uint32, side*side)
		for i := range ids {
			ids[i] = 2 * (random.Uint32N(5) / 4)
		}
		for _, format := range largeFormats {
			name := fmt.Sprint(side, "-", format.name)
			b.Run(name, func(b *testing.B) {
				path := filepath.Join(dir, name)
				if err := os.WriteFile(path, []byte(format.write(side, ids)), 0o600); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if _, err := (Importer{}).Import(path); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
