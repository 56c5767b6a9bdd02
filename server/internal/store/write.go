package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
)

// row is a save as it is written. Each is stored whole, so that nothing is ever
// half applied, and only while its fence is the newest.
type row struct {
	ID         int64  `json:"id"`
	Fence      int64  `json:"fence"`
	Revision   int64  `json:"revision"`
	XP         int    `json:"xp"`
	Gold       int    `json:"gold"`
	HP         int    `json:"hp"`
	Room       string `json:"room"`
	X          *int   `json:"x"`
	Y          *int   `json:"y"`
	Beside     string `json:"beside"`
	Belongings string `json:"belongings"`
}

func newRow(r Record) (row, error) {
	b := belongings{Weapon: r.Weapon, Armour: r.Armour, Quests: r.Quests, Tally: r.Tally, Copy: r.Room.Copy}
	for _, s := range r.Items {
		b.Items = append(b.Items, stack(s))
	}
	encoded, err := json.Marshal(b)
	w := row{
		ID: r.ID, Fence: r.Fence, Revision: r.Revision, XP: r.XP, Gold: r.Gold, HP: r.HP,
		Room: r.Room.Map, Beside: r.Beside, Belongings: string(encoded),
	}
	if r.Placed {
		w.X, w.Y = &r.Cell.X, &r.Cell.Y
	}
	return w, err
}

// write stores all of a batch or none, and returns the records that their fence kept out.
func (s *Store) write(ctx context.Context, batch []unsaved) (refused []Record, err error) {
	rows := make([]row, len(batch))
	for i, u := range batch {
		if rows[i], err = newRow(u.Record); err != nil {
			return nil, err
		}
	}
	write := s.writeEach
	if s.shared {
		write = s.writeAtOnce
	}
	written, err := write(ctx, rows)
	if err != nil {
		return nil, err
	}
	slices.Sort(written)
	for _, u := range batch {
		if _, found := slices.BinarySearch(written, u.ID); !found {
			refused = append(refused, u.Record)
		}
	}
	return refused, nil
}

// writeEach is for SQLite, where a statement costs no round trip. It returns the ids that it wrote.
func (s *Store) writeEach(ctx context.Context, rows []row) (written []int64, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		// It is closed with the transaction.
		save, err := tx.PrepareContext(ctx, `UPDATE characters SET revision = $1, xp = $2, gold = $3, hp = $4, room = $5,
			x = $6, y = $7, beside = $8, belongings = $9 WHERE id = $10 AND fence = $11`)
		if err != nil {
			return err
		}
		for _, r := range rows {
			accepted, err := changed(save.ExecContext(ctx, r.Revision, r.XP, r.Gold, r.HP, r.Room, r.X, r.Y, r.Beside, r.Belongings, r.ID, r.Fence))
			if err != nil {
				return err
			}
			if accepted {
				written = append(written, r.ID)
			}
		}
		return nil
	})
	return written, err
}

// writeAtOnce is writeEach for PostgreSQL, in one statement: a round trip for each
// of a few thousand players would use up the second that a crash may lose.
func (s *Store) writeAtOnce(ctx context.Context, rows []row) (written []int64, err error) {
	encoded, err := json.Marshal(rows)
	if err != nil {
		return nil, err
	}
	scanID := func(row scanner) (id int64, err error) {
		err = row.Scan(&id)
		return id, err
	}
	return collect(ctx, s.db, scanID, `UPDATE characters c SET revision = r.revision, xp = r.xp, gold = r.gold, hp = r.hp,
		room = r.room, x = r.x, y = r.y, beside = r.beside, belongings = r.belongings
		FROM json_populate_recordset(NULL::characters, $1) r WHERE c.id = r.id AND c.fence = r.fence RETURNING c.id`, string(encoded))
}
