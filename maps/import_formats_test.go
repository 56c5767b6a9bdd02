package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/maps/internal/importers"
)

// tmx and tmj return a map of 3 by 2 cells, each of 10 pixels.
func tmx(inside ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">` + strings.Join(inside, "\n") + "</map>"
}

func tmj(tilesets, layers string) string {
	return `{"height":2,"layers":[` + layers + `],"tileheight":10,"tilesets":[` + tilesets + `],"tilewidth":10,"width":3}`
}

func oriented(as, file string) string { return strings.Replace(file, "orthogonal", as, 1) }

func tileLayer(name, cells string) string {
	return `<layer name="` + name + `" width="3" height="2"><data encoding="csv">` + cells + `</data></layer>`
}

func solidObjects(objects string) string {
	return `<objectgroup name="solid">` + objects + `</objectgroup>`
}

func intGrid(name, cells string) string {
	return `{"__identifier":"` + name + `","__type":"IntGrid","__cWid":3,"__cHei":2,"__gridSize":8,"intGridCsv":[` + cells + `]}`
}

func ldtkLevel(name string, layers ...string) string {
	return `{"identifier":"` + name + `","layerInstances":[` + strings.Join(layers, ",") + `]}`
}

func ldtk(levels ...string) string {
	return `{"jsonVersion":"1.5.3","levels":[` + strings.Join(levels, ",") + `]}`
}

const (
	// In this tileset, the first tile has a shape and the second a property.
	shapeTile    = `<tile id="0"><objectgroup><object width="1" height="1"/></objectgroup></tile>`
	propertyTile = `<tile id="1"><properties><property name="is_Solid" type="bool" value="true"/></properties></tile>`
	falseTile    = `<tile id="2"><properties><property name="solid" type="bool" value="false"/></properties><objectgroup/></tile>`
)

// besideTheMap holds the files that those of the tests may name.
var besideTheMap = map[string]string{
	"sets/a.tsx":   `<tileset objectalignment="topleft">` + propertyTile + `</tileset>`,
	"b.tsj":        `{"tilecount":9,"tiles":[{"id":0,"objectgroup":{"objects":[{}]}}]}`,
	"cut.tsx":      "<tileset>\n<tile",
	"sets/box.tx":  `<template><object width="20" height="10"/></template>`,
	"sets/tree.tj": `{"object":{"gid":1,"width":10,"height":10},"tileset":{"firstgid":1,"source":"a.tsx"}}`,
	"sets/L.ldtkl": ldtkLevel("L", intGrid("Walls", "1,0,0,0,0,0")),
}

var (
	ground    = tileLayer("ground", "1,2,3,0,0,0")
	twoLevels = ldtk(ldtkLevel("A", intGrid("Walls", "1,0,0,0,0,0")), ldtkLevel("B", intGrid("Walls", "0,1,0,0,0,0")))
)

// formatCase is a file, and its rows with slashes between or else a part of the error. says is a part of the rule or the notes.
type formatCase struct {
	name, ending, text string
	with               Importer
	want, says         string
}

var formatCases = []formatCase{
	{name: "a blocking word comes first", want: "..#/...", says: `"Trees (BLOCKING)", for a blocking word`,
		text: tmx(`<tileset firstgid="1">`+propertyTile+`</tileset>`, ground, tileLayer("Trees (BLOCKING)", "0,0,1,0,0,0"), tileLayer("nonblocking", "0,0,0,1,0,0"))},
	{name: "then a property", want: ".#./...", says: "true property",
		text: tmx(`<tileset firstgid="1">`+shapeTile+propertyTile+falseTile+`</tileset>`, ground, tileLayer("solid", "0,0,0,0,0,0"))},
	{name: "then a shape", want: "#../...", says: "collision shape",
		text: tmx(`<tileset firstgid="1">`+shapeTile+falseTile+`</tileset>`, ground, tileLayer("walls", "0,0,0,0,0,3"))},
	{name: "then walls", text: tmx(ground, tileLayer("wall2", "0,0,0,0,0,3"), tileLayer("wallpaper", "0,0,0,1,0,0")), want: ".../..#", says: "the word wall"},
	{name: "then nothing", text: tmx(ground, tileLayer("sky", "0,0,0,0,0,3")), want: `give --layer with any of: "ground", "sky"`},
	{name: "named layers", with: Importer{Layers: []string{"A", "g/b"}}, want: "#.#/...",
		text: tmx(tileLayer("a", "1,0,0,0,0,0"), tileLayer("b", "0,1,0,0,0,0"), `<group name="g">`+tileLayer("b", "0,0,1,0,0,0")+`</group>`)},
	{name: "a layer that is not there", text: tmx(ground), with: Importer{Layers: []string{"grond"}}, want: `no layer "grond"`},
	{name: "a hidden group", text: tmx(`<group name="Collision" visible="0"><group name="x">` + ground + `</group></group>`), want: "###/..."},
	{name: "flipped tiles", want: ".##/...",
		text: tmx(`<tileset firstgid="1">`+propertyTile+`</tileset>`, tileLayer("a", "2147483648,4026531842,-2147483646,0,0,0"))},
	{name: "an element for each tile", want: ".#./...",
		text: tmx(`<layer name="solid"><data><tile/><tile gid="4"/><tile/><tile gid="0"/><tile/><tile/></data></layer>`)},
	{name: "the box round all chunks", want: "#../.../...", says: "-2,-1 is 0,0", text: strings.Replace(tmx(
		`<layer name="solid"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk></data></layer>`,
		`<layer name="solid too"><data encoding="csv"/></layer>`,
		`<layer name="sky"><data><chunk x="0" y="1" width="1" height="1"><tile gid="1"/></chunk></data></layer>`), "<map ", `<map infinite="1" `, 1)},
	{name: "chunks far apart", want: "at most 4096", text: tmj("",
		`{"type":"tilelayer","name":"solid","chunks":[{"x":0,"y":0,"width":1,"height":1},{"x":9999,"y":0,"width":1,"height":1}]}`)},

	{name: "a tileset's file", text: tmx(`<tileset firstgid="1" source="sets\a.tsx"/>`, `<tileset firstgid="9" source="unused.tsx"/>`, ground), want: ".#./..."},
	{name: "one from another machine", text: tmx(`<tileset firstgid="2" source="C:/art/b.tsj"/>`, ground), want: ".#./...", says: "beside the map"},
	{name: "one that is missing", text: tmx(`<tileset firstgid="1" source="gone.tsx"/>`, tileLayer("walls", "1,0,0,0,0,0")), want: `"gone.tsx" may say`},
	{name: "one that is not needed", text: tmx(`<tileset firstgid="1" source="gone.tsx"/>`, tileLayer("solid", "1,0,0,0,0,0")), want: "#../..."},
	{name: "one that is a folder", text: tmx(`<tileset firstgid="1" source="sets"/>`, ground), want: "no such file"},
	{name: "one that is cut short", text: tmx(`<tileset firstgid="1" source="cut.tsx"/>`, ground), want: `"cut.tsx" may say which tiles block, but cannot be read: 2:6`},
	{name: "JSON before Tiled 1.2", want: "..#/...", text: tmj(
		`{"firstgid":1,"tiles":{"0":{"terrain":[0]}},"tileproperties":{"2":{"collides":"true"}},"properties":{"a":1}}`,
		`{"type":"tilelayer","name":"a","data":[1,2,3,0,0,0]}`)},

	{name: "centres on an edge", text: tmx(solidObjects(`<object x="5" y="5" width="10" height="9.9"/>`)), want: "##./..."},
	{name: "a polygon", text: tmx(solidObjects(`<object x="5" y="5"><polygon points="0,0 20,0 10,10"/></object>`)), want: "###/.#."},
	{name: "a hollow polygon", want: "#.#/###", text: tmj("", `{"type":"objectgroup","name":"solid","objects":[{"polygon":[{"x":0,"y":0},`+
		`{"x":10,"y":0},{"x":10,"y":10},{"x":20,"y":10},{"x":20,"y":0},{"x":30,"y":0},{"x":30,"y":20},{"x":0,"y":20}]}]}`)},
	{name: "a turned rectangle", text: tmx(solidObjects(`<object x="10" width="20" height="10" rotation="90"/>`)), want: "#../#.."},
	{name: "offsets add up", want: ".../..#",
		text: tmx(`<group offsetx="10" offsety="10"><objectgroup name="solid" offsetx="10"><object width="10" height="10"/></objectgroup></group>`)},
	{name: "a tile stands on its position", text: tmx(solidObjects(`<object gid="2147483649" y="10" width="10" height="10"/>`)), want: "#../..."},
	{name: "other shapes", want: ".../..#", says: "3 blocked nothing", text: tmx(solidObjects(`<object x="20" y="10" width="10" height="10"/>` +
		`<object width="30" height="20"><ellipse/></object><object x="5" y="5"/><object><polyline points="0,5 30,5"/></object>`))},
	{name: "templates", want: "##./..#", says: `"gone.tx" may be missing`,
		text: tmx(solidObjects(`<object template="sets/box.tx"/><object template="sets/tree.tj" x="20" y="10"/><object template="gone.tx"/>`))},
	{name: "an object that is nowhere", text: tmx(solidObjects(`<object id="7" x="NaN" width="1" height="1"/>`)), want: "object 7"},
	{name: "isometric", want: ".##/...", says: "isometric",
		text: strings.Replace(oriented("isometric", tmx(solidObjects(`<object x="10" width="20" height="10"/>`))), `tilewidth="10"`, `tilewidth="20"`, 1)},
	{name: "hexagonal", text: oriented("hexagonal", tmx(tileLayer("solid", "1,0,0,0,0,0"))), want: "#../...", says: "four of its six"},
	{name: "staggered objects", text: oriented("staggered", tmx(solidObjects(`<object width="9" height="9"/>`))), want: "as the map is staggered"},
	{name: "too few tiles", text: tmx(tileLayer("solid", "1,0")), want: "has 2 cells, but its size says 6"},
	{name: "an unknown compression", text: tmx(`<layer name="solid"><data encoding="base64" compression="lz4"/></layer>`), want: `compression "lz4"`},

	{name: "LDtk", text: ldtk(ldtkLevel("A", intGrid("Walls", "0,0,0,1,0,0"), intGrid("Collisions", "1,2,0,0,0,0"))), want: "##./...", says: `LDtk level "A"`},
	{name: "several levels", text: twoLevels, want: `--level with one of: "A", "B"`},
	{name: "a chosen level", text: twoLevels, with: Importer{Level: "b"}, want: ".#./..."},
	{name: "several worlds", with: Importer{Level: "W/A"}, want: "#../...",
		text: `{"defs":{},"levels":[],"worlds":[{"identifier":"V","levels":[{"identifier":"A"}]},{"identifier":"W","levels":[` +
			ldtkLevel("A", intGrid("Walls", "1,0,0,0,0,0")) + `]}]}`},
	{name: "a level kept apart", text: ldtk(`{"identifier":"L","layerInstances":null,"externalRelPath":"sets/L.ldtkl"}`), want: "#../..."},
	{name: "a level's own file", text: besideTheMap["sets/L.ldtkl"], want: "#../..."},
	{name: "no layer is named", text: ldtk(ldtkLevel("A", intGrid("IntGrid", "1,0,0,0,0,0"))), want: `any of: "IntGrid"`},
	{name: "coarse, old and fine layers", want: "##./###", text: ldtk(ldtkLevel("A", intGrid("Solid", "0,0,0,0,0,1"),
		`{"__identifier":"Obstacles","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":16,"intGrid":[{"coordId":0,"v":0}]}`))},

	{name: "other XML", text: `<svg width="3"></svg>`, want: "this XML is neither"},
	{name: "other JSON", text: "[[0,1],\n[1,0]]", want: "this JSON is neither"},
	{name: "JSON called CSV", ending: ".csv", text: `{"a":1}`, want: "this JSON is neither"},
	{name: "a drawing called JSON", ending: ".json", text: "#..#", want: "1:1: error: this JSON cannot be read"},
	{name: "a tileset", text: besideTheMap["b.tsj"], want: "is a Tiled tileset"},
	{name: "XML cut short", text: strings.TrimSuffix(tmx(ground), "</map>"), want: "this XML cannot be read"},
	{name: "JSON cut short", text: tmj("", "")[:22], want: "this JSON cannot be read"},
	{name: "Lua", text: "return {\n  version = \"1.5\"\n}", want: "Lua"},
	{name: "a drawing in brackets", text: "[][]\n<..>", with: Importer{Walls: "[]"}, want: "####/...."},
	{name: "a drawing that starts with stairs", text: "<S..>\n#####", want: "...../#####"},
	{name: "a flag of another format", text: tmx(ground), with: Importer{Walls: "X"}, want: "--walls means nothing in the format tiled"},

	{name: "glyphs", ending: ".CSV", text: "#,\"#\", #\n,@,~\n\nT\n", want: "###/..~/T.."},
	{name: "semicolons", ending: ".csv", text: "#;,;#\n;;X\n", with: Importer{Walls: "X"}, want: "#.#/..#"},
	{name: "tabs", ending: ".tsv", text: "\t#\t\n\t\t\n", want: ".#./..."},
	{name: "a named separator", text: "sep=;\n1;0;0\n", with: Importer{Format: "csv"}, want: "#.."},
	{name: "numbers with -1", ending: ".csv", text: "-1,0,17\n-1,-1,-2147483646\n", want: ".##/..#", says: "all numbers but -1"},
	{name: "numbers without", ending: ".csv", text: "0,0,17,\n1,0,0\n", want: "..#/#..", says: "all numbers but 0"},
	{name: "numbers and gaps", ending: ".csv", text: "1,,\n1,1,\n", want: "#../##."},
	{name: "decimal commas", ending: ".csv", text: "1,0;0,0;0,0\n0,0;0,0;2,0\n", want: "#../..#"},
	{name: "a heading", ending: ".csv", text: "A,B\n0,1\n", want: `1:1: error: field 1, "A", is not a number`},
	{name: "a slip among numbers", ending: ".csv", text: "-1,-1\n-1,x\n", want: `2:4: error: field 2, "x", is not a number`},
	{name: "wide digits", ending: ".csv", text: "１,０,０\n", want: "#.."},
	{name: "a word", ending: ".csv", text: "#,#\n#,wall\n", want: `2:3: error: field 2, "wall", is not one character`},
	{name: "a row cut short", ending: ".csv", text: "1,0,0\n1,0", want: "2:1: error: this row has 2 numbers"},
	{name: "commas in a text file", text: "1,0,0\n1,0,0", want: "...../.....", says: "--format csv"},

	{name: "Unity with exclusive maxima", text: "-1\n2\n0\n2\n100\n001\n", want: "#../..#", says: "exclusive"},
	{name: "Unity with a second layer", text: "-1\n1\n0\n1\n100\n001\n222\n111\n", want: "#../..#", says: "ends on line 6"},
	{name: "Unity with both", text: "-1\n2\n0\n2\n100\n001\n\nPortals\n3 4\n", want: "#../..#"},
}

func TestImportFormats(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(name string, text []byte) string {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for name, text := range besideTheMap {
		write(name, []byte(text))
	}
	for _, c := range formatCases {
		for _, saved := range []maptext.Encoding{{}, {BOM: true}, {Charset: maptext.UTF16LE, BOM: true}} {
			got, err := c.with.Import(write("a"+c.ending, saved.Encode([]maptext.Line{{Text: c.text}})))
			rows := strings.NewReplacer("@", ".", "\n", "/").Replace(strings.TrimSpace(string(got.Text)))
			said := fmt.Sprint(got.Format, got.Rule, got.Notes)
			if err == nil && (rows != c.want || !strings.Contains(said, c.says)) || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s, in %v: got %q, %s, %v; want %q, %s", c.name, saved, rows, said, err, c.want, c.says)
				break
			}
		}
	}
}

func TestImportOpensNoFile(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{"a.tsx": besideTheMap["sets/a.tsx"]})
	_, err := Import(filepath.Join(dir, "a.tmx"), strings.NewReader(tmx(`<tileset firstgid="1" source="a.tsx"/>`, ground)), "")
	if err == nil || !strings.Contains(err.Error(), "only an import from a path") {
		t.Errorf("got %v", err)
	}
}

// packed returns ids as Tiled writes them in base64.
func packed(compression string, ids []uint32) string {
	var data bytes.Buffer
	text := base64.NewEncoder(base64.StdEncoding, &data)
	w := text
	switch compression {
	case "gzip":
		w = gzip.NewWriter(text)
	case "zlib":
		w = zlib.NewWriter(text)
	case "zstd":
		w, _ = zstd.NewWriter(text)
	}
	_ = errors.Join(binary.Write(w, binary.LittleEndian, ids), w.Close(), text.Close()) // memory takes all
	return data.String()
}

var compressions = []string{"", "gzip", "zlib", "zstd"}

func packedMaps(compression string, ids []uint32) []string {
	data := packed(compression, ids)
	return []string{
		tmx(`<layer name="solid"><data encoding="base64" compression="` + compression + "\">\r\n   " + data + "\n  </data></layer>"),
		tmj("", `{"type":"tilelayer","name":"solid","encoding":"base64","compression":"`+compression+`","data":"`+strings.ReplaceAll(data, "/", `\/`)+`"}`),
	}
}

func TestImportReadsEveryCompression(t *testing.T) {
	t.Parallel()
	for _, compression := range compressions {
		for _, text := range packedMaps(compression, []uint32{0xffffffff, 0, 0xf0000000, 0, 0, 7}) {
			if got, err := Import("a", strings.NewReader(text), ""); err != nil || string(got.Text) != "#..\n.@#\n" {
				t.Errorf("got %q, %v from\n%s", got.Text, err, text)
			}
		}
	}
}

// It counts the whole process's allocations, so it is not parallel.
func TestImportBoundsWhatASmallFileClaims(t *testing.T) {
	bombs := map[string]string{
		strings.Replace(tmx(tileLayer("solid", "1")), `width="3"`, `width="99999"`, 1): "at most 4096",
		tmj("", strings.Repeat("0,", 1<<20)+"0,0"):                                     "other entries",
		tmx(strings.Repeat("<a/>", 1<<20)):                                             "other entries",
		tmx(strings.Repeat("<group>", 2000) + strings.Repeat("</group>", 2000)):        "too deep",
	}
	bombs[largeTMX(2048, solidObjects(strings.Repeat(`<object width="1e6" height="1e6"/>`, 200)))] = "cells between them"
	for _, compression := range compressions[1:] {
		bombs[packedMaps(compression, make([]uint32, 8<<20))[0]] = "more cells than the 6"
	}
	for text, want := range bombs {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Import("a", strings.NewReader(text), "")
		runtime.ReadMemStats(&after)
		most := 24 + 4*uint64(len(text))>>20 // the race detector pads each of many small things
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), want) || used > most {
			t.Errorf("%.200s: got %v in %d MiB, want %q", text, err, used, want)
		}
	}
}

// The polygons' corners are on a grid of half cells, so that many centres lie on an edge and the plain test is exact.
func TestImportedPolygonsAgreeWithAPlainTest(t *testing.T) {
	t.Parallel()
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		corners, points := make([][2]int, 3+random.IntN(5)), ""
		for i := range corners {
			corners[i] = [2]int{5*random.IntN(9) - 5, 5*random.IntN(7) - 5}
			points += fmt.Sprintf("%d,%d ", corners[i][0], corners[i][1])
		}
		text := tmx(solidObjects(`<object><polygon points="` + points + `"/></object>`))
		got, err := importFrom("a", strings.NewReader(text), importers.Options{Layers: []string{"solid"}})
		if err != nil {
			t.Fatal(err)
		}
		for cell := range 6 {
			x, y, in, on := cell%3*10+5, cell/3*10+5, false, false
			for i, a := range corners {
				b := corners[(i+1)%len(corners)]
				side := (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0])
				on = on || side == 0 && (x-a[0])*(x-b[0]) <= 0 && (y-a[1])*(y-b[1]) <= 0
				in = in != ((a[1] > y) != (b[1] > y) && (side > 0) == (b[1] > a[1]))
			}
			if (got.Text[cell/3*4+cell%3] == '#') != (in || on) {
				t.Fatalf("%s: the cell %d is wrong in\n%s", points, cell, got.Text)
			}
		}
	}
}

// importAs reads text as the format of that number, or as it seems to be. It reads no other file.
func importAs(r io.Reader, format byte) (Imported, error) {
	names := append(ImportFormats(), "")
	return importFrom("a", r, importers.Options{Format: names[int(format)%len(names)], Alone: true})
}

func FuzzImportFormats(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c.text, byte(len(ImportFormats())))
		if c.ending != "" {
			f.Add(c.text, byte(slices.Index(ImportFormats(), "csv")))
		}
	}
	for _, compression := range compressions {
		for _, text := range packedMaps(compression, []uint32{1, 0, 0, 0, 0, 7}) {
			f.Add(text, byte(0))
		}
	}
	f.Fuzz(func(t *testing.T, text string, format byte) {
		got, err := importAs(strings.NewReader(text), format)
		if strings.ContainsAny(fmt.Sprint(err, got.Format, got.Rule, got.Notes), "\x1b\r\a") {
			t.Errorf("a control character would reach the terminal: %q, %q", err, got.Notes)
		}
		if err != nil || got.Rooms != nil {
			return
		}
		if r := (Checker{}).CheckText("a.map", got.Text, nil); largestRegion(r.Map.Grid).size > 1 && r.Err() != nil {
			t.Errorf("the import fails the check: %v", r.Err())
		}
	})
}
