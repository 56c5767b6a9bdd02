package wire

import (
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

func TestAnOutboxKeepsOrderAndNeverWaits(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const size, room = 3, 4 // bytes in each message, and messages in the outbox
		near, far := net.Pipe()
		o, in := NewOutbox(size*room, func(err error) { t.Error(err) }), NewStream(far, limits.MessageBytes)
		var sent, read uint64
		fill := func() {
			t.Helper()
			before := sent
			for sent <= before+room && o.Send(&proto.C_Ping{Token: sent + 1}) {
				sent++
			}
			if sent-before != room {
				t.Fatalf("it took %d messages; want %d", sent-before, room)
			}
		}
		fill() // before it has a stream
		o.Attach(NewStream(near, 0))
		for range 3 {
			synctest.Wait()
			fill() // while a write is stalled
			for range room {
				var m proto.C_Ping
				check(t, in.Read(&m))
				if read++; m.GetToken() != read {
					t.Fatalf("message %d came in place %d", m.GetToken(), read)
				}
			}
		}
		check(t, in.Read(new(proto.C_Ping))) // the bubble fails if the writer outlives its work
	})
}

func TestAnOutboxReportsOneFailureAndStops(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		check(t, far.Close())
		var failures []error
		o := NewOutbox(limits.MessageBytes, func(err error) { failures = append(failures, err) })
		o.Attach(NewStream(near, 0))
		for range 3 {
			o.Send(&proto.C_Ping{})
			synctest.Wait()
		}
		if !slices.Equal(failures, []error{io.ErrClosedPipe}) {
			t.Errorf("the failures are %v", failures)
		}
	})
}

func TestAnOutboxReportsWhatCannotBeEncoded(t *testing.T) {
	t.Parallel()
	var failure error
	if NewOutbox(limits.MessageBytes, func(err error) { failure = err }).Send(&proto.C_Chat{Text: "\xff"}) || failure == nil {
		t.Error("text that is not UTF-8 was taken")
	}
}
