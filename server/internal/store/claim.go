package store

import (
	"context"
	"errors"
	"time"
)

var (
	// ErrHeld is returned for a character that another node has, and may have changes to.
	ErrHeld = errors.New("another node has the character")
	// ErrGone is returned for a character that has been deleted.
	ErrGone = errors.New("the character has been deleted")
)

// available is true of a character that the node $2 may take: one that was handed
// back, or is its own, or whose holder's lease has lapsed.
const available = `(holder IN (0, $2) OR NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = holder))`

// holding is a character that this server has in memory: from its Claim until it
// is released, saved and handed back. Only its newest state is kept, so memory
// stays bounded however long the database is away.
type holding struct {
	// record is its newest state, and stored the newest that the database is known to have.
	record, stored Record
	playedAt       int64
	// playing is set from Claim to Release, and claims counts the calls of Claim under way.
	playing bool
	claims  int
	// taken is set once another node is known to have the character.
	taken bool

	// version rises with each thing to write. saved is its value at the last Save, and written at the last write.
	version, saved, written uint64
	// since is when the oldest thing that is not written happened.
	since time.Duration
}

func (h *holding) dirty() bool { return h.version > h.written && !h.taken }

func (h *holding) unsaved() bool { return h.saved > h.written }

// holding returns the one for a character, and makes it if need be. The caller holds mu.
func (s *Store) holding(id int64) *holding {
	if s.holdings[id] == nil {
		s.holdings[id] = new(holding)
	}
	return s.holdings[id]
}

// touch notes that h must be written. The caller holds mu, and then calls flushSoon.
func (s *Store) touch(h *holding) {
	if h.version == h.written {
		h.since = s.scheduler.Now()
	}
	h.version++
}

// tidy forgets a holding that there is no more use for. The caller holds mu.
func (s *Store) tidy(id int64, h *holding) {
	if !h.playing && h.claims == 0 && !h.dirty() && s.holdings[id] == h {
		delete(s.holdings, id)
	}
}

// Claim returns a character's newest state, to be played until Release. From then
// on, other nodes' saves of it are refused. It never waits for a save.
func (s *Store) Claim(ctx context.Context, id int64) (Record, error) {
	s.mu.Lock()
	h := s.holding(id)
	h.claims++ // which keeps what is in memory there, whatever is written meanwhile
	s.mu.Unlock()

	r, err := s.takeRow(ctx, id)

	var losses []Loss
	s.mu.Lock()
	h.claims--
	if err == nil {
		r, losses = s.adopt(h, r)
	}
	s.tidy(id, h)
	s.mu.Unlock()
	s.report(losses)
	s.flushSoon()
	return r, err
}

// takeRow raises a character's fence and makes this node its holder. With no other
// server to keep out it only reads, so that a full or slow disk stops nobody.
func (s *Store) takeRow(ctx context.Context, id int64) (Record, error) {
	if s.shared() {
		taken, err := query(ctx, s, scanRecord, `UPDATE characters SET fence = fence + 1, holder = $2, wanted = NULL, played_at = $3,
			seized = CASE WHEN holder IN (0, $2) THEN seized ELSE fence END
			WHERE id = $1 AND `+available+` RETURNING `+recordColumns, id, s.node, now())
		if err != nil {
			return Record{}, err // if it worked all the same, renew hands the character back
		} else if len(taken) > 0 {
			return taken[0], nil
		}
	}
	found, err := query(ctx, s, scanRecord, `SELECT `+recordColumns+` FROM characters WHERE id = $1`, id)
	switch {
	case err != nil:
		return Record{}, err
	case len(found) == 0:
		return Record{}, ErrGone
	case s.shared():
		return Record{}, ErrHeld
	}
	return found[0], nil
}

// adopt begins a claim with the newer of a row and what is in memory. The caller holds mu.
func (s *Store) adopt(h *holding, row Record) (r Record, losses []Loss) {
	r = row
	switch {
	case h.record.ID == 0:
		h.stored = row
	case h.record.Revision >= row.Revision:
		r.Character, r.seized = h.record.Character, 0
		r.Name = row.Name // which a moderator may have changed
		if row.seized >= h.record.Fence && r.Revision > row.Revision {
			// The node that took it may have played on from the row, unsaved too. That must not
			// count as newer once this is saved, or it would bring back what this has given away.
			r.Revision = r.FirstRevision()
		}
	default:
		if row.seized >= h.record.Fence { // or else it was handed back, with all that is in memory
			losses = s.lose(h)
		}
		h.stored, h.written = row, h.version
	}
	if !s.shared() {
		r.Fence = max(row.Fence, h.record.Fence) + 1
	}
	h.record, h.playing, h.taken, h.playedAt = r, true, false, now()
	s.touch(h)
	if r.Seized() {
		s.health.seized++
		s.log.Warn("took a character from a node whose lease had lapsed", "name", r.Name)
	}
	return r, losses
}

// FirstRevision returns where a claim's revisions begin: above all of any earlier claim's.
func (r Record) FirstRevision() int64 { return firstRevision(r.Fence) }

func firstRevision(fence int64) int64 { return fence << 32 }

// Seized reports whether the character was taken from a node that had not handed
// it back, and has not been played since.
func (r Record) Seized() bool { return r.seized > 0 && r.Revision < firstRevision(r.seized+1) }

// Confirm returns ErrHeld if another node has taken a character since r was claimed.
func (s *Store) Confirm(ctx context.Context, r Record) error {
	if !s.shared() {
		return nil
	}
	mine, err := query(ctx, s, scanNumber, `SELECT id FROM characters WHERE id = $1 AND holder = $2`, r.ID, s.node)
	if err == nil && len(mine) == 0 {
		s.noteTaken(r)
		return ErrHeld
	}
	return err
}

// Want leaves word for the node that holds a character, which gives it up unless
// token is set and is not its connection's. It needs only the database.
func (s *Store) Want(ctx context.Context, id int64, token uint64) error {
	return s.exec(ctx, `UPDATE characters SET wanted = $3 WHERE id = $1 AND holder NOT IN (0, $2)`, id, s.node, int64(token))
}

// Release ends a Claim. The character is handed back together with its last save. It never blocks.
func (s *Store) Release(id int64) {
	var losses []Loss
	s.mu.Lock()
	if h := s.holdings[id]; h != nil {
		h.playing = false
		if h.taken {
			losses = s.lose(h)
		} else if s.shared() {
			s.touch(h)
		}
		s.tidy(id, h)
	}
	s.mu.Unlock()
	s.report(losses)
	s.flushSoon()
}

// freshest returns a stored character as it is in memory, if that is newer.
func (s *Store) freshest(stored Record) Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h := s.holdings[stored.ID]; h != nil && !h.taken && h.record.ID != 0 && h.record.Revision >= stored.Revision {
		name := stored.Name
		stored.Character = h.record.Character
		stored.Name = name
	}
	return stored
}
