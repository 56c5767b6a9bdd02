package rules

import "slices"

// Run is the terms of a run in the Depths. run.toml explains each value.
type Run struct {
	Items          []string `toml:"items"`
	XPPercent      int      `toml:"xp_percent"`
	PotionPercent  int      `toml:"potion_percent"`
	HealingPercent int      `toml:"healing_percent"`
	DangerGrowth   int      `toml:"danger_growth"`
	ShieldPercent  int      `toml:"shield_percent"`
	StairPercent   int      `toml:"stair_percent"`
	RaisedPercent  int      `toml:"raised_percent"`
	Downed         Millis   `toml:"downed_ms"`
	Muster         Millis   `toml:"muster_ms"`
	Stuck          Millis   `toml:"stuck_ms"`
	Gold           int      `toml:"gold"`
	GoldGrowth     int      `toml:"gold_growth"`
	GearPercent    int      `toml:"gear_percent"`
	Titles         []Title  `toml:"titles"`
}

// Title follows the name of one who has been to a depth.
type Title struct {
	Depth int    `toml:"depth"`
	Name  string `toml:"name"`
}

// Title returns the one for a depth, or "".
func (r *Run) Title(depth int) string {
	for _, t := range slices.Backward(r.Titles) {
		if depth >= t.Depth {
			return t.Name
		}
	}
	return ""
}

// Pay returns the gold that is kept for some floors.
func (r *Run) Pay(cleared int) int {
	return int(min(int64(cleared)*int64(r.Gold+Grow(r.Gold, r.GoldGrowth, cleared))/2, maxAmount))
}

func (r *Rules) checkRun(l *loader) {
	run := &r.Run
	clampList(l, &run.Items, maxList)
	for i := range run.Items {
		r.checkItemID(l, &run.Items[i])
	}
	for _, percent := range []*int{&run.PotionPercent, &run.HealingPercent, &run.ShieldPercent, &run.StairPercent, &run.RaisedPercent, &run.GearPercent} {
		between(l, percent, 0, 100)
	}
	between(l, &run.XPPercent, 0, mostStat)
	between(l, &run.DangerGrowth, 0, mostStat)
	between(l, &run.GoldGrowth, 0, mostStat)
	between(l, &run.Gold, 0, maxStat)
	clampTimes(l, &run.Downed, &run.Muster, &run.Stuck)
	above := 0
	for i := range run.Titles {
		t := &run.Titles[i]
		require(l, &t.Depth, t.Depth > above, "1 or more, and greater in each title that follows")
		l.clampName(&t.Name)
		above = t.Depth
	}
}

// BuildingTitle takes the place of any other while a player is in the editor.
const BuildingTitle = "(building)"
