package wire

import (
	"sync"

	pb "google.golang.org/protobuf/proto"
)

// keptBuffer is the most that an idle outbox holds on to, in bytes.
const keptBuffer = 4 << 10

// Outbox writes messages to a stream in order, without ever making the sender
// wait. It has a goroutine only while there is something to write.
type Outbox struct {
	limit  int
	failed func(error)
	crew   *Crew
	// behind is the next that waits for the crew, whose lock guards it.
	behind *Outbox

	mu             sync.Mutex
	stream         *Stream
	pending, spare []byte
	writing        bool
	// small is what those two begin as. Most frames fit, and are then in the cache with the rest.
	small [2][64]byte
}

// NewOutbox returns an outbox that holds up to limit bytes, and calls failed if
// a write fails. It keeps what it is given until it is attached to a stream.
func NewOutbox(limit int, failed func(error)) *Outbox { return new(Crew).NewOutbox(limit, failed) }

// NewOutbox is the function of that name, for an outbox that c writes for.
func (c *Crew) NewOutbox(limit int, failed func(error)) *Outbox {
	o := &Outbox{limit: limit, failed: failed, crew: c}
	o.pending, o.spare = o.small[0][:0], o.small[1][:0]
	return o
}

// Attach gives the outbox its stream.
func (o *Outbox) Attach(s *Stream) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stream = s
	o.start()
}

// Send queues m. It returns false if the outbox is full.
func (o *Outbox) Send(m pb.Message) bool {
	var small [64]byte
	encoded, err := Append(small[:0], m)
	if err != nil {
		o.failed(err)
		return false
	}
	return o.SendEncoded(encoded)
}

// SendEncoded is Send for a message that Append has encoded. It keeps a copy.
func (o *Outbox) SendEncoded(message []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.pending)+len(message) > o.limit {
		return false
	}
	if o.writing || o.stream == nil || !o.stream.offer(message) {
		o.pending = append(o.pending, message...)
		o.start()
	}
	return true
}

func (o *Outbox) start() {
	if !o.writing && o.stream != nil && len(o.pending) > 0 {
		o.writing = true
		o.crew.add(o)
	}
}

func (o *Outbox) drain() {
	for batch := o.next(nil); batch != nil; batch = o.next(batch) {
		if err := o.stream.WriteEncoded(batch); err != nil {
			o.failed(err)
			return // still marked as writing, so nothing more is tried
		}
	}
}

// next takes back a written batch, and returns the next or nil.
func (o *Outbox) next(written []byte) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	if written != nil && cap(written) <= keptBuffer {
		o.spare = written[:0]
	}
	if len(o.pending) == 0 {
		o.writing = false
		return nil
	}
	batch := o.pending
	o.pending, o.spare = o.spare, nil
	return batch
}
