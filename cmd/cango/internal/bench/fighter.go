package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
)

// thinkInterval is a little over a step, so that a fighter can act nearly every time that it looks.
const thinkInterval = 130 * time.Millisecond

// deeds counts what fighters have done.
type deeds struct{ hits, kills, deaths atomic.Int64 }

// fighter is the real client, played by a program that goes for the nearest
// monster or loot. It uses no item, so what it owns only grows.
type fighter struct {
	*client.Client
	socket *socket
	// answered, if set, is told how long the server took over each command. sentAt is when the last was given.
	answered func(time.Duration)
	sentAt   time.Time
	// heed, if set, is called after each piece of news. indulge is before each turn, and reports whether it has taken that.
	heed    func()
	indulge func() bool
}

// enter connects over TCP, and waits until the character is in the game.
func (c *child) enter(ctx context.Context, who identity, class string) (*fighter, error) {
	return c.arrive(ctx, who, func(f *fighter) { f.Enter(who.name, class) })
}

// arrive connects over TCP, asks for something, and waits until that has brought a room.
func (c *child) arrive(ctx context.Context, who identity, ask func(*fighter)) (f *fighter, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("the server did not let the player in"))
	defer cancel()
	f = new(fighter)
	f.Client, err = client.Connect(ctx, client.Options{HasEditor: true, Dial: func(ctx context.Context) (conn net.Conn, err error) {
		conn, f.socket, err = who.connect(ctx, c.tcp)
		return conn, err
	}})
	if err != nil {
		return nil, err
	}
	f.SetView(viewX, viewY)
	ask(f)
	for !f.Present && err == nil {
		select {
		case news := <-f.News():
			if f.Take(news); f.Refused != "" {
				err = errors.New(f.Refused)
			} else {
				err = f.Err
			}
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	if err != nil {
		f.Drop()
		return nil, err
	}
	return f, nil
}

func classOf(player int) string { return rules.Classes[player%len(rules.Classes)] }

// fight plays until ctx ends, or returns why the link did.
func (f *fighter) fight(ctx context.Context, random *rand.Rand, done *deeds) error {
	think := time.NewTicker(thinkInterval)
	defer think.Stop()
	for f.Err == nil {
		select {
		case news := <-f.News():
			if f.Take(news); f.heed != nil {
				f.heed()
			}
			f.count(done)
			if f.answered != nil && f.Me.Acked == f.Me.Sent && !f.sentAt.IsZero() {
				f.answered(time.Since(f.sentAt))
				f.sentAt = time.Time{}
			}
		case <-think.C:
			sent, at := f.Me.Sent, time.Now()
			if f.indulge == nil || f.Present && !f.indulge() {
				f.act(func() rules.Intent { return f.approach(random) })
			}
			if f.Me.Sent != sent {
				f.sentAt = at
			}
		case <-ctx.Done():
			return nil
		}
	}
	return f.Err
}

func (f *fighter) count(done *deeds) {
	for _, e := range f.Events {
		switch mine := e.By != nil && e.By.ID == f.Me.ID; {
		case e.Kind == client.Hit && mine:
			done.hits.Add(1)
		case e.Kind == client.Died && mine:
			done.kills.Add(1)
		case e.Kind == client.Died && e.Object.ID == f.Me.ID:
			done.deaths.Add(1)
		}
	}
	f.Events = f.Events[:0]
}

// act strikes at any prey in reach, or else moves.
func (f *fighter) act(move func() rules.Intent) {
	now := f.Now()
	ready := func(a rules.Action) bool {
		wait, ok := f.Wait(a, now)
		return ok && wait == 0
	}
	if !ready(rules.Step) || f.Me.Body.Doing == rules.Dead {
		return
	}
	aim, found := f.Me.Kit.Aim(rules.Attack, f.Me.Body, f.Board(), func(c grid.Cell) bool { return f.isPrey(f.CreatureAt(c)) })
	switch {
	case !found:
		f.Do(move(), now)
	case ready(rules.Skill):
		f.Do(rules.Intent{Action: rules.Skill, Dir: aim}, now)
	case ready(rules.Attack):
		f.Do(rules.Intent{Action: rules.Attack, Dir: aim}, now)
	}
}

func (f *fighter) isPrey(o *client.Object) bool {
	return f.Foe(o) && o.Template.Family() == rules.Monster
}

// approach returns a step toward the nearest prey or loot, or any way if there is none or it is blocked.
func (f *fighter) approach(random *rand.Rand) rules.Intent {
	here := f.Me.Body.Cell
	var goal *client.Object
	for _, o := range f.Objects() {
		wanted := f.isPrey(o) || o.Template.Family() == rules.Item
		if wanted && o.Cell != here && (goal == nil || here.Distance(o.Cell) < here.Distance(goal.Cell)) {
			goal = o
		}
	}
	if goal != nil {
		step := rules.Intent{Action: rules.Step, Dir: here.Toward(goal.Cell)}
		if _, refusal := f.Predict(step, f.Now()); refusal == rules.Done {
			return step
		}
	}
	ways := [...]rules.Action{rules.Step, rules.Step, rules.Jump, rules.Teleport}
	return rules.Intent{Action: ways[random.IntN(len(ways))], Dir: anyDir(random)}
}
