package bench

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"
)

// The bounds of docs/cluster.md.
const (
	// crashLoss is how much a node may take with it.
	crashLoss = time.Second
	// catchUp is how long a node may need to save, once PostgreSQL is back.
	catchUp = 2 * time.Second
)

// The prices in a cluster soak. With nothing else to gain or lose, a purse only grows.
const pile, price = 10, 50

// purse is all the gold that a character has ever picked up, and the items bought with some of it.
type purse struct{ earned, items int64 }

// entry is a purse, with when a client first saw it and through which node.
type entry struct {
	purse
	seen time.Time
	door int
}

// ledger follows one character's purse, and judges each change of it.
type ledger struct {
	history []entry
	// mayGain is the most that the commands which are not yet answered can add.
	mayGain purse
}

// verdict is what a change of a purse was.
type verdict struct {
	// lost is how much went, and span how long before the fault the first of it was earned.
	lost purse
	span time.Duration
	err  error
}

func (l *ledger) last() purse { return l.history[len(l.history)-1].purse }

// see takes a purse as a client is shown it.
func (l *ledger) see(now entry, faults *faultLog) (v verdict) {
	was := l.last()
	if now.purse == was {
		return v
	}
	gain := purse{now.earned - was.earned, now.items - was.items}
	switch i := slices.IndexFunc(l.history, func(e entry) bool { return e.purse == now.purse }); {
	case i >= 0:
		first := l.history[i+1]
		span, allowed := faults.excuse(first, now.seen)
		v.lost, v.span = purse{-gain.earned, -gain.items}, span
		if !allowed {
			v.err = fmt.Errorf("lost %d gold and %d purchases, from %s on, which no fault allows", v.lost.earned, v.lost.items, first.seen.Format(clock))
		}
		l.history = l.history[:i+1]
		return v
	case gain.earned < 0 || gain.items < 0 || gain.earned%pile != 0:
		v.err = fmt.Errorf("went from %+v to %+v, which it never had", was, now.purse)
	case gain.earned > l.mayGain.earned || gain.items > l.mayGain.items:
		v.err = fmt.Errorf("gained %+v by commands that can give only %+v", gain, l.mayGain)
	}
	l.mayGain = purse{l.mayGain.earned - gain.earned, l.mayGain.items - gain.items}
	l.history = append(l.history, now)
	return v
}

const clock = "15:04:05.000"

// The parts of a cluster are its nodes, from 0, and then these.
const (
	postgresPart = nodes + iota
	natsPart
	parts
)

// The ways for a part to fail.
const (
	killed  = "killed"
	paused  = "paused"
	stopped = "stopped"
)

// fault is a time for which one part was away. until is zero while it still is.
type fault struct {
	part        int
	how         string
	from, until time.Time
}

type faultLog struct {
	mu  sync.Mutex
	all []fault
}

// begin notes a fault, and returns what ends it.
func (l *faultLog) begin(part int, how string) (end func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := len(l.all)
	l.all = append(l.all, fault{part: part, how: how, from: time.Now()})
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.all[i].until = time.Now()
	}
}

// excuse reports whether a fault allows the loss of an entry and all after it, and how long before that fault it was seen.
func (l *faultLog) excuse(first entry, noticed time.Time) (span time.Duration, allowed bool) {
	const inFlight = 250 * time.Millisecond // a client sees things a little after they happen
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range l.all {
		span = f.from.Sub(first.seen)
		if f.part >= nodes || f.from.After(noticed) {
			continue
		}
		if f.how != stopped && span >= -inFlight && span <= crashLoss {
			return span, true
		}
		// A door that could not save for a while takes all of that time with it. A stop takes some seconds.
		awayAt := f.from
		if f.how == stopped {
			awayAt = cmp.Or(f.until, noticed)
		}
		if f.part == first.door && first.seen.Before(awayAt.Add(inFlight)) && slices.ContainsFunc(l.all, func(outage fault) bool {
			return outage.part == postgresPart && outage.from.Sub(first.seen) <= crashLoss && outage.from.Before(awayAt) &&
				(outage.until.IsZero() || f.from.Sub(outage.until) <= catchUp)
		}) {
			return span, true
		}
	}
	return 0, false
}
