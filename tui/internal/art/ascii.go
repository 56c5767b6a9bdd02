package art

import "github.com/cango/cango/internal/screen"

// standIns has a plain character for every other one that the art uses.
var standIns = func() map[rune]rune {
	all := map[rune]rune{}
	for plain, fancy := range map[rune]string{
		'#': "█▀▄■", '%': "▒", 'H': "╫", '~': "≈…", 'T': "♣♠", ':': "░∴", '|': "│", '-': "─━–", '+': "╭╮╰╯┼├┤┬┴†", '/': "◢╱↗↙", '\\': "◣╲↘↖",
		'^': "▴↑⇑", 'v': "▾↓⇓", '<': "◂←⇐«", '>': "▸→⇒»", 'o': "●•○", '.': "·", 'x': "×", '*': "✦★", 'X': "◆",
	} {
		for _, r := range fancy {
			all[r] = plain
		}
	}
	return all
}()

// ToASCII redraws the art on a screen in plain ASCII. Players' own words keep their letters.
func ToASCII(b *screen.Buffer) {
	w, h := b.Size()
	for y := range h {
		for x := range w {
			switch c := b.At(x, y); {
			case c.Rune == '…' && x+3 < w && b.At(x+1, y).Rune == ' ' && b.At(x+2, y).Rune == ' ' && b.At(x+3, y).Rune == ' ':
				b.Text(x, y, len("..."), "...", c.Style)
			case c.Rune > '~' && standIns[c.Rune] != 0:
				b.Set(x, y, standIns[c.Rune], c.Style)
			}
		}
	}
}
