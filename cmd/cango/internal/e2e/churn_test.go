package e2e

import (
	"bufio"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/internal/test/termtest"
)

// This test measures the whole process, so it runs alone.
func TestJoinsAndAbruptLeavesLeaveNothingBehind(t *testing.T) {
	slow.Test(t)
	const (
		joins, atOnce = 500, 7
		// A dropped player is kept for a minute, in case they resume, in less than this.
		heapEach = 8 << 10
		// spare allows for goroutines that come and go, such as a room's and the store's.
		spare = 5
	)
	plain := "+++\nspawn = \"anywhere\"\n+++\n" + strings.Repeat(strings.Repeat(".", 400)+"\n", 400)
	s := serve(t, plain, func(s *host.Settings) { s.Server.Limits.Players = 2 * joins }) // lingering bodies count
	visit := func(n int) {
		// In a test of its own, which lets go of all that the client held.
		t.Run("visit", func(t *testing.T) {
			[]func(*testing.T, string){s.dropBySSH, s.dropByTCP}[n%2](t, fmt.Sprint("p", n))
		})
	}
	goroutines := runtime.NumGoroutine()
	visit(joins) // what is made once counts as the start
	visit(joins + 1)
	heap := liveHeap()
	var visitors sync.WaitGroup
	for first := range atOnce {
		visitors.Go(func() {
			for n := first; n < joins && !t.Failed(); n += atOnce {
				visit(n)
			}
		})
	}
	visitors.Wait()

	settled := func() bool { return runtime.NumGoroutine() <= goroutines+spare && liveHeap() <= heap+joins*heapEach }
	for tick, end := time.Tick(100*time.Millisecond), time.Now().Add(patience); !settled() && time.Now().Before(end); {
		<-tick
	}
	t.Logf("goroutines went from %d to %d, and the heap from %d to %d KiB", goroutines, runtime.NumGoroutine(), heap>>10, liveHeap()>>10)
	if !settled() {
		t.Error("that is too much")
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // a pool keeps its things through one
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// dropBySSH enters the game, and is cut off when the test ends.
func (s *server) dropBySSH(t *testing.T, name string) {
	conn := termtest.Dial(t, s.ssh, name, termtest.NewSigner(t))
	defer time.AfterFunc(patience, func() { conn.Close() }).Stop()
	session, err := conn.NewSession()
	check(t, err)
	keys, err := session.StdinPipe()
	check(t, err)
	out, err := session.StdoutPipe()
	check(t, err)
	check(t, session.RequestPty("xterm-256color", rows, columns, nil))
	check(t, session.Shell())
	fmt.Fprint(keys, enter)
	for screen := bufio.NewReader(out); ; {
		text, err := screen.ReadString(',')
		if check(t, err); strings.HasSuffix(text, "Welcome,") {
			return
		}
	}
}

// dropByTCP enters the game, and hangs up without a goodbye.
func (s *server) dropByTCP(t *testing.T, name string) {
	dial, err := client.Dialer(s.tcp, t.TempDir())
	check(t, err)
	c, err := client.Connect(t.Context(), client.Options{Dial: dial, Name: name})
	check(t, err)
	defer c.Drop()
	c.Enter(name, "knight")
	for timeout := time.After(patience); !c.Present; {
		select {
		case news := <-c.News():
			if c.Take(news); c.Err != nil || c.Refused != "" {
				t.Fatal(c.Err, c.Refused)
			}
		case <-timeout:
			t.Fatal("gave up waiting to enter")
		}
	}
}
