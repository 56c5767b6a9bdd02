// Command picture renders a terminal's screen, as text with ANSI styles, to a PNG.
//
//	tmux capture-pane -e -p -N | go run ./scripts/picture -o out.png
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"
	"strings"
)

// maxInput is ten times a very large screen with a colour in every cell.
const maxInput = 8 << 20

func main() {
	var (
		out   = flag.String("o", "", "the PNG `file` to write")
		light = flag.Bool("light", false, "imitate a terminal with a light background")
		size  = flag.Int("size", 20, "the font's size in `pixels`, from 6 to 64")
		fonts = flag.String("font", defaultFonts, "TTF `files` separated by commas: a monospaced font, then any for characters that it lacks.\nThe bold of NAME.ttf is NAME-Bold.ttf")
	)
	flag.Parse()
	if *out == "" || flag.NArg() > 0 || *size < 6 || *size > 64 {
		fmt.Fprintln(os.Stderr, "usage: tmux capture-pane -e -p -N | picture -o out.png")
		flag.PrintDefaults()
		os.Exit(2)
	}
	colors := darkTheme
	if *light {
		colors = lightTheme
	}
	if err := run(*out, strings.Split(*fonts, ","), *size, colors); err != nil {
		fmt.Fprintln(os.Stderr, "picture:", err)
		os.Exit(1)
	}
}

func run(out string, fonts []string, size int, colors theme) error {
	face, err := loadTypeface(fonts, size)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, maxInput+1))
	if err != nil {
		return err
	}
	if len(text) > maxInput {
		return errors.New("the input is too long to be one screen")
	}
	picture, err := render(string(text), face, colors)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(out, encoded.Bytes(), 0o644)
}
