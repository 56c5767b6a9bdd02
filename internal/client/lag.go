package client

import (
	"context"
	"net"
	"sync"
	"time"
)

// lagPackets is how many reads may be on their way in one direction: seconds of play.
const lagPackets = 1024

// Lagged returns a dial function whose connections have that much more round trip.
func Lagged(dial func(context.Context) (net.Conn, error), roundTrip time.Duration) func(context.Context) (net.Conn, error) {
	return func(ctx context.Context) (net.Conn, error) {
		far, err := dial(ctx)
		if err != nil {
			return nil, err
		}
		near, middle := net.Pipe()
		cut := sync.OnceFunc(func() { _, _ = middle.Close(), far.Close() })
		go delay(far, middle, roundTrip/2, cut)
		go delay(middle, far, roundTrip/2, cut)
		return near, nil
	}
}

// delay copies from one connection to another, late.
func delay(to, from net.Conn, by time.Duration, cut func()) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, lagPackets)
	go func() {
		defer close(packets)
		for buf := make([]byte, 16<<10); ; {
			n, err := from.Read(buf)
			if err != nil {
				return
			}
			packets <- packet{append([]byte(nil), buf[:n]...), time.Now().Add(by)}
		}
	}()
	defer cut()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		if _, err := to.Write(p.data); err != nil {
			cut()
		}
	}
}
