package accept

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"time"
)

func pair(t *testing.T) (direct net.Conn, plain *net.TCPConn) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	far, dialErr := net.Dial("tcp", l.Addr().String())
	near, err := l.Accept()
	if err = errors.Join(dialErr, err); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { near.Close(); far.Close() })
	return Direct(near), far.(*net.TCPConn)
}

func TestADirectSocketCarriesMoreThanItsBuffersHold(t *testing.T) {
	direct, plain := pair(t)
	sent := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent) // it cannot fail
	go func() {
		_, _ = io.CopyN(plain, plain, int64(len(sent))) // a failure shows in what comes back
		plain.Close()
	}()
	go func() { _, _ = direct.Write(sent) }()
	if back, err := io.ReadAll(direct); err != nil || !bytes.Equal(back, sent) {
		t.Errorf("%d bytes came back, with %v", len(back), err)
	}
}

func TestADirectSocketFailsAsAnyOther(t *testing.T) {
	direct, plain := pair(t)
	read := func() error {
		_, err := direct.Read(make([]byte, 1))
		return err
	}
	if err := errors.Join(direct.SetDeadline(time.Now().Add(time.Millisecond)), read()); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("past its deadline it says %v", err)
	}
	if err := errors.Join(direct.SetDeadline(time.Time{}), plain.SetLinger(0), plain.Close()); err != nil {
		t.Fatal(err)
	}
	if _, reset := errors.AsType[*os.SyscallError](read()); !reset {
		t.Error("a reset is not a failed call")
	}
	if _, err := direct.Write([]byte("x")); err == nil {
		t.Error("it can be written to after a reset")
	}
	if direct.Close(); !errors.Is(read(), net.ErrClosed) {
		t.Error("it can be read once closed")
	}
}
