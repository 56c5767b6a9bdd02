// Package bot plays by lines of text: one command in, one line of JSON out.
package bot

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// A bot's viewport, in cells on each side.
	viewX, viewY = 20, 12
	// maxWait is a day, in milliseconds.
	maxWait = 24 * 60 * 60 * 1000
)

type bot struct {
	*client.Client
	ctx   context.Context
	chat  []line
	syncs uint32
	// wantsMap is set when the next report is to hold the room's map.
	wantsMap bool
	// dropped is set whenever the link is down.
	dropped bool
}

// Run enters the game and obeys the lines of in until they end.
func Run(ctx context.Context, c *client.Client, name, class string, in io.Reader, out io.Writer) error {
	defer c.Close()
	b := &bot{Client: c, ctx: ctx}
	if c.Welcome.GetNeedsPassword() {
		return errors.New("this server is private: give its invite password with --password or CANGO_PASSWORD")
	}
	c.SetView(viewX, viewY)
	c.Enter(name, class)
	if err := b.until(func() bool { return c.Present || c.Refused != "" }); err != nil {
		return err
	}
	if c.Refused != "" {
		return errors.New(c.Refused)
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	lines := bufio.NewScanner(in)
	for refused := ""; ; {
		if err := encoder.Encode(b.report(refused)); err != nil {
			return err
		}
		more, err := b.await(lines)
		if !more || err != nil {
			return err
		}
		if refused, err = b.obey(strings.TrimPrefix(lines.Text(), "\ufeff")); err != nil {
			return err
		}
	}
}

// await keeps up with the server until there is a command.
func (b *bot) await(lines *bufio.Scanner) (more bool, err error) {
	read := make(chan struct{})
	var scanned bool
	go func() {
		defer close(read)
		for scanned = lines.Scan(); scanned && strings.TrimSpace(lines.Text()) == ""; {
			scanned = lines.Scan()
		}
	}()
	if err := b.pump(read, func() bool { return false }); err != nil {
		return false, err
	}
	return scanned, lines.Err()
}

var (
	aimed   = map[string]rules.Action{"move": rules.Step, "swap": rules.Step, "turn": rules.Turn}
	handled = map[string]rules.Action{"use": rules.Use, "buy": rules.Buy, "sell": rules.Sell}
	unaimed = map[string]rules.Action{"attack": rules.Attack, "skill": rules.Skill, "teleport": rules.Teleport, "jump": rules.Jump}
)

// obey carries out one command, and returns why it did nothing, if so.
func (b *bot) obey(command string) (refused string, err error) {
	verb, rest, _ := strings.Cut(strings.TrimSpace(command), " ")
	verb, rest = strings.ToLower(verb), strings.TrimSpace(rest)
	switch {
	case aimed[verb] != 0:
		for _, d := range grid.Dirs() {
			if strings.EqualFold(rest, d.String()) {
				return b.act(rules.Intent{Action: aimed[verb], Dir: d, Swap: verb == "swap"})
			}
		}
		return verb + " takes up, down, left or right", nil
	case unaimed[verb] != 0 && rest == "":
		return b.act(rules.Intent{Action: unaimed[verb]})
	case verb == "skill" && len(rest) == 1 && rest >= "1" && rest <= "3":
		if rest != "1" && !b.ServerHas(proto.Feature_FEATURE_PERKS) {
			return rules.Unavailable.String(), nil // such a server would hang up
		}
		return b.act(rules.Intent{Action: rules.Skill + rules.Action(rest[0]-'1')})
	case handled[verb] != 0 && rest != "":
		return b.act(rules.Intent{Action: handled[verb], Item: plain.Text(rest, wire.MaxChat)})
	case verb == "say" && rest != "":
		if err := b.until(func() bool { return b.Say(rest) }); err != nil {
			return "", err
		}
		if err := b.until(func() bool { return b.Answered >= b.Said }); err != nil || !b.Present || !strings.HasPrefix(rest, "/") {
			return "", err
		}
		return "", b.sync() // for the room's part of the answer
	case verb == "wait":
		ms, err := strconv.Atoi(rest)
		if err != nil || ms < 0 || ms > maxWait {
			return "wait takes a number of milliseconds", nil
		}
		if err := b.sleep(rules.Millis(ms)); err != nil {
			return "", err
		}
		return "", b.sync()
	case (verb == "look" || verb == "map") && rest == "":
		b.wantsMap = verb == "map"
		return "", b.sync()
	case verb == "goto":
		var to grid.Cell
		if n, _ := fmt.Sscan(strings.ReplaceAll(rest, ",", " "), &to.X, &to.Y, new(string)); n != 2 {
			return "goto takes a column and a row", nil
		}
		return b.walkTo(to)
	case verb == "choose":
		return b.choose(rest)
	}
	return "unknown command: use move DIR, swap DIR, turn DIR, goto X Y, attack, skill [2|3], teleport, jump, use ITEM, buy ITEM, sell ITEM, choose N, say TEXT, wait MS, look or map", nil
}

// act gives a command, and waits for the server's word on it.
func (b *bot) act(in rules.Intent) (refused string, err error) {
	if err := b.ready(in); err != nil {
		return "", err
	}
	me, before := b.Me, b.Me.Body
	b.Do(in, b.Now())
	if err := b.until(func() bool { return b.Present && (b.Me != me || me.Acked == me.Sent) }); err != nil {
		return "", err
	}
	if me.Acked == me.Sent {
		return me.Refusal.String(), nil
	}
	if in.Action.UsesItem() {
		return "interrupted", nil // it may or may not have been done, and must not be done twice
	}
	if b.Me.Body == before {
		return b.act(in) // it was lost with the link: any command that ran would have left its mark
	}
	return "", nil
}

// offer returns the one that is open, or else the talent that waits, or nil.
func (b *bot) offer() *proto.Offer { return cmp.Or(b.Me.Sheet.GetOffer(), b.Me.Sheet.GetTalentOffer()) }

// choose answers the open offer, which stays open if the answer cannot be paid for.
func (b *bot) choose(number string) (refused string, err error) {
	option, err := strconv.Atoi(number)
	if err != nil {
		return "choose takes the number of an option", nil
	}
	me, asked := b.Me, b.offer()
	if !b.Present || option < 1 || option > len(asked.GetOptions()) {
		return rules.Unavailable.String(), nil
	}
	b.dropped = false
	b.Tell(&proto.C_Play{Choose: &proto.C_Choose{OfferId: asked.GetId(), Option: uint32(option)}})
	err = b.sync()
	switch {
	case b.dropped:
		return "interrupted", err
	case b.Me == me && b.offer().GetId() == asked.GetId():
		return rules.Unavailable.String(), err
	}
	return "", err
}

// ready waits for the last action to end, and for an attack's cooldown.
func (b *bot) ready(in rules.Intent) error {
	for {
		var wait rules.Millis
		err := b.until(func() (known bool) {
			action := rules.Step
			if b.Present {
				if resolved, _ := b.Resolve(in, b.Now()); resolved.Action == rules.Attack {
					action = rules.Attack
				}
			}
			wait, known = b.Wait(action, b.Now())
			return known
		})
		if err != nil || wait == 0 {
			return err
		}
		if err := b.sleep(wait); err != nil {
			return err
		}
	}
}

// sync waits until the replica is as the server is now.
func (b *bot) sync() error {
	var asked *client.MyPlayer
	b.syncs++
	return b.until(func() bool {
		if b.Present && b.Me != asked {
			asked = b.Me
			b.Tell(&proto.C_Play{Sync: b.syncs})
		}
		return b.Synced == b.syncs
	})
}

func (b *bot) sleep(ms rules.Millis) error {
	timer, cancel := context.WithTimeout(context.Background(), time.Duration(ms)*time.Millisecond)
	defer cancel()
	return b.pump(timer.Done(), func() bool { return false })
}

func (b *bot) until(done func() bool) error { return b.pump(nil, done) }

// pump takes news from the server until stop is closed or done returns true.
func (b *bot) pump(stop <-chan struct{}, done func() bool) error {
	for b.Err == nil && !done() {
		select {
		case n := <-b.News():
			b.Take(n)
			b.listen()
			b.dropped = b.dropped || b.Reconnecting
		case <-stop:
			return nil
		case <-b.ctx.Done():
			return context.Cause(b.ctx)
		}
	}
	return b.Err
}
