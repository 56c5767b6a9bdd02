package admin

import (
	"errors"
	"regexp"
	"strings"

	"github.com/xhit/go-str2duration/v2"
)

var leadingTime = regexp.MustCompile(`^(?:for +)?(-?\d\S*[a-z])(?: |$)`)

// TakeTime moves a time with which the reason begins, such as "2h" or "for 7d", into For.
func (r *Request) TakeTime() error {
	given := leadingTime.FindStringSubmatch(r.Text)
	if given == nil {
		return nil
	}
	span, err := str2duration.ParseDuration(given[1])
	switch {
	case err != nil:
		return nil //nolint:nilerr // a reason such as "3rd warning"
	case r.For != 0:
		return errors.New("give the time once: after the name, or with --for")
	case span <= 0:
		return errors.New("give a time above zero, or none for ever")
	}
	r.For, r.Text = span, strings.TrimSpace(r.Text[len(given[0]):])
	return nil
}
