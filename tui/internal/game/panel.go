package game

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

const (
	// myRows is the height of MyPlayer's own box with one skill, and the least that it can have.
	myRows = 10
	// targetTime is how long a foe stays the target after the last blow.
	targetTime rules.Millis = 6000
	// listTime keeps the list of who is nearby still for long enough to read.
	listTime rules.Millis = 1000
	// maxNamed is how many players' names the board can carry before they hide it.
	maxNamed = 6
)

// panel is the side of the screen: MyPlayer, the party, the target, and who is nearby.
type panel struct {
	mine, party, around art.Box
	target              grid.ID
	targetUntil         rules.Millis
	// nearby is the creatures listed, and named those with a name on the board.
	nearby, named []grid.ID
	listedAt      rules.Millis
	sorting       []*client.Object
}

// aim makes a foe the target. Being hit does so only if there is none.
func (s *panel) aim(id grid.ID, chosen bool, now rules.Millis) {
	if chosen || s.target == 0 || s.target == id {
		s.target, s.targetUntil = id, now+targetTime
	}
}

// update refreshes what the panel lists, and returns when it changes next by itself.
func (s *panel) update(p *play) rules.Millis {
	next := never
	if o := p.Object(s.target); p.now >= s.targetUntil || o == nil || !o.Template.Creature() || !p.inSight(o) {
		s.target = 0
	} else {
		next = s.targetUntil
	}
	if s.listedAt == 0 || p.now >= s.listedAt+listTime || s.hasSpace(p) {
		s.list(p)
	} else {
		next = min(next, s.listedAt+listTime) // to catch up with what has just changed
	}
	clock := p.Me.Clock(p.now)
	for _, ready := range p.Me.Body.Ready[rules.Skill-rules.Attack:] {
		if ready > clock {
			next = min(next, p.now+untilNextSecond(ready-clock))
		}
	}
	if wait := p.potionWait(); wait > 0 {
		next = min(next, p.now+untilNextSecond(wait))
	}
	return next
}

// hasSpace reports whether all in view fit in the list, so that it cannot churn.
func (s *panel) hasSpace(p *play) bool { return len(p.Objects()) <= maxNamed }

// list picks the nearest creatures on screen, players first, in an order that stays put as they move.
func (s *panel) list(p *play) {
	s.sorting, s.listedAt = s.sorting[:0], p.now
	for _, o := range p.Objects() {
		if p.inSight(o) && (o.Template.Creature() || isListed(o) || isRare(o)) && p.friend(o) == nil {
			s.sorting = append(s.sorting, o)
		}
	}
	me := p.Me.Body.Cell
	rank := func(o *client.Object) int {
		far := me.Distance(o.Cell)
		if p.crowdWait > 0 && slices.Contains(s.named, o.ID) {
			far /= 2 // so that names do not hop between those who are about as near
		}
		return far + 4*grid.MaxSide*section(o)
	}
	slices.SortStableFunc(s.sorting, func(a, b *client.Object) int { return cmp.Compare(rank(a), rank(b)) })
	s.named = s.named[:0]
	var listed []*client.Object
	for _, o := range s.sorting {
		// One of each kind of thing serves as a key to them all.
		again := isListed(o) && slices.ContainsFunc(listed, func(l *client.Object) bool { return l.Template == o.Template && l.Name == o.Name })
		if len(listed) < p.layout.nearby.H-2 && !again && !isRare(o) {
			listed = append(listed, o)
		}
		if family := o.Template.Family(); family == rules.NPC || (family == rules.Player || o.Trait != "") && len(s.named) < maxNamed {
			s.named = append(s.named, o.ID)
		}
	}
	slices.SortFunc(listed, func(a, b *client.Object) int { return cmp.Or(section(a)-section(b), cmp.Compare(a.ID, b.ID)) })
	// In a crowd, one who comes takes the row of one who goes, so that the rest need not move.
	for row, id := range s.nearby[:min(len(s.nearby), len(listed))] {
		i := slices.IndexFunc(listed, func(o *client.Object) bool { return o.ID == id })
		if p.crowdWait > 0 && i >= 0 && section(listed[i]) == section(listed[row]) {
			listed[i], listed[row] = listed[row], listed[i]
		}
	}
	s.nearby = s.nearby[:0]
	for _, o := range listed {
		s.nearby = append(s.nearby, o.ID)
	}
}

// section puts players first in the list, and things last.
func section(o *client.Object) int {
	switch o.Template.Family() {
	case rules.Player:
		return 0
	case rules.Thing:
		return 2
	}
	return 1
}

func isListed(o *client.Object) bool {
	_, drawn := art.Thing(o.Template, o.On)
	return drawn && o.Template != rules.Seal
}

func healthColour(hp, maxHP int) screen.Color {
	switch {
	case hp*4 <= maxHP:
		return art.Red
	case hp*2 <= maxHP:
		return art.Gold
	}
	return art.Green
}

func (s *panel) draw(b *screen.Buffer, p *play) {
	r := s.mine.Frame(b, p.layout.mine, p.Me.Name, art.Gold)
	s.drawMe(b, r, p)
	if n := p.Me.Watchers; n > 0 {
		count, y := " "+strconv.Itoa(n)+" watching ", r.Y-1
		if screen.Width(p.Me.Name+count)+2 > r.W {
			count = " " + strconv.Itoa(n) + "oo "
		}
		if screen.Width(p.Me.Name+count) > r.W { // beside the level, then
			y++
		}
		art.Right(b, r.X+r.W+1, y, count, art.Plain(art.Violet))
	}
	if p.talentWaits() && !p.onlooker {
		art.Centre(b, r, r.Y+r.H, " "+p.key(input.Talents)+": pick a "+p.Me.Sheet.GetTalentOffer().GetKind()+" ", art.Lit(art.Gold))
	}
	if p.layout.roster.W > 0 {
		p.drawRoster(b, s.party.Frame(b, p.layout.roster, "Party", art.Dim))
	}
	title, scores := "Nearby", len(p.match().GetScores())
	if scores > 0 {
		title = "Scores"
	}
	r = s.around.Frame(b, p.layout.nearby, title, art.Dim)
	p.drawScores(b, r)
	y := r.Y + scores
	if o := p.Object(s.target); o != nil && y+2 <= r.Y+r.H {
		p.drawCreature(b, r, y, o, strconv.Itoa(o.Level))
		drawHealth(b, r, y+1, o.HP, 0, o.MaxHP, art.Red)
		if y+2 < r.Y+r.H {
			drawStatuses(b, r.X, y+2, r.W, o.Statuses)
		}
		y += 3
	}
	if scores > 0 {
		return
	}
	for _, id := range s.nearby {
		if o := p.Object(id); o != nil && id != s.target && y < r.Y+r.H {
			note := ""
			if o.Level > 0 {
				note = strconv.Itoa(o.Level)
			}
			p.drawCreature(b, r, y, o, note)
			y++
		}
	}
	if y == r.Y {
		nobody := "nobody"
		if slices.ContainsFunc(p.friends, func(f friend) bool { return f.object != nil }) {
			nobody = "nobody else"
		}
		b.Text(r.X, y, r.W, nobody, art.Plain(art.Dim))
	}
}

func (p *play) drawCreature(b *screen.Buffer, r screen.Rect, y int, o *client.Object, note string) {
	p.portrait(o, grid.None).Draw(b, r.X, y)
	star, style := "", art.Plain(art.Tint(o.Template, o.Colour))
	if isElite(o) {
		star, style = "★", art.Bold(art.Gold)
	}
	width := r.W - 4 - art.Right(b, r.X+r.W, y, note, art.Plain(art.Grey))
	b.Text(r.X+3, y, width, star+art.Shorten(o.Name, width-screen.Width(star)), style)
}

// drawHealth draws a bar, with the shield after the health or else over its end.
func drawHealth(b *screen.Buffer, r screen.Rect, y, hp, shield, maxHP int, colour screen.Color) {
	most := strconv.Itoa(maxHP)
	width, figures := r.W-5-2*len(most), strconv.Itoa(hp)+"/"+most
	b.Text(r.X, y, r.W, "HP", art.Plain(art.Grey))
	art.Bar(b, r.X+3, y, width, int64(hp), int64(maxHP), colour)
	if shield > 0 && maxHP > 0 {
		columns := func(n int) int { return min((max(n, 0)*width+maxHP-1)/maxHP, width) }
		b.Fill(screen.Rect{X: r.X + 3 + min(columns(hp), width-columns(shield)), Y: y, W: columns(shield), H: 1}, '▒', art.Plain(art.Ice))
		figures = strconv.Itoa(hp) + "+" + strconv.Itoa(shield)
	}
	art.Right(b, r.X+r.W, y, figures, art.Plain(art.White))
}

func (s *panel) drawMe(b *screen.Buffer, r screen.Rect, p *play) {
	me, sheet := p.Me, p.Me.Sheet
	maxHP := int(sheet.GetMaxHp())
	b.Text(r.X, r.Y, r.W, "Level "+strconv.Itoa(int(sheet.GetLevel()))+" "+rules.ClassName(me.Template), art.Plain(art.White))
	drawHealth(b, r, r.Y+1, me.HP, me.Shield, maxHP, healthColour(me.HP, maxHP))
	// A box that has made way for the party goes without the jump, and then the experience.
	y, all := r.Y+2, p.abilities(make([]ability, 0, maxAbilities))
	if r.H < 4+len(all) {
		all = slices.DeleteFunc(all, func(a ability) bool { return a.action == rules.Jump })
	}
	if r.H >= 4+len(all) {
		b.Text(r.X, y, r.W, "XP", art.Plain(art.Grey))
		art.Bar(b, r.X+3, y, r.W-3, sheet.GetXp(), max(sheet.GetLevelXp(), 1), art.Violet)
		y++
	}
	b.Text(r.X, y, r.W, "Gold", art.Plain(art.Grey))
	art.Right(b, r.X+r.W, y, strconv.FormatInt(sheet.GetGold(), 10), art.Plain(art.Gold))
	for _, a := range all {
		y++
		key, name := art.Plain(art.Gold), screen.Style{}
		if a.locked {
			key, name = art.Plain(art.Dim), art.Plain(art.Dim)
		}
		used := b.Text(r.X, y, r.W, a.key, key) + 1
		art.Line(b, r.X+used, y, r.W-used-1-art.Right(b, r.X+r.W, y, a.state, art.Plain(a.colour)), a.name, name)
	}
}
