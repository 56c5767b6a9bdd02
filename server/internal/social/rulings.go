package social

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/store"
)

// A moderator's ruling may be on a provider's block of addresses, but not on the whole Internet.
const widestIPv4, widestIPv6 = 16, 32

// listedRulings lines are about as many as a report has.
const listedRulings = 20

var participles = map[string]string{store.Ban: "banned", store.Mute: "muted"}

// whom returns who is meant by an address, a prefix, a key or a name, and how to show that.
func (o officer) whom(target string) (subject store.Subject, label string, err error) {
	if prefix, err := quota.ParseRange(target); err == nil {
		return store.RangeSubject(prefix), prefix.String(), nil
	}
	if fingerprint, err := keyfile.ParseFingerprint(target); err == nil {
		return store.KeySubject(fingerprint), fingerprint, nil
	}
	name, id, err := o.identify(o.ctx, target)
	if err != nil || name == "" || id.subject() == store.GuestsSubject(netip.Prefix{}) { // a guest on a pipe has no address
		return subject, "", cmp.Or(err, error(UserError(fmt.Sprintf("%q is not a character's name, a key or an address.", target))))
	}
	return id.subject(), name, nil
}

// mayRule refuses one in the game who would make, replace or lift a ruling that is not theirs to.
func (o officer) mayRule(subject store.Subject, old []store.Ruling) error {
	if o.isHost() {
		return nil
	}
	keys, err := o.Store.Keys(o.ctx, o.Key)
	addresses, widest := subject.Range(), widestIPv6
	if addresses.Addr().Is4() {
		widest = widestIPv4
	}
	switch {
	case err != nil:
		return err
	case subject == o.subject() || slices.Contains(keys, subject.Name):
		return UserError("You cannot do that to yourself.")
	case !addresses.IsValid():
		if err := o.mayTouch(subject); err != nil {
			return err
		}
	case addresses.Bits() < widest:
		return UserError(fmt.Sprintf("That is too many addresses. The most is a /%d; the host can do more with cango admin.", widest))
	}
	for _, r := range old {
		switch {
		case r.Subject != subject:
		case r.Author == "" && addresses.IsValid():
			return UserError("The host has ruled on that address, and only the host can change it.")
		case o.role.Has(store.Admin):
		case r.Author == "" || r.ByAdmin:
			return UserError(fmt.Sprintf("That %s, %s, was made by %s. Only an admin or the host can change it.", r.Kind, r.Lasts(), author(r)))
		}
	}
	return nil
}

func author(r store.Ruling) string { return cmp.Or(r.Author, "the host") }

func (o officer) inForce(kind string) ([]store.Ruling, error) {
	all, err := o.Store.Rulings(o.ctx)
	return slices.DeleteFunc(all, func(r store.Ruling) bool { return r.Kind != kind }), err
}

func (o officer) rule(r admin.Request) (string, error) {
	subject, label, err := o.whom(r.Target)
	if err != nil {
		return "", err
	}
	old, err := o.inForce(r.Verb)
	if err == nil {
		err = o.mayRule(subject, old)
	}
	if err != nil {
		return "", err
	}
	ruling := store.Ruling{Kind: r.Verb, Subject: subject, Label: label, Reason: r.Text}
	if r.For > 0 {
		ruling.Until = time.Now().Add(r.For)
	}
	if !o.isHost() {
		ruling.Author, ruling.ByAdmin = o.name, o.role.Has(store.Admin)
	}
	if err := o.Store.Rule(o.ctx, ruling); err != nil {
		return "", err
	}
	o.World.Review()
	answer := fmt.Sprintf("%s is %s %s. /un%s undoes that.", label, participles[r.Verb], ruling.Lasts(), r.Verb)
	if o.isHost() {
		answer = strings.Join(DescribeRuling(ruling), "  ")
	}
	if subject.IsGuests() {
		answer += "\nIt holds for all guests and new accounts at that guest's address, but not for older accounts."
	}
	return answer, nil
}

func (o officer) lift(r admin.Request) (string, error) {
	kind := map[string]string{"unban": store.Ban, "unmute": store.Mute, "disallow": store.Allow}[r.Verb]
	all, err := o.inForce(kind)
	if err != nil || r.Target == "" {
		return listRulings(kind, all), err
	}
	// The label still finds a ruling on a guest who has left, or on a character since deleted.
	subject, _, err := o.whom(r.Target)
	if _, unknown := errors.AsType[UserError](err); err != nil && !unknown {
		return "", err
	}
	all = slices.DeleteFunc(all, func(one store.Ruling) bool {
		atAddress := o.isHost() && one.Subject.IsGuests() && store.RangeSubject(one.Subject.Range()) == subject
		return one.Subject != subject && !atAddress && names.Key(one.Label) != names.Key(r.Target)
	})
	if len(all) == 0 {
		list := "/" + r.Verb + " alone"
		if o.isHost() {
			list = o.command("list")
		}
		return "", UserError("There is no such " + kind + "; " + list + " shows those in force.")
	}
	for _, one := range all {
		if err := o.mayRule(one.Subject, all); err != nil {
			return "", err
		}
	}
	defer o.World.Review()
	answer := ""
	for _, one := range all {
		if err := o.Store.Lift(o.ctx, kind, one.Subject); err != nil {
			return "", err
		}
		answer += "Lifted the " + kind + " on " + rulingLine(one) + "\n"
	}
	if o.isHost() {
		return "Lifted.", nil
	}
	return answer, nil
}

// rulingLine is DescribeRuling for a moderator.
func rulingLine(r store.Ruling) string {
	if r.Subject.IsGuests() {
		r.Label += " (and guests at that address)"
	}
	return fmt.Sprintf("%s, %s, by %s (%s)", r.Label, r.Lasts(), author(r), cmp.Or(r.Reason, "no reason given"))
}

// listRulings is for a moderator, who is not shown the keys and addresses that the host has named.
func listRulings(kind string, all []store.Ruling) (answer string) {
	all = slices.DeleteFunc(all, func(r store.Ruling) bool { return r.Author == "" && r.Label == r.Subject.Name })
	if len(all) == 0 {
		return "Nobody is " + participles[kind] + "."
	}
	for _, r := range all[:min(len(all), listedRulings)] {
		answer += rulingLine(r) + "\n"
	}
	if len(all) > listedRulings {
		answer += fmt.Sprintf("and %d more, which the host can list\n", len(all)-listedRulings)
	}
	return withFoot(answer, fmt.Sprintf("%d %s", len(all), participles[kind]))
}

// DescribeRuling returns a row of a table for the host.
func DescribeRuling(r store.Ruling) []string {
	if r.Label != r.Subject.Name {
		r.Label += " (" + r.Subject.Name + ")"
	}
	reason := cmp.Or(r.Reason, "-")
	if r.Author != "" {
		reason += " (by " + r.Author + ")"
	}
	lasts := "for ever"
	if !r.Until.IsZero() {
		lasts = "until " + r.Until.UTC().Format(time.RFC3339)
	}
	return []string{r.Kind, r.Label, lasts, reason}
}
