package screen

// A cursor tracks where the terminal's cursor is, and moves it in few bytes.
type cursor struct{ x, y int }

// lost is a cursor coordinate that is not known.
const lost = -1

// moveTo appends the shortest move to x, y that any terminal understands.
func (c *cursor) moveTo(out []byte, x, y int) []byte {
	from := *c
	*c = cursor{x, y}
	if from == *c {
		return out
	}
	start := len(out)
	out = appendPosition(out, x, y)
	if from.y == lost {
		return out
	}
	// Write the other way behind the first, and keep the shorter.
	middle := len(out)
	out = appendSteps(out, from, *c)
	if steps := out[middle:]; len(steps) < middle-start {
		return append(out[:start], steps...)
	}
	return out[:middle]
}

// appendPosition appends a move that works from anywhere.
func appendPosition(out []byte, x, y int) []byte {
	if x == 0 {
		return appendControl(out, y+1, 'H')
	}
	out = appendInt(append(out, csi...), y+1)
	out = appendInt(append(out, ';'), x+1)
	return append(out, 'H')
}

// appendSteps appends a move from a known row: first down or up, then across.
func appendSteps(out []byte, from, to cursor) []byte {
	switch down := to.y - from.y; {
	case down == 1 && to.x == 0:
		return append(out, "\r\n"...)
	case down == 1:
		out = append(out, "\x1bD"...) // a line feed that no tty adds a return to
	case down > 1:
		out = appendControl(out, down, 'B')
	case down < 0:
		out = appendControl(out, -down, 'A')
	}

	const backspaces = "\b\b\b" // any more are no shorter than a control sequence
	switch right := to.x - from.x; {
	case right == 0:
		return out
	case to.x == 0:
		return append(out, '\r')
	case from.x == lost:
		return appendControl(append(out, '\r'), to.x, 'C')
	case right > 0:
		return appendControl(out, right, 'C')
	case -right <= len(backspaces):
		return append(out, backspaces[:-right]...)
	default:
		return appendControl(out, -right, 'D')
	}
}

// appendControl appends a control sequence whose one parameter defaults to 1.
func appendControl(out []byte, n int, final byte) []byte {
	out = append(out, csi...)
	if n != 1 {
		out = appendInt(out, n)
	}
	return append(out, final)
}
