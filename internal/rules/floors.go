package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/suggest"
)

const (
	// DeepPrefix begins the id of a monster or an item that is meant only for the Depths.
	DeepPrefix = "deep_"
	// FloorKey is the item that opens the locked door of a floor.
	FloorKey = "deep_key"
	// BossEvery so many floors, one has a boss.
	BossEvery = 5
	// maxFloorMonsters is as many as a floor has room for.
	maxFloorMonsters = 60
	// maxThemeRunes leaves room in a map's title for the number of the floor.
	maxThemeRunes = 40
)

// Floors is what the floors of the Depths are made from. floors.toml explains each value.
type Floors struct {
	LevelPercent      int          `toml:"level_percent"`
	LevelGrowth       int          `toml:"level_growth"`
	Monsters          int          `toml:"monsters"`
	MoreMonsters      int          `toml:"more_monsters"`
	MostMonsters      int          `toml:"most_monsters"`
	ThemeFloors       int          `toml:"theme_floors"`
	TrapGrowth        int          `toml:"trap_growth"`
	RewardGrowth      int          `toml:"reward_growth"`
	EliteFloorPercent int          `toml:"elite_floor_percent"`
	Tiers             []FloorTier  `toml:"tier"`
	Themes            []FloorTheme `toml:"theme"`
}

// FloorTier is what floors hold from a depth on.
type FloorTier struct {
	Depth    int      `toml:"depth"`
	Elites   int      `toml:"elites"`
	Stock    []string `toml:"stock"`
	Treasure []string `toml:"treasure"`
}

// FloorTheme is the look and the monsters of a few floors in a row.
type FloorTheme struct {
	Title  string   `toml:"title"`
	Look   string   `toml:"look"`
	Liquid string   `toml:"liquid"`
	Litter string   `toml:"litter"`
	Caves  int      `toml:"caves"`
	Dark   int      `toml:"dark"`
	Weak   []string `toml:"weak"`
	Strong []string `toml:"strong"`
	Heavy  []string `toml:"heavy"`
	Boss   string   `toml:"boss"`
}

// Level returns that of the monsters at a depth.
func (f *Floors) Level(depth int) int {
	stairs := int64(depth - 1)
	percent := stairs*int64(f.LevelPercent) + stairs*(stairs-1)/2*int64(f.LevelGrowth)
	return int(min(1+percent/100, limits.MonsterLevel))
}

// Theme returns that of a depth.
func (f *Floors) Theme(depth int) *FloorTheme {
	return &f.Themes[(depth-1)/f.ThemeFloors%len(f.Themes)]
}

// Tier returns that of a depth, or the one that is so many further on.
func (f *Floors) Tier(depth, further int) *FloorTier {
	i := 0
	for i+1 < len(f.Tiers) && f.Tiers[i+1].Depth <= depth {
		i++
	}
	return &f.Tiers[min(i+further, len(f.Tiers)-1)]
}

func (r *Rules) checkFloors(l *loader) {
	f := &r.Floors
	for _, growth := range []*int{&f.LevelPercent, &f.LevelGrowth, &f.TrapGrowth, &f.RewardGrowth} {
		between(l, growth, 0, 1000)
	}
	for _, count := range []*int{&f.Monsters, &f.MoreMonsters, &f.MostMonsters} {
		between(l, count, 0, maxFloorMonsters)
	}
	between(l, &f.ThemeFloors, 1, maxStat)
	between(l, &f.EliteFloorPercent, 0, 100)
	require(l, &f.Tiers, len(f.Tiers) > 0, "a list of one [[floors.tier]] or more")
	for i := range f.Tiers {
		t := &f.Tiers[i]
		require(l, &t.Depth, i == 0 && t.Depth == 1 || i > 0 && t.Depth > f.Tiers[i-1].Depth, "1 in the first tier, and greater in each that follows")
		between(l, &t.Elites, 0, 100)
		checkIDs(l, &t.Stock, MaxOptions, r.checkItemID)
		checkIDs(l, &t.Treasure, maxList, r.checkItemID)
	}
	require(l, &f.Themes, len(f.Themes) > 0, "a list of one [[floors.theme]] or more")
	for i := range f.Themes {
		r.checkTheme(l, &f.Themes[i])
	}
}

func (r *Rules) checkTheme(l *loader, t *FloorTheme) {
	var walkable []string
	for _, terrain := range grid.Terrains() {
		if terrain.Walkable() {
			walkable = append(walkable, terrain.String())
		}
	}
	require(l, &t.Title, t.Title != "", `set, as in title = "The Drains"`)
	t.Title = l.cut(l.origins[&t.Title], t.Title, maxThemeRunes)
	require(l, &t.Look, slices.Contains(limits.Themes, t.Look), suggest.Either(limits.Themes))
	require(l, &t.Liquid, t.Liquid == "water" || t.Liquid == "lava", `"water" or "lava"`)
	require(l, &t.Litter, t.Litter == "" || slices.Contains(walkable, t.Litter), suggest.Either(walkable))
	between(l, &t.Caves, 0, 100)
	between(l, &t.Dark, 0, 100)
	for _, list := range []*[]string{&t.Weak, &t.Strong, &t.Heavy} {
		checkIDs(l, list, maxList, r.checkFloorMonster)
	}
	r.checkFloorMonster(l, &t.Boss)
}

func checkIDs(l *loader, list *[]string, most int, check func(*loader, *string)) {
	require(l, list, len(*list) > 0 && len(*list) <= most, fmt.Sprintf("a list of 1 to %d ids", most))
	for i := range *list {
		check(l, &(*list)[i])
	}
}

func (r *Rules) checkFloorMonster(l *loader, id *string) {
	if r.Monsters[*id] == nil && !l.unread[*id] {
		require(l, id, false, "a monster of these rules; "+suggest.Hint(*id, slices.Sorted(maps.Keys(r.Monsters))))
	}
}
