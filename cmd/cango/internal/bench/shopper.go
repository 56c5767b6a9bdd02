package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
)

const (
	// wares are so many kinds of item that a stack of each takes hours to buy.
	wares = 40
	// longestStay at one node is short, so that a fault finds someone between two.
	longestStay = 6 * time.Second
)

// marketWorld returns three rooms in a ring, strewn with gold and merchants, and their rules.
func marketWorld(players int) (maps map[string]string, tuning string) {
	// A run pays nothing, so it must leave a purse as it was.
	tuning = clubRules() + fmt.Sprintf("[loot]\npile = %d\nrespawn_ms = 1000\n[run]\ngold = 0\ngear_percent = 0\n", pile)
	var stock []string
	for n := range wares {
		tuning += fmt.Sprintf("[item.ware%d]\nname = \"Ware\"\nheal = 1\nprice = %d\n", n, price)
		stock = append(stock, fmt.Sprintf(`"ware%d"`, n))
	}
	side := 10 + players/8
	names, maps := []string{"east", "north", "west"}, map[string]string{}
	for i, name := range names {
		settings := fmt.Sprintf("[legend]\nM = { npc = \"Pedlar\", sells = [%s] }\n\">\" = { portal = %q }\n", strings.Join(stock, ", "), names[(i+1)%len(names)])
		maps[name] = field(side, settings+clubLegend(), strings.Repeat("$$$$$$$$$$$$$$$$$MMO>", side*side/33))
	}
	return maps, tuning
}

// shopper is a bot that picks up gold, buys with it, and goes from node to node.
type shopper struct {
	*clusterSoak
	*member
	ledger
	class string
	// door is the node that it last dialled.
	door atomic.Int64
}

// visit enters by any node, and plays while stay says so. It reports whether it was in the game at the end.
func (s *shopper) visit(ctx context.Context, stay func(*client.Client) bool) bool {
	c, err := client.Connect(ctx, client.Options{Reconnect: true, Dial: func(ctx context.Context) (net.Conn, error) {
		door := (s.door.Load() + 1 + int64(rand.IntN(nodes-1))) % nodes
		s.door.Store(door)
		conn, _, err := s.connect(ctx, *s.addrs[door].Load())
		return conn, err
	}})
	if err != nil {
		return false
	}
	defer func() {
		if s.random.IntN(2) == 0 {
			c.Close()
		}
		c.Drop()
	}()
	think := time.NewTicker(thinkInterval)
	defer think.Stop()
	c.SetView(viewX, viewY)
	for s.enter(c, s.class); c.Err == nil && c.Refused == ""; {
		select {
		case news := <-c.News():
			c.Take(news)
			s.heed(c)
			c.Events = c.Events[:0]
			s.audit(c)
		case <-think.C:
			if c.Present && !stay(c) {
				s.visits.Add(1)
				return true
			}
		case <-ctx.Done():
			return false
		}
	}
	return false
}

func (s *shopper) audit(c *client.Client) {
	if !c.Present || c.Me.Sheet == nil || c.Me.Sheet.GetRun() != nil {
		return
	}
	now := entry{purse: purse{earned: c.Me.Sheet.GetGold()}, seen: time.Now(), door: int(s.door.Load())}
	for _, item := range c.Me.Sheet.GetItems() {
		if !isKeepsake(item) {
			now.items += int64(item.GetCount())
		}
	}
	now.earned += price * now.items
	s.judge(s.name, s.see(now, &s.faults))
	if c.Me.Acked == c.Me.Sent {
		s.mayGain = purse{}
	}
}

// frequent shops until ctx ends.
func (s *shopper) frequent(ctx context.Context) {
	for sleep(ctx, time.Duration(s.random.Int64N(int64(time.Second)))) == nil {
		turns := s.random.IntN(int(longestStay / thinkInterval))
		s.visit(ctx, func(c *client.Client) bool {
			if !s.indulge(c) {
				s.act(c) // also on the last turn, so as to leave with a command under way
			}
			turns--
			return turns > 0
		})
	}
}

// act gives one command at a time, so that each gain can be traced to one.
func (s *shopper) act(c *client.Client) {
	if wait, ok := c.Wait(rules.Step, c.Now()); !ok || wait > 0 || c.Me.Acked != c.Me.Sent {
		return
	}
	if c.Me.Sheet.GetGold() >= price && s.random.IntN(3) == 0 {
		s.mayGain.items++
		c.Do(rules.Intent{Action: rules.Buy, Item: fmt.Sprint("ware", s.random.IntN(wares))}, c.Now())
		return
	}
	s.mayGain.earned += pile
	c.Do(rules.Intent{Action: rules.Step, Dir: anyDir(s.random)}, c.Now())
}
