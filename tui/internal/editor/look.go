package editor

import (
	"context"
	"errors"
	stdmaps "maps"
	"time"
)

// lookEvery so often, the editor learns what others have saved or taken up.
const lookEvery = 2 * time.Second

// sighting is the files as seen by a look that began after so many tasks.
type sighting struct {
	shelf shelf
	tasks int
}

// look reads what has changed after a while, or what is unread at once, without holding anything up.
func (e *Editor) look() {
	old, tasks, pause := e.shelf, e.tasks, lookEvery
	if e.task != nil {
		tasks-- // old may be out of date when that is done
	}
	if !old.whole() {
		pause = minPause
	}
	e.spawn(func() {
		select {
		case <-e.ctx.Done():
			return
		case <-time.After(pause):
		}
		ctx, cancel := context.WithTimeout(e.ctx, taskTimeout)
		defer cancel()
		s, _ := old.refreshed(ctx, e.files, e.bounds.worldBytes) // the next task says what is wrong
		e.send(sighting{s, tasks})
	})
}

// see takes a sighting, but for what a task may know better. The file in hand follows its writer, unless it has unsaved work.
func (e *Editor) see(s sighting) {
	before, seen := e.shelf[e.name].Entry, s.shelf
	stale := e.task != nil || s.tasks != e.tasks
	if stale {
		seen = stdmaps.Clone(e.shelf)
		for name, f := range s.shelf {
			if errors.Is(seen[name].err, errUnread) {
				seen[name] = f
			}
		}
	}
	e.shelve(seen)
	idle := e.task == nil && e.dialog == nil && !e.inOverview && e.playtest == nil
	if now, there := e.shelf[e.name]; there && now.Entry != before && e.locked != nil && idle {
		e.enter(e.name, func() {})
	} else if !stale && e.outdated() {
		e.enter(e.name, func() { e.say("Something else has changed " + e.name + ". Ctrl+Z brings back the version before.") })
	}
	e.look()
}

// outdated reports whether the file in hand has changed, and can be read again without disturbing any work.
func (e *Editor) outdated() bool {
	now, there := e.shelf[e.name]
	_, inText := e.dialog.(*text)
	busy := e.dialog != nil && !inText || e.inOverview || e.playtest != nil || e.stroke != nil || e.route != 0
	return there && now.err == nil && now.Revision != e.revision && e.locked == nil && !e.unsaved() && !busy
}
