package editor

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cango/cango/tui/internal/art"
)

// closeTimeout is how long leaving waits for a server that may be gone.
const closeTimeout = 3 * time.Second

// keeper sees that there is a copy of unsaved work, and no other.
type keeper struct {
	worker *worker
	// err is the result of the worker's last job, and belongs to it.
	err error
}

func (e *Editor) keep(d *document) {
	wanted := d.draft.Revision()
	if !d.unsaved() || e.quitting {
		wanted = 0
	} else if wanted == 0 {
		wanted = unmatched // undone to the start, after a save
	}
	if wanted == d.kept {
		return
	}
	work := func() []byte { return nil }
	if d.kept = wanted; wanted != 0 {
		base, text := d.revision, d.asFile().text
		work = func() []byte { return append([]byte(base+"\n"), text()...) }
	}
	e.keepAs(d.name, work)
}

// keepAs has some work kept soon, or with nil forgotten.
func (e *Editor) keepAs(name string, work func() []byte) {
	k := &e.keeper
	k.worker.do(name, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(e.ctx), taskTimeout) // it matters most as the editor ends
		defer cancel()
		failedBefore := k.err != nil
		if k.err = e.files.Keep(ctx, name, work()); k.err == nil {
			return
		}
		k.err = fmt.Errorf("unsaved work cannot be kept against a crash: %w", k.err)
		if !failedBefore {
			go e.send(notice{sentence(k.err), art.Red}) // Close may be waiting in the update loop
		}
	})
}

// putAway waits until unsaved work has been kept, and lets go of the files.
func (e *Editor) putAway() (err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(e.ctx), closeTimeout)
	defer cancel()
	patience := ctx.Done()
	if e.own {
		patience = nil // a disk may be slow, but is not gone
	}
	select {
	case <-e.keeper.worker.finish():
		err = e.keeper.err
	case <-patience:
		err = fmt.Errorf("unsaved work may not have been kept: %w", ctx.Err())
	}
	if e.task != nil {
		select {
		case <-e.task.done:
		case <-ctx.Done():
		}
	}
	e.release(ctx, e.held)
	if e.quitting || !slices.ContainsFunc(e.documents, (*document).unsaved) {
		return nil
	}
	return err
}
