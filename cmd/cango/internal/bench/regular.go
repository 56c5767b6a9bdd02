package bench

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// One visit in sshEvery is over SSH, and one in stallEvery stops reading for a while.
	sshEvery, stallEvery = 4, 3
	// longestVisit and longestStall are for a long soak. The stall outlasts a native client's pings.
	longestVisit, longestStall = 40 * time.Second, 30 * time.Second
	// longestAbsence lets some return to a body that still lingers, and others not.
	longestAbsence = 8 * time.Second
	// stallGrace is how long after a stall a drop may still be its doing.
	stallGrace = 2 * time.Second
	// sshKeys steps more than it strikes, and never drinks a potion.
	sshKeys = "wasdwasdwasd    efxcv1b"
)

// errands are refused in a fight, so a regular tries one as it enters.
var errands = []string{"/depths", "/daily", "/giveup", "/join FRIEND", "/join FRIEND", "/join FRIEND", "/edit", "/edit", "/edit", "/edit"}

// regular is an honest player in a soak, who comes again and again by either door.
type regular struct {
	*soak
	*member
	number int
	// owns is the most that its clients have seen it have.
	owns   holdings
	visits int
}

// upTo returns a random time of at most limit, or less in a short soak.
func (r *regular) upTo(limit time.Duration) time.Duration {
	return time.Duration(r.random.Int64N(int64(min(limit, r.load.Span/4))))
}

// frequent comes and goes until ctx ends.
func (r *regular) frequent(ctx context.Context) {
	for ctx.Err() == nil {
		r.visit(ctx, func(s *socket) (context.Context, context.CancelFunc) {
			stay := thinkInterval + r.upTo(longestVisit)
			if r.visits%stallEvery == 0 {
				stall := r.upTo(longestStall)
				time.AfterFunc(stay/2, func() { s.stall(stall) })
				stay += stall
				r.stalls.Add(1)
			}
			return context.WithTimeout(ctx, stay)
		})
		_ = sleep(ctx, r.upTo(longestAbsence)) // the loop sees that ctx has ended
	}
}

// A stay is given a visit's socket once the player is in the game, and returns what ends the visit.
type stay func(*socket) (context.Context, context.CancelFunc)

// visit enters, plays, and then either says goodbye or vanishes.
func (r *regular) visit(ctx context.Context, until stay) {
	r.visits++
	door := r.visitByTCP
	if (r.number+r.visits)%sshEvery == 0 {
		door = r.visitBySSH
	}
	switch s, err := door(ctx, until, r.random.IntN(2) == 0); {
	case err == nil || ctx.Err() != nil || r.stopping.Load():
	case s != nil && s.stalledWithin(stallGrace):
		r.stalledDrops.Add(1)
	default:
		r.drops.Add(1)
		r.fail(fmt.Errorf("%s was dropped or kept out: %w", r.name, err))
	}
}

func (r *regular) visitByTCP(ctx context.Context, until stay, vanish bool) (*socket, error) {
	f, err := r.enterByTCP(ctx)
	if err != nil {
		return nil, err
	}
	r.tcpVisits.Add(1)
	f.Say(r.fill(f.Client, errands[r.random.IntN(len(errands))]))
	f.indulge = func() bool { return r.indulge(f.Client) || r.cast(f.Client) }
	ctx, cancel := until(f.socket)
	defer cancel()
	err = f.fight(ctx, r.random, &r.deeds)
	if vanish {
		r.vanished.Add(1)
		f.Drop()
	} else {
		f.Close()
	}
	return f.socket, err
}

func (r *regular) enterByTCP(ctx context.Context) (*fighter, error) {
	kept := true
	f, err := r.server.arrive(ctx, r.identity, func(f *fighter) { kept = r.enter(f.Client, classOf(r.number)) })
	if err != nil {
		r.saves = 0 // it cannot know what became of them
		return nil, err
	}
	if !kept {
		r.lose(errors.New("its options were lost"))
	}
	f.heed = func() { r.audit(f) }
	f.heed()
	f.count(&r.deeds)
	return f, nil
}

// audit checks that a character upstairs has all that it had.
func (r *regular) audit(f *fighter) {
	before := r.sheet
	if r.heed(f.Client); r.sheet == before || r.sheet.GetRun() != nil {
		return
	}
	now := sheetHoldings(r.sheet)
	if err := r.owns.missingFrom(now); err != nil {
		r.lose(err)
	}
	r.owns = now
}

func (r *regular) lose(err error) {
	r.losses.Add(1)
	r.fail(fmt.Errorf("%s: %w", r.name, err))
}

// look enters, and stays until it is upstairs.
func (r *regular) look(ctx context.Context) error {
	f, err := r.enterByTCP(ctx)
	if err != nil {
		return err
	}
	defer f.Drop()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	f.indulge = func() bool {
		if !r.surface(f.Client) {
			cancel()
		}
		return true
	}
	if err = f.fight(ctx, r.random, &r.deeds); err == nil && r.sheet.GetRun() != nil {
		err = fmt.Errorf("%s could not leave the Depths", r.name)
	}
	return err
}

func (r *regular) visitBySSH(ctx context.Context, until stay, vanish bool) (*socket, error) {
	p, err := r.server.enterBySSH(ctx, r.identity, 80, 24)
	if err != nil {
		return nil, err
	}
	defer p.cut()
	r.sshVisits.Add(1)
	below := onFloor.MatchString(p.text())
	if len(screenHoldings(p.text())) < len(onPanel) && !p.over() && !below {
		r.fail(errors.New("the soak cannot read the panel on this screen:\n" + p.text()))
	}
	ctx, cancel := until(p.socket)
	defer cancel()
	for sleep(ctx, thinkInterval) == nil {
		if p.over() {
			return p.socket, p.lastWords()
		}
		screen := p.text()
		if below = below || onFloor.MatchString(screen); !below {
			r.owns.raise(screenHoldings(screen))
		}
		p.press(string(sshKeys[r.random.IntN(len(sshKeys))]))
	}
	if vanish {
		r.vanished.Add(1)
		return p.socket, nil
	}
	p.press("qy")
	select {
	case <-p.ended:
	case <-time.After(stallGrace):
	}
	return p.socket, nil
}
