package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// service is a PostgreSQL or a NATS of a load's own, on 127.0.0.1.
type service struct {
	url, dir string
	command  []string
	attr     *syscall.SysProcAttr
	answers  func(context.Context) bool
	process  *os.Process
	exited   chan struct{}
}

// newPostgres makes an empty database in dir, which must be its own.
func newPostgres(dir string) (*service, error) {
	programs, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps them off the path
	if found, err := exec.LookPath("initdb"); err == nil {
		programs = append(programs, found)
	}
	if len(programs) == 0 {
		return nil, errors.New("PostgreSQL is missing. Install it, as with: apt-get install postgresql")
	}
	initdb, password := programs[len(programs)-1], rand.Text()
	addr, addrErr := freeAddress()
	attr, userErr := unprivileged(dir)
	// The folder keeps others from this file.
	if err := errors.Join(addrErr, userErr, os.WriteFile(filepath.Join(dir, "password"), []byte(password), 0o644)); err != nil {
		return nil, err
	}
	cmd := exec.Command(initdb, "--pgdata", "data", "--username", "cango", "--pwfile", "password", "--auth", "md5", "--encoding", "UTF8", "--locale", "C", "--no-sync")
	cmd.Dir, cmd.SysProcAttr = dir, attr
	if said, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("initdb failed (%w): %s", err, said)
	}
	host, port, _ := net.SplitHostPort(addr)
	url := fmt.Sprintf("postgres://cango:%s@%s/postgres?sslmode=disable&connect_timeout=3", password, addr)
	return &service{
		url: url, dir: dir, attr: attr,
		command: []string{filepath.Join(filepath.Dir(initdb), "postgres"), "-D", "data", "-h", host, "-p", port, "-k", ""},
		answers: func(ctx context.Context) bool {
			conn, err := pgx.Connect(ctx, url)
			return err == nil && conn.Close(ctx) == nil
		},
	}, nil
}

func newNATS(program, dir string) (*service, error) {
	program, err := exec.LookPath(program)
	if err != nil {
		return nil, fmt.Errorf("NATS is missing (%w). Install nats-server, or name it with --nats-server", err)
	}
	program, err = filepath.Abs(program)
	addr, addrErr := freeAddress()
	host, port, _ := net.SplitHostPort(addr)
	return &service{
		url: "nats://" + addr, dir: dir, attr: diesWithParent(),
		command: []string{program, "--jetstream", "--store_dir", "data", "--addr", host, "--port", port},
		answers: func(ctx context.Context) bool {
			s, err := dial(ctx, addr)
			return err == nil && s.Close() == nil
		},
	}, errors.Join(err, addrErr)
}

// start runs the service, and waits until it answers.
func (s *service) start(ctx context.Context) error {
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(s.command[0], s.command[1:]...)
	cmd.Dir, cmd.SysProcAttr, cmd.Stderr = s.dir, s.attr, log
	if err := cmd.Start(); err != nil {
		return err
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	exited := make(chan struct{})
	s.process, s.exited = cmd.Process, exited
	go func() {
		defer close(exited)
		err := cmd.Wait()
		said, _ := os.ReadFile(log.Name()) // for what it is worth
		end(fmt.Errorf("%s has ended (%w): %s", s.command[0], err, said))
	}()
	return await(ctx, s.command[0], func() bool { return s.answers(ctx) })
}

func (s *service) pause(paused bool) { pauseFamily(s.process, paused) }

func (s *service) kill() {
	killFamily(s.process)
	<-s.exited
}

func (s *service) stop() error {
	if s.process != nil {
		s.pause(false)
		_ = s.process.Signal(os.Interrupt) // PostgreSQL would wait for its clients after a SIGTERM
		<-s.exited
	}
	return nil
}
