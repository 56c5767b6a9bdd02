package editor

import "time"

// minPause gathers a burst of edits into one job, and still feels immediate.
const minPause = 150 * time.Millisecond

// worker runs jobs away from the screen, one at a time. Of those that wait,
// only the newest is run.
type worker struct {
	next        chan func()
	hurry, done chan struct{}
}

func newWorker() *worker {
	w := &worker{next: make(chan func(), 1), hurry: make(chan struct{}), done: make(chan struct{})}
	go w.run()
	return w
}

// do hands over a job. It never blocks, so long as one goroutine calls it at a time.
func (w *worker) do(job func()) {
	select {
	case <-w.next:
	default:
	}
	w.next <- job
}

// finish runs what is waiting at once, and returns a channel that is closed after that.
func (w *worker) finish() <-chan struct{} {
	close(w.next)
	close(w.hurry)
	return w.done
}

func (w *worker) run() {
	defer close(w.done)
	pause := minPause
	for job := range w.next {
		select {
		case <-time.After(pause):
		case <-w.hurry:
		}
		select {
		case newer := <-w.next:
			if newer != nil {
				job = newer
			}
		default:
		}
		began := time.Now()
		job()
		pause = max(minPause, time.Since(began)) // on a huge map, rest half of the time
	}
}
