package session

import (
	"errors"
	"fmt"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/social"
)

const (
	// The edit stream is read at editRate bytes a second, counting its answers too. editBurst lets an editor read a whole world as it opens.
	editRate, editBurst = 4 << 20, 32 << 20
	// requestCost and pieceCost are what each counts for beside its bytes.
	requestCost, pieceCost = 32 << 10, 256
)

// HasEditor implements social.Conn.
func (s *session) HasEditor() bool { return s.hasEditor }

func (s *session) readEdits(stream *wire.Stream) error {
	for limiter := rate.NewLimiter(editRate, editBurst); ; {
		var request proto.C_Edit
		// Only one who may at least hand in work is worth any memory.
		var barred error
		asked := false
		err := stream.ReadPieces(&request, func(size int) (int, error) {
			if s.player.Presence().Name == "" {
				return 0, wire.Violation("an edit came before entering")
			}
			if !asked {
				asked = true
				_, barred = s.player.Keeper()
			}
			err := limiter.WaitN(s.ctx, min(size+pieceCost, editBurst))
			if barred != nil {
				return 0, err
			}
			return limits.EditBytes, err
		})
		answer := new(proto.S_Edit)
		switch {
		case err != nil && err != wire.ErrTooLarge:
			return err
		case barred != nil:
			err = barred
		case err != nil:
			err = social.UserError(fmt.Sprintf("that is too large: one save may be %d MiB", limits.EditBytes>>20))
		default:
			err = s.edit(&request, answer)
		}
		if r, refused := errors.AsType[*workshop.Refusal](err); refused {
			answer = &proto.S_Edit{Refusal: r.Reason, Findings: r.Findings}
		} else if err != nil {
			answer = s.editFailure(err)
		}
		if err := stream.WritePieces(answer, wire.MapPiece); err != nil {
			return err
		}
		if err := limiter.WaitN(s.ctx, requestCost+len(answer.GetData())); err != nil {
			return err
		}
	}
}

func (s *session) editFailure(err error) *proto.S_Edit {
	if errors.Is(err, workshop.ErrChanged) {
		return &proto.S_Edit{Changed: true, Refusal: err.Error()}
	}
	return &proto.S_Edit{Refusal: string(social.Explain(s.ctx, s.log, err))}
}

// edit carries out a request, and fills in its answer.
func (s *session) edit(m *proto.C_Edit, answer *proto.S_Edit) error {
	as := s.player.Builder
	switch m.GetVerb() {
	case proto.EditVerb_EDIT_VERB_LEAVE:
		s.active.Store(true)
		s.player.StopBuilding()
		return nil
	case proto.EditVerb_EDIT_VERB_KEEP:
		as = s.player.Keeper
	case proto.EditVerb_EDIT_VERB_LET_GO:
		if !s.player.Presence().Building {
			return nil // all has been let go
		}
	}
	b, err := as()
	if err != nil {
		return err
	}
	switch m.GetVerb() {
	case proto.EditVerb_EDIT_VERB_LIST:
		entries, err := b.List(s.ctx)
		for _, e := range entries {
			answer.Entries = append(answer.Entries, &proto.EditEntry{Name: e.Name, Revision: e.Revision, Holder: e.Holder, ReadOnly: e.ReadOnly})
		}
		return err
	case proto.EditVerb_EDIT_VERB_READ:
		answer.Data, answer.Revision, err = b.Read(s.ctx, m.GetName())
		return err
	case proto.EditVerb_EDIT_VERB_WRITE:
		return b.Write(s.ctx, decodeChanges(m.GetChanges()))
	case proto.EditVerb_EDIT_VERB_HOLD, proto.EditVerb_EDIT_VERB_LET_GO:
		return b.Hold(m.GetName(), m.GetVerb() == proto.EditVerb_EDIT_VERB_HOLD)
	case proto.EditVerb_EDIT_VERB_KEEP:
		return b.Keep(s.ctx, m.GetName(), m.GetData())
	case proto.EditVerb_EDIT_VERB_KEPT:
		answer.Data, err = b.Kept(s.ctx, m.GetName())
		return err
	}
	return social.UserError("this server does not know that request; it may be older than your cango")
}

func decodeChanges(sent []*proto.EditChange) (changes []workshop.Change) {
	for _, c := range sent {
		change := workshop.Change{Name: c.GetName(), Revision: c.GetRevision()}
		if !c.GetDelete() {
			change.Data = append([]byte{}, c.GetData()...)
		}
		changes = append(changes, change)
	}
	return changes
}
