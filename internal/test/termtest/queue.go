package termtest

import (
	"bytes"
	"sync"
)

// A queue is a pipe whose writer never blocks.
type queue struct {
	ready  *sync.Cond
	data   bytes.Buffer
	closed bool
}

func newQueue() *queue { return &queue{ready: sync.NewCond(new(sync.Mutex))} }

func (q *queue) Read(p []byte) (int, error) {
	q.ready.L.Lock()
	defer q.ready.L.Unlock()
	for q.data.Len() == 0 && !q.closed {
		q.ready.Wait()
	}
	return q.data.Read(p)
}

// Write discards p once the queue is closed.
func (q *queue) Write(p []byte) (int, error) {
	q.ready.L.Lock()
	defer q.ready.L.Unlock()
	if !q.closed {
		q.data.Write(p)
		q.ready.Broadcast()
	}
	return len(p), nil
}

func (q *queue) close() {
	q.ready.L.Lock()
	defer q.ready.L.Unlock()
	q.closed = true
	q.ready.Broadcast()
}
