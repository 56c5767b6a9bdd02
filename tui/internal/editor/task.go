package editor

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"
)

const (
	// taskTimeout is ample for a server to check a whole world, and ends the wait for one that is gone.
	taskTimeout = 30 * time.Second
	// maxQueued keys and clicks wait for a task. That is more than anyone types ahead.
	maxQueued = 512
)

// task is a call on the world's files. Input waits for it, so that keys act in order; the screen does not.
type task struct {
	// doing is shown meanwhile, if it is not empty.
	doing string
	// then is set when done is closed.
	then func()
	done chan struct{}
}

// await runs a job away from the screen, and then what it returns in the update loop.
func (e *Editor) await(doing string, job func(context.Context) (then func())) {
	t := &task{doing: doing, done: make(chan struct{})}
	e.task = t
	e.tasks++
	e.spawn(func() {
		ctx, cancel := context.WithTimeout(e.ctx, taskTimeout)
		defer cancel()
		t.then = job(ctx)
		close(t.done)
		e.send(t)
	})
}

// resume goes on from a task that is done.
func (e *Editor) resume(t *task) {
	if t == e.task {
		e.task = nil
		t.then()
		e.openPending()
	}
}

// crash carries a panic to the update loop, where it ends this editor and not the server that it may be in.
type crash string

// spawn starts a goroutine.
func (e *Editor) spawn(run func()) {
	go func() {
		defer func() {
			if v := recover(); v != nil {
				e.send(crash(fmt.Sprint(v, "\n", string(debug.Stack()))))
			}
		}()
		run()
	}()
}
