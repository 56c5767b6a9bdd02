package solve

import "github.com/cango/cango/internal/rules"

// Within is Solve with another bound on the work.
func Within(work int, rooms []*Room, first string, tuning *rules.Rules) *Solution {
	return solve(rooms, first, tuning, &budget{work})
}
