package accept

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"
)

// socket is a TCP connection that does not tell the scheduler of its system calls. They never block, since
// the socket does not. Telling wakes the runtime's monitor thread, which then polls for a millisecond:
// with a few thousand small messages a second it never stops, and took an eighth of a server's CPU.
type socket struct {
	net.Conn
	raw     syscall.RawConn
	in, out transfer
}

// transfer is one direction of a socket.
type transfer struct {
	mu     sync.Mutex
	number uintptr
	// rest is what has yet to be filled or sent, and errno why that failed.
	rest  []byte
	errno syscall.Errno
	// try is call, bound once.
	try func(fd uintptr) bool
}

// Direct returns conn with cheaper reads and writes, if it is a TCP connection.
func Direct(conn net.Conn) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	s := &socket{Conn: conn, raw: raw}
	s.in.number, s.in.try = syscall.SYS_READ, s.in.call
	s.out.number, s.out.try = syscall.SYS_WRITE, s.out.call
	return s
}

// call reads once, or writes all. It reports false if that must wait for the socket.
func (t *transfer) call(fd uintptr) (done bool) {
	for t.errno = 0; len(t.rest) > 0; {
		n, _, errno := syscall.RawSyscall(t.number, fd, uintptr(unsafe.Pointer(&t.rest[0])), uintptr(len(t.rest)))
		switch errno {
		case 0:
			t.rest = t.rest[n:]
			if t.number == syscall.SYS_READ {
				return true
			}
		case syscall.EINTR:
		case syscall.EAGAIN:
			return false
		default:
			t.errno = errno
			return true
		}
	}
	return true
}

func (s *socket) Read(p []byte) (int, error) {
	s.in.mu.Lock()
	defer s.in.mu.Unlock()
	s.in.rest = p
	n, err := s.finish(&s.in, "read", len(p), s.raw.Read(s.in.try))
	if n == 0 && err == nil && len(p) > 0 {
		err = io.EOF
	}
	return n, err
}

func (s *socket) Write(p []byte) (int, error) {
	s.out.mu.Lock()
	defer s.out.mu.Unlock()
	s.out.rest = p
	return s.finish(&s.out, "write", len(p), s.raw.Write(s.out.try))
}

// finish returns what became of a transfer of size bytes, as package net would say it.
func (s *socket) finish(t *transfer, op string, size int, err error) (int, error) {
	n := size - len(t.rest)
	t.rest = nil
	if err == nil && t.errno != 0 {
		err = &net.OpError{Op: op, Net: "tcp", Source: s.LocalAddr(), Addr: s.RemoteAddr(), Err: os.NewSyscallError(op, t.errno)}
	}
	return n, err
}
