package social

import (
	"context"
	"errors"
	"log/slog"
	"regexp"
	"strings"

	"github.com/xhit/go-str2duration/v2"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server/internal/store"
)

// officer is whoever uses a power: a moderator in the game, or the host at the admin socket.
type officer struct {
	*Community
	Identity
	ctx  context.Context
	log  *slog.Logger
	name string
	role store.Role
}

// powers holds each by its verb, which is the same after a slash and after cango admin. Each returns lines to answer with.
var powers = map[string]func(officer, admin.Request) (string, error){
	"kick": officer.kick, "tp": officer.move, "bring": officer.move, "rename": officer.rename,
	"reports": officer.showReports, "close": officer.closeReport,
	store.Mute: officer.rule, store.Ban: officer.rule, store.Allow: officer.rule,
	"unmute": officer.lift, "unban": officer.lift, "disallow": officer.lift,
}

// IsPower reports whether Administer knows a verb.
func IsPower(verb string) bool { return powers[verb] != nil }

// Administer uses a power for the host, and returns the answer.
func (c *Community) Administer(ctx context.Context, log *slog.Logger, r admin.Request) (string, error) {
	return officer{Community: c, ctx: ctx, log: log, name: "the host", role: store.Admin}.use(r)
}

func (o officer) isHost() bool { return o.Key == "" }

// command returns one as o would type it.
func (o officer) command(words string) string {
	if o.isHost() {
		return "cango admin " + words
	}
	return "/" + words
}

// use uses a power, and logs that whether or not it works.
func (o officer) use(r admin.Request) (string, error) {
	r.Target, r.To = plain.Text(r.Target, maxTarget), plain.Text(r.To, wire.MaxChat)
	answer, err := powers[r.Verb](o, r)
	log := o.log.With("command", r.Verb, "target", plain.Text(r.Target, wire.MaxChat), "done", err == nil, "by", o.name, "reason", r.Text)
	if !o.isHost() {
		log = log.With("key", o.Key)
	}
	if r.To != "" {
		log = log.With("to", r.To)
	}
	if r.For != 0 {
		log = log.With("for", r.For)
	}
	if refusal, refused := errors.AsType[UserError](err); refused {
		log = log.With("refusal", string(refusal))
	}
	log.Info("admin")
	return answer, err
}

// maxTarget characters hold the longest public key or certificate.
const maxTarget = 16 << 10

// mayTouch refuses a moderator who would act on an admin.
func (o officer) mayTouch(subject store.Subject) error {
	if o.role.Has(store.Admin) {
		return nil
	}
	role, err := o.Store.Role(o.ctx, subject)
	if role.Has(store.Admin) {
		return UserError("A moderator cannot do that to an admin.")
	}
	return err
}

// power returns the slash command for one. read takes what it can from the words after the first, and the rest are the reason.
func power(verb string, read func(p *Player, r *admin.Request) error) func(*Player, string) error {
	return func(p *Player, rest string) error {
		r := admin.Request{Verb: verb}
		r.Target, r.Text = firstWord(rest)
		if err := read(p, &r); err != nil {
			return err
		}
		account, err := p.community.Store.Account(p.ctx, p.key)
		if err != nil {
			return err
		}
		me := p.Presence()
		me.Account = account.ID
		answer, err := officer{p.community, me.Identity, p.ctx, p.log, me.Name, account.Role}.use(r)
		if err != nil {
			return err
		}
		for line := range strings.Lines(answer) {
			p.Inform(strings.TrimSpace(line))
		}
		return nil
	}
}

func optionalTarget(*Player, *admin.Request) error { return nil }

func oneTarget(_ *Player, r *admin.Request) error {
	if r.Target == "" {
		return errUsage
	}
	return nil
}

func twoNames(_ *Player, r *admin.Request) error {
	if r.To, r.Text = firstWord(r.Text); r.To == "" {
		return errUsage
	}
	return nil
}

// A time comes straight after the name, or anywhere after --for. One that is mistyped must not become a reason, and for ever.
var (
	flaggedTime = regexp.MustCompile(`(?:^| )--for(?:[ =]+|$)(\S*)`)
	likeATime   = regexp.MustCompile(`^(?:for +)?-?\d`)
)

func targetAndTime(p *Player, r *admin.Request) (err error) {
	const mistyped = UserError("Give a time with its unit, such as 30m, 2h or 7d, or none for ever. A reason cannot begin with a digit.")
	whole := r.Target + " " + r.Text
	if given := flaggedTime.FindStringSubmatch(whole); given != nil {
		r.Target, r.Text = firstWord(strings.Replace(whole, given[0], "", 1))
		if r.For, err = str2duration.ParseDuration(given[1]); err != nil || r.For <= 0 {
			return mistyped
		}
	}
	if err := r.TakeTime(); err != nil {
		return UserError("Please " + err.Error() + ".")
	}
	if r.For == 0 && likeATime.MatchString(r.Text) {
		return mistyped
	}
	return oneTarget(p, r)
}
