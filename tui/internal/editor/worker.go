package editor

import (
	"sync"
	"time"
)

// minPause gathers a burst of edits into one job, and still feels immediate.
const minPause = 150 * time.Millisecond

// worker runs jobs away from the screen, one at a time. Of those that wait under one name, only the newest is run.
type worker struct {
	wake, hurry, done chan struct{}

	mu      sync.Mutex
	waiting map[string]func()
}

func (e *Editor) newWorker() *worker {
	w := &worker{wake: make(chan struct{}, 1), hurry: make(chan struct{}), done: make(chan struct{}), waiting: map[string]func(){}}
	e.spawn(w.run)
	return w
}

// do hands over a job, and never blocks.
func (w *worker) do(name string, job func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting[name] = job
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// finish runs what is waiting at once, and returns a channel that is closed after that.
func (w *worker) finish() <-chan struct{} {
	close(w.wake)
	close(w.hurry)
	return w.done
}

func (w *worker) run() {
	defer close(w.done)
	pause := minPause
	for range w.wake {
		select {
		case <-time.After(pause):
		case <-w.hurry:
		}
		w.mu.Lock()
		jobs := w.waiting
		w.waiting = map[string]func(){}
		w.mu.Unlock()
		began := time.Now()
		for _, job := range jobs {
			job()
		}
		pause = max(minPause, time.Since(began)) // on a huge map, rest half of the time
	}
}
