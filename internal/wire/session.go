package wire

import (
	"io"
	"net"
	"time"

	"github.com/hashicorp/yamux"

	"github.com/cango/cango/internal/limits"
)

// session is the mux of a link over a network.
type session struct {
	yamux   *yamux.Session
	carrier *carrier
}

func newSession(conn net.Conn, client bool) (s session, err error) {
	config := yamux.DefaultConfig()
	config.AcceptBacklog = limits.Streams
	config.ConnectionWriteTimeout = writeTimeout
	config.LogOutput = io.Discard
	config.EnableKeepAlive = false // the protocol's own ping notices a dead peer sooner
	config.StreamOpenTimeout, config.StreamCloseTimeout = 0, 0
	start := yamux.Server
	if client {
		start = yamux.Client
	}
	s.carrier = newCarrier(conn)
	s.yamux, err = start(s.carrier, config)
	return s, err
}

func (s session) open() (conduit, error) {
	stream, err := s.yamux.OpenStream()
	if err != nil {
		return nil, err
	}
	return newLane(stream, s.carrier), nil
}

func (s session) accept() (conduit, error) {
	stream, err := s.yamux.AcceptStream()
	if err != nil {
		return nil, explain(err)
	}
	return newLane(stream, s.carrier), nil
}

// explain tells a peer that does not speak yamux from a lost link.
func explain(err error) error {
	switch err {
	case yamux.ErrInvalidVersion, yamux.ErrInvalidMsgType, yamux.ErrDuplicateStream,
		yamux.ErrRecvWindowExceeded, yamux.ErrUnexpectedFlag:
		return Violation("garbled yamux frame: " + err.Error())
	}
	return err
}

func (s session) watch(interval, timeout time.Duration) {
	for err := error(nil); err == nil; {
		select {
		case <-s.ended():
			return
		case <-time.After(interval):
		}
		late := time.AfterFunc(timeout, s.cut)
		_, err = s.yamux.Ping()
		late.Stop()
	}
	s.cut()
}

func (s session) ended() <-chan struct{} { return s.yamux.CloseChan() }

func (s session) cut() {
	// yamux is left to find the connection closed. Asked first, it has every reader spin until its own reader has stopped.
	_ = s.carrier.Close()
	<-s.ended()
	_ = s.yamux.Close() // it returns no error
}
