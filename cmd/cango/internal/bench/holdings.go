package bench

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// holdings is how much a character has of each thing that it can earn.
type holdings map[string]int64

// The holdings that are not one kind of item.
const (
	xp      = "XP"
	level   = "level"
	gold    = "gold"
	potions = "potions"
	talents = "talents"
)

// onPanel finds the holdings that a terminal shows.
var onPanel = map[string]*regexp.Regexp{
	level:   regexp.MustCompile(`│ ?Level (\d+) (?:knight|archer|mage) `),
	gold:    regexp.MustCompile(`│ ?Gold +(\d+) ?│`),
	potions: regexp.MustCompile(`│ ?r Potion +(\d+) ?│`),
}

func sheetHoldings(sheet *proto.Sheet) holdings {
	h := holdings{xp: sheet.GetTotalXp(), level: int64(sheet.GetLevel()), gold: sheet.GetGold(), talents: int64(len(sheet.GetTalents()))}
	for _, item := range sheet.GetItems() {
		if isKeepsake(item) {
			continue
		}
		h["item "+item.GetItemId()] += int64(item.GetCount())
		if rules.Template(item.GetTemplateId()) == rules.Potion {
			h[potions] += int64(item.GetCount())
		}
	}
	return h
}

func isKeepsake(item *proto.ItemInfo) bool { return strings.HasPrefix(item.GetItemId(), keepsake) }

// onFloor finds the title of a floor of the Depths, where the panel is the run's.
var onFloor = regexp.MustCompile(`Floor \d`)

func screenHoldings(screen string) holdings {
	h := holdings{}
	for thing, pattern := range onPanel {
		if found := pattern.FindStringSubmatch(screen); found != nil {
			h[thing] = number([]byte(found[1]))
		}
	}
	return h
}

// raise notes what has been seen since.
func (h holdings) raise(seen holdings) {
	for thing, amount := range seen {
		h[thing] = max(h[thing], amount)
	}
}

// missingFrom says what of h is no longer there, or returns nil. There may be
// more: a body that lingers after its player has gone can still earn.
func (h holdings) missingFrom(now holdings) error {
	var lost []string
	for _, thing := range slices.Sorted(maps.Keys(h)) {
		if now[thing] < h[thing] {
			lost = append(lost, fmt.Sprintf("%s fell from %d to %d", thing, h[thing], now[thing]))
		}
	}
	if lost == nil {
		return nil
	}
	return fmt.Errorf("progress was lost: %s", strings.Join(lost, ", "))
}
