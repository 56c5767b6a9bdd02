package social

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/store"
)

// A report quotes so many lines, and a moderator's list shows so many reports.
const quotedLines, listedReports = 20, 10

const reportTime = "Jan 2 15:04 UTC"

func (p *Player) reportPlayer(rest string) error {
	typed, reason := firstWord(rest)
	if typed == "" {
		return errUsage
	}
	c, me := p.community, p.Presence()
	name, id, err := c.identify(p.ctx, typed)
	switch {
	case err != nil:
		return err
	case name == "":
		return UserError("Nobody has that name. /who lists those who are playing.")
	case name == me.Name:
		return UserError("You cannot report yourself.")
	}
	if err := p.take(reports, ""); err != nil {
		return err
	}
	r := store.Report{Reporter: me.Name, ReporterMark: me.mark(), Name: name, Mark: id.mark(), Reason: reason, Said: p.quote(name, id)}
	thanks := "You have reported " + name + " to the moderators. /ignore " + name + " stops you hearing them."
	if p.silence() != "" && reason != "" {
		r.Reason, thanks = "", thanks+" Your reason was left out, since you cannot chat."
	}
	if r.Role, err = c.Store.Role(p.ctx, id.subject()); err == nil {
		r.Number, err = c.Store.AddReport(p.ctx, r)
	}
	switch {
	case errors.Is(err, store.ErrReported):
		return UserError("You have reported that already, and it waits for a moderator.")
	case errors.Is(err, store.ErrTooManyReported):
		return UserError("Too many of your reports wait for a moderator. /ignore works meanwhile.")
	case errors.Is(err, store.ErrTooManyReports):
		p.log.Warn("a report was turned away, since too many are open")
		return UserError("The moderators have too many reports to take another. /ignore works meanwhile.")
	case err != nil:
		return err
	}
	p.log.Info("report", "number", r.Number, "by", me.Name, "target", name)
	r.Said = ""
	c.World.Tell(Word{Report: &r, By: me.Identity})
	p.Inform(thanks)
	return nil
}

// quote returns the last lines of a player that were public, or for p. What they said to others in private stays so.
func (p *Player) quote(name string, id Identity) (said string) {
	me := p.Presence()
	lines := slices.DeleteFunc(p.community.saidAnywhere(name), func(l Post) bool {
		return l.Speaker.mark() != id.mark() || l.To != "" && l.To != me.Name || l.Party != 0 && !slices.Contains(l.Members, me.ID)
	})
	for _, l := range lines[max(len(lines)-quotedLines, 0):] {
		where := l.Room.Map
		switch {
		case l.To != "":
			where = "to " + l.To
		case l.Party != 0:
			where = "party"
		case l.Channel == proto.ChatChannel_CHAT_CHANNEL_WORLD:
			where = "world"
		case l.Watcher:
			where = "watching " + where
		case l.Emote:
			l.Text = "/me " + l.Text
		}
		said += fmt.Sprintf("%s (%s) %s: %s\n", l.At.UTC().Format(time.TimeOnly), where, l.From, strings.Join(strings.Fields(l.Text), " "))
	}
	return said
}

// hearReport tells p of a new one, if it is for p to handle.
func (p *Player) hearReport(r store.Report, by Identity) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.role.Has(store.Moderator) && (officer{Identity: p.presence.Identity, role: p.role}).handles(r) && !p.shuns(by.marks(r.Reporter)) {
		p.Inform(fmt.Sprintf("Report %s. /reports %d shows it.", summary(r), r.Number))
	}
}

// WaitingReports returns what to tell p of them as it enters, if anything.
func (p *Player) WaitingReports() string {
	p.mu.Lock()
	o := officer{Community: p.community, ctx: p.ctx, Identity: p.presence.Identity, role: p.role}
	p.mu.Unlock()
	if !o.role.Has(store.Moderator) {
		return ""
	}
	if open, _ := o.findReports(0); len(open) > 0 { // /reports says so if the store fails
		return fmt.Sprintf("Open reports: %d. /reports lists them.", len(open))
	}
	return ""
}

func summary(r store.Report) string {
	return fmt.Sprintf("%d: %s reports %s (%s)", r.Number, r.Reporter, r.Name, cmp.Or(r.Reason, "no reason given"))
}

// handles reports whether o may see a report. A moderator may not see those of an admin, or their own.
func (o officer) handles(r store.Report) bool {
	return o.role.Has(store.Admin) || !r.Role.Has(store.Admin) && r.Mark != o.mark()
}

func (o officer) findReports(number int64) ([]store.Report, error) {
	all, err := o.Store.Reports(o.ctx, number)
	return slices.DeleteFunc(all, func(r store.Report) bool { return !o.handles(r) }), err
}

func (o officer) findReport(typed string) (r store.Report, err error) {
	var found []store.Report
	if number, _ := strconv.ParseInt(strings.TrimPrefix(typed, "#"), 10, 64); number > 0 {
		found, err = o.findReports(number)
	}
	if len(found) == 0 {
		return r, cmp.Or(err, error(UserError("There is no such report. "+o.command("reports")+" lists those that are open.")))
	}
	return found[0], nil
}

func (o officer) showReports(request admin.Request) (answer string, err error) {
	if request.Target != "" {
		return o.showReport(request.Target)
	}
	open, err := o.findReports(0)
	if len(open) == 0 {
		return "No reports are open.", err
	}
	for i, r := range open {
		if i == listedReports && !o.isHost() {
			answer += fmt.Sprintf("and %d older\n", len(open)-i)
			break
		}
		answer += summary(r) + ", " + r.At.UTC().Format(reportTime) + "\n"
	}
	return answer + o.command("reports NUMBER") + " shows one, and " + o.command("close NUMBER") + " takes it off the list.", nil
}

func (o officer) showReport(number string) (string, error) {
	r, err := o.findReport(number)
	head := "Report " + summary(r) + ", " + r.At.UTC().Format(reportTime)
	if o.isHost() {
		head += ", of " + r.Mark
	}
	if r.ClosedBy != "" {
		head += ", closed by " + r.ClosedBy
	}
	answer := head + "\n" + cmp.Or(r.Said, r.Name+" had said nothing lately.\n")
	if !o.isHost() {
		answer = withFoot(answer, "Report "+summary(r))
	}
	return answer, err
}

// withFoot ends some lines with one that says what they were, since the first may have scrolled out of a player's log.
func withFoot(lines, what string) string {
	if n := strings.Count(lines, "\n"); n > 1 {
		return fmt.Sprintf("%s%s: %d lines above. PgUp reads back.", lines, what, n)
	}
	return lines
}

func (o officer) closeReport(request admin.Request) (string, error) {
	r, err := o.findReport(request.Target)
	if err != nil {
		return "", err
	}
	if r.ClosedBy != "" {
		return "", UserError(r.ClosedBy + " has closed that report already.")
	}
	return fmt.Sprintf("Closed report %d.", r.Number), o.Store.CloseReport(o.ctx, r.Number, o.name)
}
