package settings

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"github.com/xhit/go-str2duration/v2"
)

// DurationVar is pflag's, but also takes days and weeks: 7d, 2w.
func DurationVar(f *pflag.FlagSet, into *time.Duration, name string, usual time.Duration, usage string) {
	*into = usual
	f.Var((*duration)(into), name, usage)
}

type duration time.Duration

func (*duration) Type() string { return "duration" }

func (d *duration) String() string {
	if *d == 0 {
		return "0" // which the help does not show as a default
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	parsed, err := str2duration.ParseDuration(text)
	if err != nil {
		return errors.New(`give a time with its unit, such as "30s", "5m", "2h" or "7d"`)
	}
	*d = duration(parsed)
	return nil
}

// ListVar is pflag's StringSliceVar, but leaves the commas in each value to the caller.
func ListVar(f *pflag.FlagSet, into *[]string, name, usage string) {
	f.StringArrayVar(into, name, nil, usage)
	flag := f.Lookup(name)
	flag.Value, flag.DefValue = list{flag.Value, flag.Value.(pflag.SliceValue)}, ""
}

type list struct {
	pflag.Value
	pflag.SliceValue
}

func (list) Type() string { return "stringSlice" }

func (l list) String() string { return strings.Join(l.GetSlice(), ",") }
