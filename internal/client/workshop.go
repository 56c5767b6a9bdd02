package client

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/proto"
)

// editTimeout lets the largest room cross a slow link. The link is cut after it, since the answer may yet come.
const editTimeout = time.Minute

var errEditLink = errors.New("the link to the server is down")

// Workshop is the server's world, as workshop.Files, for as long as one connection lasts.
type Workshop struct {
	conn       *connection
	pieceBytes int
	// mu is held from a request to the end of its answer.
	mu     sync.Mutex
	stream *wire.Stream
	unsent *unsent
}

// unsent is the unsaved work, by file, that a dropped link has kept from the server.
type unsent struct {
	mu   sync.Mutex
	work map[string][]byte
}

// takeEditor notes that the server has opened the editor, or closed it.
func (c *Client) takeEditor(m *proto.S_Editor) {
	c.Editor = nil
	if workshop.ValidName(m.GetFile()) && c.options.HasEditor {
		c.Editor, c.pieceBytes = m, int(m.GetPieceBytes())
	}
}

// Workshop returns that of the present connection. It is of use while Editor is set.
func (c *Client) Workshop() *Workshop {
	if c.workshop == nil || c.workshop.conn != c.conn {
		c.workshop = &Workshop{conn: c.conn, pieceBytes: c.pieceBytes, unsent: c.unsent}
	}
	return c.workshop
}

func (w *Workshop) ask(request *proto.C_Edit) (answer *proto.S_Edit, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer time.AfterFunc(editTimeout, w.conn.link.Close).Stop()
	if w.stream == nil {
		w.stream, err = w.conn.link.Open(proto.StreamKind_STREAM_KIND_EDIT)
	}
	if err == nil {
		err = w.stream.WritePieces(request, w.pieceBytes)
	}
	answer = new(proto.S_Edit)
	if err == nil {
		err = w.stream.ReadPieces(answer, func(int) (int, error) {
			w.conn.unanswered.Store(0)
			return 2 * limits.EditBytes, nil
		})
	}
	switch {
	case err != nil:
		return nil, errEditLink
	case answer.GetChanged():
		return nil, workshop.ErrChanged
	case answer.GetRefusal() != "":
		cleanLines(answer.GetFindings())
		return nil, &workshop.Refusal{Reason: text(answer.GetRefusal()), Findings: answer.GetFindings()}
	}
	return answer, nil
}

// List implements workshop.Files.
func (w *Workshop) List(context.Context) (entries []workshop.Entry, _ error) {
	answer, err := w.ask(&proto.C_Edit{Verb: proto.EditVerb_EDIT_VERB_LIST})
	for _, e := range answer.GetEntries() {
		if workshop.ValidName(e.GetName()) {
			entries = append(entries, workshop.Entry{Name: e.GetName(), Revision: e.GetRevision(), Holder: text(e.GetHolder()), ReadOnly: e.GetReadOnly()})
		}
	}
	return entries, err
}

// Read implements workshop.Files.
func (w *Workshop) Read(_ context.Context, name string) (data []byte, revision string, err error) {
	answer, err := w.ask(&proto.C_Edit{Verb: proto.EditVerb_EDIT_VERB_READ, Name: name})
	if answer.GetRevision() == "" {
		return nil, "", err
	}
	return append([]byte{}, answer.GetData()...), answer.GetRevision(), nil
}

// Write implements workshop.Files.
func (w *Workshop) Write(_ context.Context, changes []workshop.Change) error {
	request := &proto.C_Edit{Verb: proto.EditVerb_EDIT_VERB_WRITE}
	for _, c := range changes {
		request.Changes = append(request.Changes, &proto.EditChange{Name: c.Name, Revision: c.Revision, Data: c.Data, Delete: c.Data == nil})
	}
	_, err := w.ask(request)
	return err
}

// Hold implements workshop.Files.
func (w *Workshop) Hold(_ context.Context, name string, held bool) error {
	verb := proto.EditVerb_EDIT_VERB_LET_GO
	if held {
		verb = proto.EditVerb_EDIT_VERB_HOLD
	}
	_, err := w.ask(&proto.C_Edit{Verb: verb, Name: name})
	return err
}

// Keep implements workshop.Files. What it cannot send waits for HandIn.
func (w *Workshop) Keep(_ context.Context, name string, work []byte) error {
	w.unsent.mu.Lock()
	defer w.unsent.mu.Unlock()
	return w.keep(name, work)
}

func (w *Workshop) keep(name string, work []byte) error {
	_, err := w.ask(&proto.C_Edit{Verb: proto.EditVerb_EDIT_VERB_KEEP, Name: name, Data: work})
	if err != errEditLink {
		delete(w.unsent.work, name)
		return err
	}
	w.unsent.work[name] = work
	return nil
}

// HandIn sends the unsaved work that an earlier connection could not.
func (w *Workshop) HandIn() (err error) {
	w.unsent.mu.Lock()
	defer w.unsent.mu.Unlock()
	for name, work := range w.unsent.work {
		err = errors.Join(err, w.keep(name, work))
	}
	return err
}

// Kept implements workshop.Files.
func (w *Workshop) Kept(_ context.Context, name string) ([]byte, error) {
	answer, err := w.ask(&proto.C_Edit{Verb: proto.EditVerb_EDIT_VERB_KEPT, Name: name})
	return answer.GetData(), err
}

// Leave frees the builder's rooms, and brings the character back into the game.
func (w *Workshop) Leave() {
	_, _ = w.ask(&proto.C_Edit{Verb: proto.EditVerb_EDIT_VERB_LEAVE}) // a dropped link does as much
}
