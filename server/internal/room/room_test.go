package room

import (
	"errors"
	"testing"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

// bystander is an occupant that only notes whether it is gone.
type bystander struct{ gone bool }

func (*bystander) Frame([]byte)     {}
func (*bystander) Save(Snapshot)    {}
func (*bystander) Reject(error)     {}
func (b *bystander) Gone(Departure) { b.gone = true }

func TestOfTwoConnectionsTheHigherRankWinsInEitherOrder(t *testing.T) {
	atlas, err := NewAtlas(maps.Builtin(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var id grid.ID
	r := New(atlas, world.RoomID{Map: "town"}, 1, func() grid.ID { id++; return id })
	join := func(rank int64) (*bystander, error) {
		occupant := new(bystander)
		_, err := r.Join(Request{Snapshot: Snapshot{Character: world.Character{ID: 1, Class: "mage"}}, Rank: rank}, occupant, 0)
		return occupant, err
	}
	first, _ := join(1)
	third, _ := join(3)
	if _, err := join(2); !errors.Is(err, ErrSuperseded) || !first.gone || third.gone || len(r.members) != 1 {
		t.Errorf("the late one got %v; gone: %v and %v", err, first.gone, third.gone)
	}
}

func TestTheFrameRateFallsUnderStrainAndRecovers(t *testing.T) {
	var p pacer
	interval := shortestInterval
	after := func(updates int, wait time.Duration) rules.Millis {
		for range updates {
			interval = p.adjust(interval, wait)
		}
		return interval
	}
	if got := after(1, time.Second); got != shortestInterval {
		t.Errorf("one hiccup made it %d ms", got)
	}
	if got := after(20, 2*strained); got != longestInterval {
		t.Errorf("two seconds of strain made it %d ms", got)
	}
	if got := after(80, 0); got != shortestInterval {
		t.Errorf("eight seconds of ease left it at %d ms", got)
	}
}
