//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/cango/cango/internal/screen"
)

// market has one of each thing to tell apart. Its monster is walled in.
const market = `+++
title = "Market\u001b]0;title\u0007"
[legend]
"M" = { npc = "Smith\u001b[?1000h", says = ["Fine\u001b]52;c;aGk=\u0007 wares\u009b?1000h."], sells = ["potion"] }
"1" = { portal = "yard", at = "1" }
+++
############
#M@..~T/1#s#
#..!$....###
############`

func TestEachClientGetsTheColoursThatItHas(t *testing.T) {
	var (
		basic   = regexp.MustCompile(`\x1b\[([\d;]*;)?[349][0-7][;m]`)
		indexed = regexp.MustCompile(`\x1b\[([\d;]*;)?[34]8[;:]5`)
		direct  = regexp.MustCompile(`\x1b\[([\d;]*;)?[34]8[;:]2[;:]\d*[;:]\d+[;:]\d+`)
	)
	eachClient(t, func(t *testing.T, open realClient) {
		s := spawn(t, t.TempDir(), "--maps", draw(t, map[string]string{"yard": yard})) // in an empty environment
		for name, c := range map[string]struct {
			env   string
			depth screen.Depth
		}{
			"ghost": {"TERM=xterm-ghostty", screen.Full}, "tmux": {"TERM=tmux-256color", screen.Full},
			"linux": {"TERM=linux", screen.Basic}, "dec": {"TERM=vt100", screen.Mono}, "plain": {"NO_COLOR=1", screen.Mono},
		} {
			raw, got := open(s.server, name, usual(c.env)).play().Raw(), screen.Mono
			if indexed.Match(raw) {
				got = screen.Full
			} else if basic.Match(raw) {
				got = screen.Basic
			}
			if got != c.depth || direct.Match(raw) {
				t.Errorf("%s got depth %d, want %d; 24-bit codes: %q", c.env, got, c.depth, direct.Find(raw))
			}
		}
	})
}

func TestEveryScreenIsPlainAndDistinctInASCIIWithoutColour(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s, plain := serve(t, market), usual("NO_COLOR=1")
		plain.ascii = true
		ann := open(s, "ann", plain)
		ann.WaitFor("> New character")
		ann.WaitFor("[knight]")
		ann.play()
		s.robot("bob")
		ann.Wait("all three", func(screen string) bool {
			return regexp.MustCompile(`(?s)Kv.*Skeleton|Skeleton.*Kv`).MatchString(screen)
		})
		if x, y, _ := ann.Find("@v"); ann.Cell(x, y).Style.Attr&screen.Reverse == 0 || strings.Count(ann.Text(), "@") != 1 {
			t.Errorf("MyPlayer does not stand out:\n%s", ann.Text())
		}
		for _, step := range [][2]string{
			{"a", "A number buys"}, {"i", "Inventory"}, {"qm", "O exit"}, {"q?", "your goal"},
			{"q" + enter + "hi", "Say: hi"}, {enter + "eq", "Leave? Press y"},
		} {
			ann.Type(step[0])
			ann.WaitFor(step[1])
		}
		ann.resize(20, 5)
		ann.WaitFor("too small")
		raw := string(ann.Raw())
		if i := strings.IndexFunc(raw, func(r rune) bool { return r > unicode.MaxASCII }); i >= 0 {
			t.Errorf("the terminal was sent %.20q", raw[i:])
		}
	})
}

func TestNamesAndChatInAnyScriptKeepTheBordersStraight(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s := serve(t, yard)
		ann := open(s, "용사", usual()).play()
		s.robot("ที่นี่").do("say 안녕 🙂 👨‍👩‍👧 🇰🇷 ❤️ สวัสดี.")
		ann.WaitFor("ที่นี่: 안녕 🙂 👨 KR ❤  สวัสดี.")
		ann.Wait("straight borders", func(string) bool {
			for y := 1; y < rows-1; y++ {
				if !strings.ContainsRune("╭│╰", ann.Cell(columns-24, y).Rune) || !strings.ContainsRune("╮│╯", ann.Cell(columns-1, y).Rune) {
					return false
				}
			}
			return true
		})
		s.robot("हिंदी").do("say नमस्ते")
		ann.WaitFor("हिंदी: नमस्ते")
	})
}

func TestAWindowOfNoSizeIs80x24(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		none := usual()
		none.w, none.h = 0, 0
		ann := open(serve(t, yard), "ann", none).play()
		ann.Wait("the panel's corner", func(string) bool { return ann.Cell(columns-1, rows-2).Rune == '╯' })
	})
}

// Unclamped, a frame of this size would take more memory than a machine has.
func TestAnAbsurdWindowIsClamped(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s, huge := serve(t, yard), usual()
		huge.w, huge.h = 65535, 65535
		for name, w := range map[string]window{"ann": huge, "bob": usual()} {
			p := open(s, name, w)
			p.Type(enter)
			p.Wait("a welcome", func(string) bool { return strings.Contains(string(p.Raw()), "Welcome,") })
			p.resize(huge.w, huge.h)
			p.Type(enter + "here" + enter)
			p.Wait("her words", func(string) bool { return strings.Contains(string(p.Raw()), name+":") })
			p.Type(ctrlC)
			check(t, p.exit())
		}
	})
}

func TestPlayGoesOnThroughSmallWindows(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		small := usual()
		small.w, small.h = 40, 12
		ann := open(serve(t, yard), "ann", small)
		ann.Type(enter + "d")
		ann.waitAt("@▸", 2, 2)
		ann.resize(20, 5)
		ann.WaitFor("Window too small.")
		ann.resize(120, 40)
		ann.WaitFor("Nearby")
		ann.Type("d")
		ann.waitAt("@▸", 3, 2)
	})
}

func TestNoEscapeSequenceReachesAScreenOrTheLog(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s := serve(t, market)
		ann := open(s, "ann", usual()).play()
		ann.Type("a")
		ann.WaitFor("Fine wares.")
		s.overSSH("e\x1b]0;name\ave").play()
		s.robot("bob").do("say \x1b]0;chat\a\u009b?1000hhello")
		ann.WaitFor("bob: hello")
		for _, sequence := range []string{"\x1b]0;", "\x1b]52", "?1000h", "\u009b"} {
			if strings.Contains(string(ann.Raw())+s.log.String(), sequence) {
				t.Errorf("%q got through", sequence)
			}
		}
	})
}
