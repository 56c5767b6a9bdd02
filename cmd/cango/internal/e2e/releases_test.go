package e2e

// release is what is in a folder of testdata. Texts are parts of what is printed, and a
// question is followed by those of its answer.
type release struct {
	// saved is the characters of data/player_key, and admin is questions about the rest of the saves.
	saved []character
	admin [][]string
	// checked is from map check, and replayed from a cast of the replay.
	checked, replayed []string
	// played is whom the conversation leaves saved, and seen is all that its client ends with.
	played character
	seen   string
	// newcomer is set if that client had a key of its own.
	newcomer bool
}

type character struct {
	name string
	// has is parts of robot.summary.
	has  []string
	asks [][]string
}

var releases = map[string]release{
	"release-1": {
		saved: []character{{
			name: "ZOË",
			has:  []string{"Zoë the archer in cellar on 3,1; of 160 HP; 13 XP, 80 gold, map[iron_weapon:1 potion:2]"},
			asks: [][]string{{"/ignore", "troll"}},
		}},
		admin:    [][]string{{"status", "0 of 77"}, {"list", "192.0.2.0/24", "flooding"}},
		checked:  []string{`"width":9,"height":6,"walkable":21,"regions":1,"errors":[]`},
		played:   character{name: "ann", has: []string{"ann the mage in cellar on 2,0", "180 gold, map[potion:1]"}},
		seen:     "in cellar on 2,0 with 180 gold; wall in the corner; Skeleton of 100 HP; Werewolf of 200 HP; Stone Golem of 500 HP",
		newcomer: true,
	},
	"release-2": {
		saved: []character{{
			name: "Bram",
			has: []string{
				"Bram the knight in quay on 3,1", "307 XP, 17 gold, map[brass_key:1 potion:1]", // 7 gold were in a parcel
				"gear [{gqa13h6j pearl Pearl unique [lustre] true} {gl4upzv0 cutlass ", "[rimed thirsty] true}]",
				" Board]; perks [sea_legs lustre rimed thirsty]; party [Cy Zoë]; run <nil>; Catch shrimps (2/9)",
			},
			asks: [][]string{{"/ignore", "troll"}, {"/top daily 2026-12-30", "Cy, Zoë", "0:23"}, {"/unmute", "puns"}},
		}, {
			name: "Zoë",
			has:  []string{"Zoë the knight in depths", "50 XP, 8 gold, map[potion:2]", "perks [boon_abstainer]; party [Cy Bram]; run &{2 true}"},
		}},
		admin:    [][]string{{"status", "0 of 78", "0 of 7\n"}, {"list", "192.0.2.0/24", "flooding", "puns", "allow", "admin"}},
		checked:  []string{`"width":15,"height":4,"walkable":29,"regions":1,"errors":[]`},
		replayed: []string{"Down we go", "crab has my teeth", "The Bilge", "Cy has climbed out"},
		played:   character{name: "Bram", has: []string{"Bram the knight in cave on 1,2", "307 XP, 12 gold", "[lustre] false}"}},
		seen:     "in cave on 1,2 with 12 gold; wall in the corner; Plate of 0 HP; Tide Gate of 0 HP; Chest of 0 HP",
	},
}
