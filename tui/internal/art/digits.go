package art

import (
	"strconv"

	"github.com/cango/cango/internal/screen"
)

// The size of a large digit, with the border round it.
const DigitWidth, DigitHeight = 8, 5

// digits has three bits for each row, from the top.
var digits = [10]uint16{0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717}

// LargeNumber draws one that is not negative, from its top left.
func LargeNumber(b *screen.Buffer, x, y, n int, colour screen.Color) {
	style := screen.Style{Fg: colour, Bg: Slate}
	for i, digit := range strconv.Itoa(n) {
		left := x + i*DigitWidth
		b.Fill(screen.Rect{X: left, Y: y, W: DigitWidth, H: DigitHeight}, ' ', style)
		for dot := range 3 * DigitHeight {
			if digits[digit-'0']>>(3*DigitHeight-1-dot)&1 == 1 {
				b.Fill(screen.Rect{X: left + 1 + 2*(dot%3), Y: y + dot/3, W: 2, H: 1}, '█', style)
			}
		}
	}
}
