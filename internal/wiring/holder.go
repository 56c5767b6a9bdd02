package wiring

import "cmp"

// Holder is embedded in a maps.Map, which so carries its wiring without that becoming part of the public API.
type Holder struct{ room *Room }

// Hold returns a Holder of r.
func Hold(r *Room) Holder { return Holder{r} }

func (h Holder) wiring() *Room { return h.room }

var unwired Room

// Of returns the wiring of a *maps.Map. One that a program has put together has none.
func Of(m interface{ wiring() *Room }) *Room { return cmp.Or(m.wiring(), &unwired) }
