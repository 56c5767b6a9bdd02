package wiring

// The kinds of stair. Outside a run any of them starts one; inside, it leads to the next floor, of that kind.
const (
	RunStair      = "run"
	DailyStair    = "daily"
	PlainStair    = "plain"
	ShopStair     = "shop"
	EliteStair    = "elite"
	RestStair     = "rest"
	TreasureStair = "treasure"
)

// FloorKinds lists the kinds of floor, and Stairs every kind of stair.
var (
	FloorKinds = []string{PlainStair, ShopStair, EliteStair, RestStair, TreasureStair}
	Stairs     = append([]string{RunStair, DailyStair}, FloorKinds...)
)

// StairTitle returns what a kind of stair tells players of where it leads.
func StairTitle(kind string) string { return stairTitles[kind] }

var stairTitles = map[string]string{
	RunStair:      "The Depths",
	DailyStair:    "Today's run",
	PlainStair:    "Down: no frills",
	ShopStair:     "Down: a shop",
	EliteStair:    "Down: elites",
	RestStair:     "Down: a rest",
	TreasureStair: "Down: treasure",
}
