package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheLedgerAllowsOnlyWhatTheManualDoes(t *testing.T) {
	at := func(seconds float64) time.Time { return time.UnixMilli(int64(1e6 + 1000*seconds)) }
	outage := fault{postgresPart, killed, at(10.5), at(20)}
	for name, c := range map[string]struct {
		faults []fault
		now    purse
		want   string
	}{
		"a pile":                      {nil, purse{70, 1}, "<nil>"},
		"a pile twice":                {nil, purse{80, 1}, "can give only"},
		"an item that was not bought": {nil, purse{60, 2}, "can give only"},
		"half a purchase":             {nil, purse{10, 0}, "never had"},
		"a loss for no reason":        {nil, purse{60, 0}, "no fault allows"},
		"a kill's last second":        {[]fault{{2, killed, at(11.5), at(13)}}, purse{60, 0}, "<nil>"},
		"more than that":              {[]fault{{2, killed, at(11.5), at(13)}}, purse{50, 0}, "no fault allows"},
		"a clean stop":                {[]fault{{0, stopped, at(11.5), at(13)}}, purse{60, 0}, "no fault allows"},
		"an outage alone":             {[]fault{outage, {natsPart, killed, at(11), at(20)}}, purse{60, 0}, "no fault allows"},
		"its door lost in an outage":  {[]fault{outage, {0, paused, at(15), at(30)}}, purse{50, 0}, "<nil>"},
		"another node lost in it":     {[]fault{outage, {1, killed, at(15), at(30)}}, purse{50, 0}, "no fault allows"},
		"its door lost well after it": {[]fault{outage, {0, killed, at(23), at(30)}}, purse{50, 0}, "no fault allows"},
	} {
		l := ledger{mayGain: purse{pile, 0}, history: []entry{{purse{50, 0}, at(1), 0}, {purse{60, 0}, at(10), 0}, {purse{60, 1}, at(11), 0}}}
		if got := fmt.Sprint(l.see(entry{c.now, at(25), 1}, &faultLog{all: c.faults}).err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %q", name, got, c.want)
		}
	}
}
