package bench

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"
)

// Everyone is handed a few keepsakes of each kind, once, and after that they move only as gifts. A save that is lost
// undoes a gift whole, so no fault may change how many there are. Kinds keep a doubling from hiding a loss.
const (
	keepsake                     = "keepsake"
	keepsakeKinds, keepsakesEach = 8, 4
)

type keepsakes [keepsakeKinds]int

// clubRules brings skills and talents sooner, and has floors that a poor player can clear.
func clubRules() string {
	tuning := "[player]\nskill_levels = [2, 3]\ntalent_levels = [2, 3, 4, 5]\n[floors]\nmonsters = 4\nmore_monsters = 4\n"
	for kind := range keepsakeKinds {
		tuning += fmt.Sprintf("[item.%s%d]\nname = \"Keepsake\"\narmour = 1\n", keepsake, kind)
	}
	return tuning
}

// clubLegend ends a map's legend. It has a second floor for builders to lay and an O with an offer, and hands out the keepsakes.
func clubLegend() string {
	var gives string
	for kind := range keepsakeKinds {
		gives += strings.Repeat(fmt.Sprintf(`"%s%d", `, keepsake, kind), keepsakesEach)
	}
	return fmt.Sprintf(`"," = { terrain = "floor" }
O = { npc = "Oracle", talk = "riddle" }
[talk.riddle]
says = ["Well?"]
choices = [{ say = "Yes", xp = 20, says = [%[1]q] }, { say = "No", says = [%[1]q] }]
[[on]]
when = "not me.stocked"
sets = "me.stocked"
gives = [%[2]s]
`, oracleWords, gives)
}

const oracleWords = "So noted."

// Habits counts what the server was seen to do for a soak's native clients, not what they asked of it.
type Habits struct {
	Parties   int `json:"parties_joined"`
	Meetings  int `json:"friends_joined"`
	Gifts     int `json:"gifts_taken"`
	Runs      int `json:"runs"`
	DailyRuns int `json:"daily_runs"`
	Floors    int `json:"floors_cleared"`
	Boons     int `json:"boons_picked"`
	Talents   int `json:"talents_picked"`
	Answers   int `json:"offers_answered"`
	Skills    int `json:"further_skills"`
	Watched   int `json:"players_watched"`
	Replays   int `json:"replays_fetched"`
	Options   int `json:"options_kept"`
	Edits     int `json:"rooms_saved"`
	// Miscounted is how far the keepsakes were, in the end, from the number handed out.
	Miscounted int `json:"gifts_lost_or_doubled"`
}

// club is what the players of a soak share.
type club struct {
	members []*member
	// closing is when runs are given up, so that the last count need not wait for fights.
	closing time.Time

	mu   sync.Mutex
	done Habits
}

// open is for the start of a soak.
func (c *club) open(span time.Duration) { c.closing = time.Now().Add(span - 10*time.Second) }

// add takes a field of done.
func (c *club) add(count *int, n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*count += n
}

func (c *club) habits() Habits {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.done
}

// takeStock has everyone look into their bag, and again while a gift may be on its way.
func (c *club) takeStock(ctx context.Context, look func() error) (miscount, err error) {
	var over, short int
	// What is still amiss when patience ends is a fault.
	_ = await(ctx, "gifts", func() bool {
		err = look()
		over, short = c.tally()
		return err != nil || over+short == 0
	})
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return nil, err
	}
	if c.done.Miscounted = max(c.done.Miscounted, over+short); over+short > 0 {
		miscount = fmt.Errorf("gifts have doubled %d keepsakes, and lost %d", over, short)
	}
	return miscount, nil
}

func (c *club) tally() (over, short int) {
	for kind := range keepsakeKinds {
		excess := 0
		for _, m := range c.members {
			excess += m.bag[kind] - keepsakesEach
		}
		over, short = over+max(excess, 0), short+max(-excess, 0)
	}
	return over, short
}
