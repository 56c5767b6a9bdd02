// Package e2e holds the tests of the whole game. Each starts a server on
// loopback, and joins it as people and programs do.
//
// The harness is server_test.go, player_test.go, robot_test.go, raw_test.go,
// proxy_test.go, process_test.go, realm_test.go, and for release 1 history_test.go and tap_test.go.
// All that it starts ends with the test.
package e2e

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/grid"
	"github.com/cango/cango/maps"
)

// patience is how long any wait lasts: long enough for a busy machine with the
// race detector on.
const patience = 45 * time.Second

func TestMain(m *testing.M) {
	// These tests wait on the game's clock far more than they compute, so more
	// run at once than there are cores. The command line can still say otherwise.
	if err := flag.Set("test.parallel", "12"); err != nil {
		panic(err)
	}
	var err error
	if binaryDir, err = os.MkdirTemp("", "cango-e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryDir)
	m.Run()
}

// yard is a map for tests that need only somewhere to stand.
const yard = `
##########
#........#
#@.......#
#........#
##########`

// server is a running host.
type server struct {
	t          *testing.T
	tcp, ssh   string
	log        *transcript
	terrain    *grid.Grid
	data, maps string
	// troubled is set by a test that expects errors in the log.
	troubled bool
	// stop stops it as a signal would, and waits for that.
	stop func()
}

// serve hosts one map, with both doors open, and with the settings as change leaves them.
func serve(t *testing.T, text string, change ...func(*host.Settings)) *server {
	t.Helper()
	settings := host.Settings{Data: t.TempDir(), TCP: "127.0.0.1:0", SSH: "127.0.0.1:0"}
	settings.Maps = draw(t, map[string]string{"yard": text})
	for _, change := range change {
		change(&settings)
	}
	world, err := maps.Load(settings.Maps)
	check(t, err)
	s := &server{t: t, log: newTranscript(t), terrain: world.First().Grid, data: settings.Data, maps: settings.Maps}

	ctx, cancel := context.WithCancel(context.Background())
	ready, out := io.Pipe()
	ended := background(func() error {
		err := host.Run(ctx, settings, func(line string) { fmt.Fprintln(out, line) }, io.Discard, slog.New(slog.NewTextHandler(s.log, nil)))
		out.CloseWithError(err)
		return err
	})
	s.stop = sync.OnceFunc(func() {
		cancel()
		check(t, ended.wait(t, "the server to stop"))
	})
	t.Cleanup(func() {
		if log := s.log.String(); t.Failed() || !s.troubled && strings.Contains(log, "level=ERROR") {
			t.Errorf("the server's log is:\n%s", log)
		}
	})
	t.Cleanup(s.stop)
	_, err = fmt.Fscanf(ready, "ready tcp=%s ssh=%s\n", &s.tcp, &s.ssh)
	check(t, err)
	return s
}

// fileOf returns the file of a map, or a name that is a file's already.
func fileOf(name string) string {
	if filepath.Ext(name) == "" {
		return name + ".map"
	}
	return name
}

// draw writes maps, by name, into a new folder.
func draw(t *testing.T, texts map[string]string) string {
	dir := t.TempDir()
	for name, text := range texts {
		check(t, os.WriteFile(filepath.Join(dir, fileOf(name)), []byte(text), 0o600))
	}
	return dir
}

// transcript is a log that can be waited on.
type transcript struct {
	t       *testing.T
	mu      sync.Mutex
	lines   []string
	changed chan struct{} // closed and replaced on every write
}

func newTranscript(t *testing.T) *transcript { return &transcript{t: t, changed: make(chan struct{})} }

func (l *transcript) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, string(line))
	close(l.changed)
	l.changed = make(chan struct{})
	return len(line), nil
}

// follow takes lines from r until it ends.
func (l *transcript) follow(r io.Reader) {
	for lines := bufio.NewScanner(r); lines.Scan(); {
		fmt.Fprintln(l, lines.Text())
	}
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.lines, "")
}

// waitFor waits for one line that holds all the parts.
func (l *transcript) waitFor(parts ...string) {
	l.t.Helper()
	for timeout := time.After(patience); ; {
		l.mu.Lock()
		found := slices.ContainsFunc(l.lines, func(line string) bool { return containsAll(line, parts...) })
		changed := l.changed
		l.mu.Unlock()
		if found {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			l.t.Fatalf("gave up waiting for a log line with %q", parts)
		}
	}
}

// task is a function that runs beside the test.
type task struct {
	done chan struct{}
	err  error
}

func background(run func() error) *task {
	k := &task{done: make(chan struct{})}
	go func() {
		defer close(k.done)
		k.err = run()
	}()
	return k
}

// wait returns the task's result.
func (k *task) wait(t *testing.T, what string) error {
	t.Helper()
	select {
	case <-k.done:
	case <-time.After(patience):
		t.Fatalf("gave up waiting for %s", what)
	}
	return k.err
}

func containsAll(text string, parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError fails the test unless err says all the parts.
func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || !containsAll(err.Error(), parts...) {
		t.Errorf("the error is %v; want one with %q", err, parts)
	}
}

// get returns the status and the body of a page at the metrics address.
func (s *server) get(path string) string {
	t := s.t
	t.Helper()
	s.log.waitFor("serving metrics")
	base := "http://" + regexp.MustCompile(`serving metrics" addr=(\S+)`).FindStringSubmatch(s.log.String())[1]
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, base+path, nil)
	check(t, err)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return fmt.Sprintln(response.StatusCode, string(body))
}

// eventually waits for what can only be polled.
func eventually(t *testing.T, what string, cond func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !cond(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// wantTrouble waits until the log, /healthz and admin status all tell of it.
func (s *server) wantTrouble(words string) {
	s.t.Helper()
	s.log.waitFor(words)
	eventually(s.t, "503 and "+words, func() bool { return containsAll(s.get("/healthz"), "503", words) })
	eventually(s.t, "the admin socket", func() bool {
		out, _ := cango(s.t, "admin", "--data", s.data, "status").Output() // its socket may have yet to be made again
		return strings.Contains(string(out), words)
	})
}

func (s *server) wantHealthy() {
	s.t.Helper()
	eventually(s.t, "health", func() bool { return strings.HasPrefix(s.get("/healthz"), "200 ok") })
}
