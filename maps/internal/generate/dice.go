package generate

// dice is SplitMix64. It is written out here so that no release of Go can change a floor.
type dice struct{ state uint64 }

func newDice(seed uint64, salts ...int) *dice {
	d := &dice{seed}
	for _, salt := range salts {
		d.state = d.next() ^ uint64(salt)
	}
	return d
}

func (d *dice) next() uint64 {
	d.state += 0x9e3779b97f4a7c15
	z := (d.state ^ d.state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (d *dice) below(n int) int { return int(d.next() % uint64(n)) }

// between includes both ends.
func (d *dice) between(low, high int) int { return low + d.below(high-low+1) }

func (d *dice) chance(percent int) bool { return d.below(100) < percent }

func pick[T any](d *dice, list []T) T { return list[d.below(len(list))] }

func shuffled[T any](d *dice, list []T) []T {
	mixed := make([]T, len(list))
	for i, each := range list {
		j := d.below(i + 1)
		mixed[i], mixed[j] = mixed[j], each
	}
	return mixed
}
