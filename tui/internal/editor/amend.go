package editor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/tui/internal/draft"
)

// amendment is a change to several files that is written at once. Unsaved work gets it too, and stays unsaved.
type amendment struct {
	// mends has the edit for each file, by its present name.
	mends map[string]func(*draft.Draft) error
	// from, if set, is a file that takes the name to.
	from, to string
	// whole, if set, is a document whose unsaved work is written too.
	whole *document
}

// add gives a file a mend, after any that it has.
func (a *amendment) add(name string, mend func(*draft.Draft) error) {
	if a.mends == nil {
		a.mends = map[string]func(*draft.Draft) error{}
	}
	before := a.mends[name]
	a.mends[name] = func(d *draft.Draft) error {
		if before != nil {
			if err := before(d); err != nil {
				return err
			}
		}
		return mend(d)
	}
}

// mended returns a text after an edit.
func mended(text []byte, mend func(*draft.Draft) error) ([]byte, error) {
	d, err := draft.Parse(text)
	if err == nil {
		err = mend(d)
	}
	if err != nil {
		return nil, err
	}
	return d.Bytes(), nil
}

// changes returns what an amendment writes.
func (e *Editor) changes(a amendment) (changes []workshop.Change, _ error) {
	for _, name := range slices.Sorted(maps.Keys(a.mends)) {
		f, old := e.shelf[name], e.shelf.text(name)
		text, err := mended(old, a.mends[name])
		if d := e.opened(name); d != nil && d == a.whole {
			f.Revision = d.revision
			text, err = mended(d.asFile().text(), a.mends[name])
		} else if d != nil && d.unsaved() && err == nil {
			_, err = mended(d.asFile().text(), a.mends[name])
		}
		switch err = cmp.Or(f.err, err); {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		case name != a.from && bytes.Equal(text, old):
		case f.ReadOnly:
			return nil, fmt.Errorf("%s would have to change, and is read only here", name)
		case f.Holder != "":
			return nil, fmt.Errorf("%s would have to change, and %s is building it", name, f.Holder)
		case name == a.from:
			changes = append(changes, workshop.Change{Name: a.to, Data: append([]byte{}, text...)}, workshop.Change{Name: name, Revision: f.Revision})
		default:
			changes = append(changes, workshop.Change{Name: name, Revision: f.Revision, Data: text})
		}
	}
	return changes, nil
}

// amend makes an amendment and goes on with the number of its changes, or else says failure and why.
func (e *Editor) amend(a amendment, failure string, then func(changes int)) {
	changes, err := e.changes(a)
	if err != nil {
		e.refused(failure, err)
		return
	}
	old := e.shelf
	e.write(changes, func(err error) {
		if errors.Is(err, workshop.ErrChanged) {
			err = errors.New("something else has changed a file since it was opened; save or reload that, and try again")
		}
		if err != nil {
			e.refused(failure, err)
			return
		}
		for _, d := range e.documents {
			if a.mends[d.name] != nil {
				e.amendDocument(d, a, old)
			}
		}
		e.letGo(func() { then(len(changes)) })
	})
}

// amendDocument brings an open file into line with an amendment that was made to the old files.
func (e *Editor) amendDocument(d *document, a amendment, old shelf) {
	wasCurrent, oldText := d.revision == old[d.name].Revision, old.text(d.name)
	mend, wasUnsaved := a.mends[d.name], d.unsaved() && d != a.whole
	if d.name == a.from {
		e.keepAs(d.name, func() []byte { return nil })
		d.name = a.to
	}
	if !wasUnsaved && d.revision == e.shelf[d.name].Revision && d.name != a.to {
		return // it had nothing to mend
	}
	if !wasUnsaved {
		e.complain(d.become(e.shelf.text(d.name), e.shelf[d.name].Revision))
		return
	}
	d.kept = 0 // the copy needs the new name and revision
	if wasCurrent && !bytes.Equal(oldText, e.shelf.text(d.name)) {
		e.complain(d.rebase(e.shelf[d.name], mend))
		return
	}
	d.draft.Commit(d.cursor)
	e.complain(mend(d.draft))
	d.draft.Commit(d.cursor)
	if wasCurrent {
		d.revision = e.shelf[d.name].Revision
	} else {
		d.saved = unmatched // something else has changed the file, so undoing no longer leads to it
	}
}

// rebase mends unsaved work, and puts the mended file one step of undo behind it.
func (d *document) rebase(f file, mend func(*draft.Draft) error) error {
	work, err := mended(d.asFile().text(), mend)
	if err != nil {
		return err
	}
	if err := d.become(f.text(), f.Revision); err != nil {
		return err
	}
	saved := d.saved
	err = d.become(work, f.Revision)
	d.saved = saved
	return err
}
