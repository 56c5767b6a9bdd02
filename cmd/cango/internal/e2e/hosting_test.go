//go:build unix

package e2e

import (
	"crypto/rand"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/internal/test/termtest"
)

func (p *process) signal(sig syscall.Signal) { check(p.t, p.cmd.Process.Signal(sig)) }

func TestNohupOutlivesItsTerminal(t *testing.T) {
	t.Parallel()
	nohup, err := exec.LookPath("nohup")
	check(t, err)
	data := t.TempDir()
	cmd := serveCommand(t, data, "--maps", draw(t, twoRooms), "--stop-warning", "0")
	cmd.Path, cmd.Args = nohup, append([]string{nohup}, cmd.Args...)
	p := start(t, data, cmd)
	ann := p.robot("ann")
	p.signal(syscall.SIGHUP)
	ann.do("wait 500", "move right")
	p.wantHealthy()
	p.terminate()
}

// piped starts a server in the market whose log goes to a pipe, and returns the end to read.
func piped(t *testing.T, data string, args ...string) (*process, *os.File) {
	reader, writer, err := os.Pipe()
	check(t, err)
	defer writer.Close()
	t.Cleanup(func() { reader.Close() })
	cmd := serveCommand(t, data, append(args, "--maps", draw(t, twoRooms), "--rules", richRules(t))...)
	cmd.Stderr = writer
	return start(t, data, cmd), reader
}

func TestCtrlCWithTeeIsACleanStop(t *testing.T) {
	t.Parallel()
	data, key := t.TempDir(), termtest.NewSigner(t)
	p, tee := piped(t, data, "--stop-warning", "0")
	ann := p.withKey("ann", key).play()
	ann.Type("dd")
	ann.WaitFor("2000")
	tee.Close()
	p.signal(syscall.SIGINT)
	_ = p.cmd.Process.Signal(syscall.SIGINT) // as sudo passes it on, unless the server has gone by now
	check(t, p.ended.wait(t, "the server to exit"))
	wantError(t, ann.exit(), "Your progress is saved")
	ann.wantClean()

	p, _ = piped(t, data)
	p.withKey("ann", key).play().WaitFor("2000")
}

// knock has the server log n lines.
func (s *server) knock(n int) {
	for range n {
		conn, err := net.Dial("tcp", s.tcp)
		check(s.t, err)
		fmt.Fprintln(conn, "hello?")
		wantClosed(s.t, conn)
		conn.Close()
	}
}

func TestALogThatNobodyReadsHoldsNobodyUp(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	for _, reader := range []string{"returns", "never returns"} {
		p, log := piped(t, t.TempDir(), "--stop-warning", "0")
		p.knock(5000)
		p.robot("ann").do("move right")
		if !regexp.MustCompile(`(?m)^log +\d+ lines were dropped`).MatchString(p.admin("status")) {
			t.Errorf("the status is:\n%s", p.admin("status"))
		}
		if reader == "returns" {
			go p.log.follow(log)
			p.log.waitFor("the log could not be written for a while", "lines_dropped=")
			if strings.Contains(p.get("/metrics"), "cango_log_lines_dropped_total 0") {
				t.Error("the metric counted none")
			}
		}
		p.terminate()
	}
}

func TestPlayGoesOnAfterAPause(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	const pause = 25 * time.Second // longer than a client may be silent
	maps := serve(t, yard)
	p := spawn(t, t.TempDir(), "--maps", maps.maps)
	p.terrain = maps.terrain
	solo, remote := maps.onTerminal(usual(), "--maps", maps.maps, "--data", t.TempDir()), p.overSSH("ann").play()
	solo.play()
	p.freeze()
	solo.signal(syscall.SIGSTOP)
	time.Sleep(pause)
	p.signal(syscall.SIGCONT)
	solo.signal(syscall.SIGCONT)
	for _, each := range []*player{solo.player, remote} {
		each.Type("d")
		each.waitAt("@▸", 2, 2)
		each.Type("\rawake\r")
		each.WaitFor(": awake")
	}
	if log := p.log.String(); strings.Contains(log, "went silent") {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestANewcomerMayThinkAboutTheHostKey(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	client, err := ssh.Dial("tcp", spawn(t, t.TempDir()).ssh, &ssh.ClientConfig{
		User: "ann", Auth: []ssh.AuthMethod{ssh.PublicKeys(termtest.NewSigner(t))},
		HostKeyCallback: func(string, net.Addr, ssh.PublicKey) error {
			time.Sleep(35 * time.Second)
			return nil
		},
	})
	check(t, err)
	client.Close()
}

func TestALoadBalancersChecksAreNotLogged(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	for _, addr := range []string{s.tcp, s.ssh} {
		for _, linger := range []int{0, -1} { // a reset, and a plain close
			conn := socket(t, addr)
			check(t, conn.(*net.TCPConn).SetLinger(linger))
			conn.Close()
		}
	}
	s.knock(1)
	s.stop()
	if log := s.log.String(); strings.Count(log, "addr=") != 1 {
		t.Errorf("only the one who spoke should be in the log:\n%s", log)
	}
}

func TestEveryLimitWorksAtTheLargestInteger(t *testing.T) {
	t.Parallel()
	args, flags := []string{"--maps", draw(t, twoRooms), "--limit-loopback", "--stop-warning", "0"}, pflag.NewFlagSet("", pflag.PanicOnError)
	new(host.Settings).Declare(flags)
	flags.VisitAll(func(f *pflag.Flag) {
		switch {
		case strings.Contains("max-message max-paste max-columns max-rows stop-warning", f.Name): // which have a stated most
		case f.Value.Type() == "int":
			args = append(args, fmt.Sprint("--", f.Name, "=", math.MaxInt))
		case f.Value.Type() == "duration":
			args = append(args, fmt.Sprint("--", f.Name, "=", time.Duration(math.MaxInt64)))
		}
	})
	p := spawn(t, t.TempDir(), args...)
	ann, bob := p.overSSH("ann").play(), p.robot("bob")
	ann.Type("\rno limits\r")
	bob.hears("ann: no limits")
	p.terminate()
}

func TestSettingsMeanWhatWasTyped(t *testing.T) {
	t.Parallel()
	line := func(key ssh.PublicKey) string { return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))) }
	ann, bob, cat, dan := termtest.NewSigner(t), termtest.NewSigner(t), termtest.NewSigner(t), termtest.NewSigner(t)
	certificate := &ssh.Certificate{Key: bob.PublicKey(), CertType: ssh.UserCert}
	check(t, certificate.SignCert(rand.Reader, termtest.NewSigner(t)))
	file := filepath.Join(t.TempDir(), "cango.toml")
	check(t, os.WriteFile(file, []byte("password = 1.50\nidle_timeout = '1w'\nmax_players = 1e3\n"), 0o600))
	p := spawn(t, t.TempDir(), "--config", file, "--maps", draw(t, twoRooms),
		"--allow", line(ann.PublicKey())+` Ann, "at home",`+ssh.FingerprintSHA256(cat.PublicKey()),
		"--allow", line(certificate)+"\n"+`from="a,b",no-pty `+line(dan.PublicKey()))
	for name, key := range map[string]ssh.Signer{"ann": ann, "bob": bob, "cat": cat, "dan": dan} {
		p.withKey(name, key).play()
	}
	eve := p.overSSH("eve")
	eve.WaitFor("password")
	eve.Type("1.50\r")
	eve.play()

	wantText(t, p.admin("status"), "of 1000")
	p.admin("ban", "eve", "--for", "7d")
	until, err := time.Parse(time.RFC3339, regexp.MustCompile(`until (\S+)`).FindStringSubmatch(p.admin("list"))[1])
	if check(t, err); time.Until(until).Round(time.Hour) != 7*24*time.Hour {
		t.Errorf("she is banned until %v", until)
	}
}
