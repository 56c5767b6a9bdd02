package rules

// maxAmount of HP, damage or gold fits the wire's 32 bits, also when two are added.
const maxAmount = 1_000_000_000

// Scale returns a percent of an amount.
func Scale(amount, percent int) int { return int(min(int64(amount)*int64(percent)/100, maxAmount)) }

// Grow returns a level 1 value at the given level.
func Grow(base, growth, level int) int { return Scale(base, 100+growth*(level-1)) }

// Level returns the level of a character with that much experience.
func (r *Rules) Level(xp int) int {
	level := 1
	for level <= len(r.Player.Levels) && xp >= r.Player.Levels[level-1] {
		level++
	}
	return level
}

// LevelProgress returns the experience gained within the present level, and how
// much that level takes, which is 0 at the top level.
func (r *Rules) LevelProgress(xp int) (gained, needed int) {
	level, start := r.Level(xp), 0
	if level > 1 {
		start = r.Player.Levels[level-2]
	}
	if level > len(r.Player.Levels) {
		return xp - start, 0
	}
	return xp - start, r.Player.Levels[level-1] - start
}
