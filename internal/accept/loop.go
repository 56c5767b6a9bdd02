// Package accept takes connections from a listener, for both of a server's doors.
package accept

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"
)

// retryPause is the wait after a failure that may pass, such as running out of file descriptors.
const retryPause = 100 * time.Millisecond

// Loop calls serve for each connection, on a goroutine of its own, and closes
// the connection after it. When ctx ends, Loop closes l, waits for every serve
// to return, and returns nil.
func Loop(ctx context.Context, l net.Listener, serve func(net.Conn)) error {
	defer context.AfterFunc(ctx, func() { _ = l.Close() })()
	var serving sync.WaitGroup
	for {
		conn, err := l.Accept()
		switch {
		case err == nil:
			serving.Go(func() {
				defer conn.Close()
				serve(conn)
			})
		case ctx.Err() != nil:
			serving.Wait()
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default:
			time.Sleep(retryPause)
		}
	}
}
