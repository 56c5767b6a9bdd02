package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/cango/cango/cmd/cango/internal/settings"
	"github.com/cango/cango/cmd/cango/internal/sshdoor"
	"github.com/cango/cango/internal/keyfile"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server"
)

// Off, as an address, keeps a door shut.
const Off = "off"

// Settings is how a host wants the server run. Declare explains each. A limit of 0 is its default.
type Settings struct {
	Data, TCP, SSH, Metrics string
	Maps, Rules, Words      string
	Allow, Proxies          []string
	LogLevel, LogFormat     string
	// Server is passed on, with what follows from the settings above.
	Server server.Config

	SSHChannels, SSHRequests int
	Terminal                 sshdoor.TerminalLimits
}

// Declare makes every setting but Data a flag, with its default.
func (s *Settings) Declare(f *pflag.FlagSet) {
	c, most, usual := &s.Server, &s.Server.Limits, server.Limits{}.WithDefaults()
	f.SortFlags = false
	f.StringVar(&s.TCP, "tcp", ":7777", "`address` for cango play, or off")
	f.StringVar(&s.SSH, "ssh", ":2222", "`address` for ssh, or off")
	f.StringVar(&s.Maps, "maps", "", "`path` of a map, a folder or a .zip to host, instead of the built-in world")
	f.StringVar(&s.Rules, "rules", "", "rules `file` to lay over the built-in one")
	f.StringVar(&c.MOTD, "motd", "", "message of the day, as `text` for the title screen")
	f.BoolVar(&c.Private, "private", false, "let in only allowed keys")
	settings.ListVar(f, &s.Allow, "allow", "allowed `keys`, as fingerprints or public keys; makes the server private")
	f.StringVar(&c.Password, "password", "", "invite `password` that allows a key; makes the server private")
	f.StringVar(&c.Guests, "guests", "play", "`what` players without a key may do: play, silent or off")
	f.StringVar(&s.Words, "refused-words", "", "`file` of words, one on each line, that new names may not hold")
	f.StringVar(&s.Metrics, "metrics", Off, "`address` for /metrics, /healthz and /debug/pprof, or off; keep it private")
	f.StringVar(&s.LogLevel, "log-level", "info", "least `level` to log: debug, info, warn or error")
	f.StringVar(&s.LogFormat, "log-format", "text", "log `format`: text or json")
	settings.DurationVar(f, &c.StopWarning, "stop-warning", 2*time.Second, "how long players are warned before the server stops")
	f.StringSliceVar(&s.Proxies, "proxy-from", nil, "`addresses` or prefixes of load balancers that send a PROXY header")
	f.StringVar(&c.Database, "db", "", "PostgreSQL `URL` for the saves and keys, instead of the data folder")
	f.StringVar(&c.NATS, "nats", "", "NATS `URL`, or several with commas, that joins servers with one --db into one world")
	f.StringVar(&c.Advertise, "advertise", "", "`address` at which other nodes reach the TCP door, if not its own")
	f.BoolVar(&c.DoorsOnly, "doors-only", false, "admit players, and leave the rooms to other nodes")

	f.IntVar(&most.Players, "max-players", usual.Players, "players in the game at once")
	f.IntVar(&most.Watchers, "max-watchers", usual.Watchers, "watchers at once, beside the players")
	f.IntVar(&most.ReplayMiB, "max-replay-mib", usual.ReplayMiB, "MiB of the saves for recordings of the best daily runs")
	f.IntVar(&most.ConnectionsPerAddress, "max-connections-per-address", usual.ConnectionsPerAddress, "connections from one address, or one IPv6 /64")
	f.IntVar(&most.AccountsPerAddress, "max-accounts-per-address", usual.AccountsPerAddress, "new accounts from one address in an hour")
	f.BoolVar(&most.Loopback, "limit-loopback", false, "hold this machine to the limits for each address too")
	f.IntVar(&most.Handshakes, "max-handshakes", usual.Handshakes, "unfinished handshakes; one more closes the oldest")
	settings.DurationVar(f, &most.HandshakeTimeout, "handshake-timeout", usual.HandshakeTimeout, "time allowed for a handshake")
	f.IntVar(&s.SSHChannels, "max-ssh-channels", sshdoor.DefaultMaxChannels, "sessions on one SSH connection")
	f.IntVar(&s.SSHRequests, "max-ssh-requests", sshdoor.DefaultMaxRequests, "requests on one SSH connection, keepalives and resizes apart")
	f.IntVar(&most.Streams, "max-streams", usual.Streams, "yamux streams opened on one connection")
	f.IntVar(&most.MessageBytes, "max-message", usual.MessageBytes, "bytes in one message from a client")
	terminal := sshdoor.TerminalLimits{}.WithDefaults()
	f.IntVar(&s.Terminal.InputRate, "max-input", terminal.InputRate, "bytes a second read from an SSH terminal")
	f.IntVar(&s.Terminal.Paste, "max-paste", terminal.Paste, "bytes kept of a paste over SSH")
	f.IntVar(&s.Terminal.Width, "max-columns", terminal.Width, "columns drawn for an SSH terminal")
	f.IntVar(&s.Terminal.Height, "max-rows", terminal.Height, "rows drawn for an SSH terminal")
	f.IntVar(&most.ChatPerMinute, "max-chat", usual.ChatPerMinute, "lines of chat a minute from one player")
	f.IntVar(&most.ChatBurst, "max-chat-burst", usual.ChatBurst, "lines of chat at once from one player")
	settings.DurationVar(f, &most.Idle, "idle-timeout", usual.Idle, "how long a player may do nothing")
}

// Check says what is wrong with settings that came from Declare's flags.
func (s *Settings) Check(f *pflag.FlagSet) (err error) {
	least := map[string]int{"max-streams": limits.Streams, "max-message": limits.MessageBytes / 2, "max-columns": 40, "max-rows": 12}
	most := map[string]int{"max-message": wire.MaxDown, "max-paste": limits.PasteBytes, "max-columns": limits.Columns, "max-rows": limits.Rows}
	blame := func(name, text string) { err = errors.Join(err, errors.New(settings.Origin(f.Lookup(name))+text)) }
	f.VisitAll(func(flag *pflag.Flag) {
		if n, isNot := f.GetInt(flag.Name); isNot == nil && n < max(least[flag.Name], 1) {
			blame(flag.Name, fmt.Sprintf(" must be %d or more", max(least[flag.Name], 1)))
		} else if isNot == nil && most[flag.Name] > 0 && n > most[flag.Name] {
			blame(flag.Name, fmt.Sprintf(" must be %d or less", most[flag.Name]))
		}
		if d, isNot := f.GetDuration(flag.Name); isNot == nil && (d < 0 || d == 0 && flag.Name != "stop-warning") {
			blame(flag.Name, " must be more than 0")
		}
	})
	for _, name := range []string{"tcp", "ssh", "metrics"} {
		addr := f.Lookup(name).Value.String()
		if _, _, bad := net.SplitHostPort(addr); bad != nil && addr != Off && addr != "" {
			blame(name, " must be HOST:PORT, :PORT or off")
		}
	}
	for _, name := range []string{"maps", "rules"} {
		path := f.Lookup(name).Value.String()
		// A flag's mistake is on the screen already, and is named when the file is opened.
		if _, bad := os.Stat(path); path != "" && errors.Is(bad, fs.ErrNotExist) && settings.Origin(f.Lookup(name)) != "--"+name {
			blame(name, fmt.Sprintf(": there is no %s; a path is relative to the settings file, and ~ is not expanded", path))
		}
	}
	if s.TCP == Off && s.SSH == Off {
		err = errors.Join(err, errors.New("both doors are off, so nobody could join"))
	}
	switch c := s.Server; {
	case c.NATS != "" && c.Database == "":
		blame("nats", " needs --db, where the nodes keep their saves")
	case c.NATS == "" && (c.DoorsOnly || c.Advertise != ""):
		err = errors.Join(err, errors.New("--doors-only and --advertise are for a cluster, and need --nats"))
	case c.NATS != "" && s.TCP == Off && !c.DoorsOnly:
		err = errors.Join(err, errors.New("other nodes reach this one's rooms by its TCP door: open it, or give --doors-only"))
	case c.Advertise != "":
		if _, _, bad := net.SplitHostPort(c.Advertise); bad != nil {
			blame("advertise", " must be HOST:PORT")
		}
	}
	_, configErr := s.serverConfig()
	_, logErr := s.Logger(io.Discard)
	for _, each := range []error{configErr, logErr} {
		if bad, ok := errors.AsType[badSetting](each); ok {
			blame(bad.name, bad.text)
		}
	}
	return err
}

// badSetting is a fault in one setting. text follows its name.
type badSetting struct{ name, text string }

func (b badSetting) Error() string { return "--" + b.name + b.text }

func (s *Settings) serverConfig() (server.Config, error) {
	c := s.Server
	c.DataDir, c.Admin = s.Data, true
	if !slices.Contains([]string{"", "play", "silent", Off}, c.Guests) {
		return c, badSetting{"guests", " must be play, silent or off"}
	}
	words, err := readWords(s.Words)
	if err != nil {
		return c, badSetting{"refused-words", ": " + err.Error()}
	}
	c.RefusedWords = words
	for _, keys := range s.Allow {
		fingerprints, err := keyfile.ParseFingerprints(keys)
		if err == nil && fingerprints == nil && keys != "" { // which must not leave the server open to all
			err = errors.New("this names no key")
		}
		if err != nil {
			return c, badSetting{"allow", ": " + err.Error()}
		}
		c.Allow = append(c.Allow, fingerprints...)
	}
	for _, from := range s.Proxies {
		prefix, err := quota.ParseExact(from)
		if err != nil {
			return c, badSetting{"proxy-from", fmt.Sprintf(": %q is not an address or a prefix, such as 10.0.0.0/8", from)}
		}
		c.Proxies = append(c.Proxies, prefix)
	}
	return c, nil
}

// Logger returns the log that the settings ask for.
func (s *Settings) Logger(w io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(s.LogLevel)) != nil {
		return nil, badSetting{"log-level", " must be debug, info, warn or error"}
	}
	switch options := (&slog.HandlerOptions{Level: level}); s.LogFormat {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	}
	return nil, badSetting{"log-format", " must be text or json"}
}
