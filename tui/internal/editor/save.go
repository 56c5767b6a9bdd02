package editor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/tui/internal/art"
)

// write makes changes, reads the files again, and goes on with the result.
func (e *Editor) write(changes []workshop.Change, then func(error)) {
	old := e.shelf
	e.await("Saving", func(ctx context.Context) func() {
		err := e.files.Write(ctx, changes)
		var names []string
		for _, c := range changes {
			names = append(names, c.Name)
		}
		s, _ := old.refreshed(ctx, e.files, e.bounds.worldBytes, names...) // with an old revision, the next save looks again
		return func() {
			e.shelve(s)
			then(err)
			e.worldChanged()
		}
	})
}

// wrote notes that a document's file has been given a text. If another has written it since, the next save asks.
func (e *Editor) wrote(d *document, text []byte) {
	if bytes.Equal(e.shelf.text(d.name), text) {
		d.revision = e.shelf[d.name].Revision
	}
}

func (e *Editor) saveThis() { e.save([]*document{e.document}, func() {}) }

func (e *Editor) saveAll() {
	if unsaved := e.unsavedDocuments(); len(unsaved) > 0 {
		e.save(unsaved, func() {})
	} else {
		e.say("All is saved.")
	}
}

func (e *Editor) unsavedDocuments() []*document {
	return slices.DeleteFunc(slices.Clone(e.documents), func(d *document) bool { return !d.unsaved() })
}

// called returns the name of one document, or the number of several.
func called(documents []*document) string {
	if len(documents) == 1 {
		return documents[0].name
	}
	return count(len(documents), "file")
}

// save writes all of some documents or none, and goes on if that succeeds.
func (e *Editor) save(documents []*document, then func()) {
	var changes []workshop.Change
	for _, d := range documents {
		if d.locked != nil {
			e.complain(d.locked)
			return
		}
		changes = append(changes, workshop.Change{Name: d.name, Revision: d.revision, Data: append([]byte{}, d.asFile().text()...)})
	}
	e.write(changes, func(err error) {
		if errors.Is(err, workshop.ErrChanged) && e.reconcile(documents, then) {
			return
		}
		if err != nil {
			e.refused("not saved", err)
			return
		}
		for i, d := range documents {
			d.saved = d.draft.Revision()
			e.wrote(d, changes[i].Data)
		}
		e.notice = notice{"Saved " + called(documents) + ".", art.Green}
		if e.own { // a server refuses what would break its world
			e.checkSaved()
		}
		e.letGo(then)
	})
}

// brokenSave is the notice of a save that has left the world with errors, and their number.
type brokenSave struct {
	saved  notice
	errors int
}

// checkSaved has the files checked as they are on the disk, without holding up the keys.
func (e *Editor) checkSaved() {
	files, saved := e.shelf, e.notice
	e.checks.worker.do("saved", func() {
		if e.ctx.Err() != nil {
			return
		}
		if n := surveyOf(files).errors(); n > 0 {
			e.send(brokenSave{saved, n})
		}
	})
}

// warnOf adds to the notice of a save, unless something else has been said since.
func (e *Editor) warnOf(s brokenSave) {
	if e.notice == s.saved || e.notice.text == "" {
		e.notice = notice{fmt.Sprintf("%s The world will not start until you mend %s; the list of rooms (F2) shows where.", s.saved.text, count(s.errors, "error")), art.Ember}
	}
}

// reconcile deals with the first document whose file has changed, and reports whether there is one.
func (e *Editor) reconcile(documents []*document, then func()) bool {
	i := slices.IndexFunc(documents, func(d *document) bool { return d.revision != e.shelf[d.name].Revision })
	if i < 0 {
		return false
	}
	d := documents[i]
	theirs, revision := e.shelf.text(d.name), e.shelf[d.name].Revision
	overwrite := func() {
		d.revision = revision
		e.save(documents, then)
	}
	if len(theirs) == 0 && e.alone || bytes.Equal(theirs, d.asFile().text()) { // nothing would be lost
		overwrite()
		return true
	}
	reload := func() {
		e.say("Reloaded " + d.name + ".")
		e.complain(d.become(theirs, revision))
		e.worldChanged()
	}
	m := &menu{title: "Changed on disk", intro: "Something else has changed " + d.name + " since it was opened.", items: []item{
		{key: "Esc", label: "Do nothing for now", run: func() {}},
		{key: "o", label: "Overwrite it with this version", run: overwrite},
		{key: "r", label: "Reload it; Ctrl+Z then brings this version back", run: reload},
	}}
	if revision == "" {
		m.intro, m.items = "Something else has renamed or removed "+d.name+" since it was opened.", m.items[:2]
	}
	e.dialog = m
	return true
}

// refused says why something was not written, with the findings if there are any.
func (e *Editor) refused(what string, err error) {
	e.complain(fmt.Errorf("%s: %w", what, err))
	if refusal, ok := errors.AsType[*workshop.Refusal](err); ok && len(refusal.Findings) > 0 {
		advice := "Your work is still here."
		if len(e.unsavedDocuments()) > 1 {
			advice += " In the list of rooms, Ctrl+S saves all of it together."
		}
		e.dialog = &report{title: capital(what), intro: sentence(refusal) + " " + advice, findings: refusal.Findings}
	}
}

func (e *Editor) quit() {
	leave, unsaved := func() { e.quitting = true }, e.unsavedDocuments()
	if len(unsaved) == 0 {
		leave()
		return
	}
	e.dialog = &menu{title: "Unsaved changes", intro: "Save " + called(unsaved) + " before quitting?", items: []item{
		{key: "y", label: "Save and quit", run: func() { e.save(unsaved, leave) }},
		{key: "n", label: "Quit without saving", run: leave},
		{key: "Esc", label: "Go on editing", run: func() {}},
	}}
}
