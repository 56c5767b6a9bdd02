package solve

// budget bounds the work of one check, in steps of some nanoseconds each.
type budget struct{ left int }

const (
	maxWork = 600_000_000
	// What a look at a term, at a thing, and at a cell in a race cost.
	termCost, siteCost, raceCost = 8, 80, 300
)

func (b *budget) spend(steps int) bool {
	b.left -= steps
	return !b.spent()
}

func (b *budget) spent() bool { return b.left < 0 }
