// Package generate draws the floors of the Depths, as ordinary map text.
package generate

// The roles of vaults, beside those that are a kind of floor.
const (
	Side = "side"
	Way  = "way"
	Key  = "key"
	Boss = "boss"
)

// Roles lists where a vault can go. The first is the default.
var Roles = []string{Side, Way, Key, "shop", "rest", "treasure", "elite", Boss}

// Placing is what a vault's front matter says of where it goes. What it leaves out is zero.
type Placing struct {
	Role                string
	Shallowest, Deepest int
	Boss                string
}
