package sim

import "github.com/cango/cango/internal/rules"

// clock is fake time. What is due at the same moment runs in the order asked for.
type clock struct {
	now rules.Millis
	due map[rules.Millis][]func()
}

func (c *clock) after(wait rules.Millis, do func()) {
	at := c.now + max(wait, 0)
	c.due[at] = append(c.due[at], do)
}

// run lets span go by.
func (c *clock) run(span rules.Millis) { c.await(span, func() bool { return false }) }

// await lets time go by until done, and reports whether that came within the limit.
func (c *clock) await(limit rules.Millis, done func() bool) bool {
	for end := c.now + limit; ; c.now++ {
		for jobs := c.due[c.now]; jobs != nil; jobs = c.due[c.now] {
			delete(c.due, c.now)
			for _, do := range jobs {
				do()
			}
		}
		if ok := done(); ok || c.now == end {
			return ok
		}
	}
}
