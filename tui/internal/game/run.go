package game

import (
	"fmt"
	"strings"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/tui/internal/art"
)

// stairway tops the summary of a run, where there is space.
var stairway = []string{`___            `, `   |___        `, `       |___    `, `           |___`}

// runClock returns the time of MyPlayer's run, or "" if it is on none, and when that changes.
func (p *play) runClock() (text string, changesAt rules.Millis) {
	run := p.Me.Sheet.GetRun()
	if run == nil {
		return "", never
	}
	elapsed := rules.Millis(run.GetElapsedMs())
	changesAt = never
	if p.Present && (p.Me.Body.Doing != rules.Dead || p.Me.Fall != nil) {
		elapsed += p.now - p.Me.SheetAt
		changesAt = p.now + 1000 - elapsed%1000
	}
	switch {
	case run.GetCounts():
		text = "daily "
	case run.GetDaily():
		text = "practice "
	}
	return text + elapsed.Clock(), changesAt
}

func (p *play) standsInRun() bool {
	return !p.onlooker && p.Me.Sheet.GetRun() != nil && p.Me.Body.Doing != rules.Dead
}

func (p *play) boonWaits() bool { return p.Me.Sheet.GetTalentOffer().GetKind() == "boon" }

// arriveBelow puts away the last run's summary, and opens the boon that a new floor brings. Its start is safe.
func (p *play) arriveBelow() {
	run := p.Me.Sheet.GetRun()
	if p.ending != nil && p.ending.again != "" {
		if p.overlay == p.ending {
			p.overlay = nil
		}
		p.ending = nil
	}
	p.showsTalents = p.boonWaits() && !p.Me.Sheet.GetFighting()
	if !p.lessons.below && run.GetDepth() == 1 {
		p.lessons.below = true
		p.log.add("", "You start afresh here, and your own gear waits upstairs. Wounds do not close by themselves.", art.Gold)
	}
}

// sumUp shows the end of a run. The log has it too, for one whose friend starts the next at once.
func (p *play) sumUp(e client.Event) {
	p.showsTalents = false
	p.log.add("", fmt.Sprint(e.Text, ". ", strings.Join(e.Talk.GetLines(), " ")), art.Gold)
}
