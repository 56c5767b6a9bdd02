package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// result is what became of one save. A refused one will never be written.
type result struct {
	refused bool
	err     error
}

// writeSaves stores each character whole, so that nothing is ever half applied,
// and only while no other node has claimed it. A statement that arrives late can
// neither undo a newer save nor hand back a newer claim. It is one statement
// because a round trip for each of a few thousand players would use up the second
// that a crash may lose. %s is the function that makes rows of a JSON array.
const writeSaves = `UPDATE characters AS c SET revision = r.revision, xp = r.xp, gold = r.gold, hp = r.hp,
		room = r.room, x = r.x, y = r.y, beside = r.beside, belongings = r.belongings,
		played_at = CASE WHEN r.fence > c.fence THEN r.played_at ELSE c.played_at END,
		fence = CASE WHEN r.fence > c.fence THEN r.fence ELSE c.fence END,
		holder = CASE WHEN r.fence = c.fence AND r.hand_back = 1 THEN 0 ELSE c.holder END
	FROM (SELECT CAST(value->>0 AS BIGINT) AS character_id, CAST(value->>1 AS BIGINT) AS fence,
		CAST(value->>2 AS BIGINT) AS revision, CAST(value->>3 AS BIGINT) AS played_at, CAST(value->>4 AS BIGINT) AS hand_back,
		CAST(value->>5 AS BIGINT) AS xp, CAST(value->>6 AS BIGINT) AS gold, CAST(value->>7 AS BIGINT) AS hp,
		CAST(value->>8 AS BIGINT) AS x, CAST(value->>9 AS BIGINT) AS y, value->>10 AS room,
		value->>11 AS beside, value->>12 AS belongings FROM %s($1)) AS r
	WHERE c.id = r.character_id AND (c.fence = r.fence OR c.holder = $2 AND c.seized < r.fence)
		AND c.revision <= r.revision RETURNING id`

// appendRow appends a save's values as a JSON array, in the order of writeSaves.
func (v *save) appendRow(out []byte) ([]byte, error) {
	var handBack int64
	if v.handBack {
		handBack = 1
	}
	out = append(out, '[')
	for _, n := range [...]int64{v.ID, v.Fence, v.Revision, v.playedAt, handBack, int64(v.XP), int64(v.Gold), int64(v.HP)} {
		out = append(strconv.AppendInt(out, n, 10), ',')
	}
	for _, n := range [...]int{v.Cell.X, v.Cell.Y} {
		if v.Placed {
			out = append(strconv.AppendInt(out, int64(n), 10), ',')
		} else {
			out = append(out, "null,"...)
		}
	}
	packed, err := json.Marshal(pack(&v.Character))
	if err != nil {
		return nil, err
	}
	texts, err := json.Marshal([...]string{v.Room.Map, v.Beside, string(packed)})
	if err != nil {
		return nil, err
	}
	return append(out, texts[1:]...), nil
}

// writeAll writes a batch, and returns what became of each save.
func (s *Store) writeAll(ctx context.Context, batch []save) []result {
	if len(batch) == 0 {
		return nil
	}
	results := make([]result, len(batch))
	written, err := s.write(ctx, batch)
	if err != nil && len(batch) > 1 && s.answers(ctx) {
		// One character's trouble must not cost the others their saves.
		for i := range batch {
			results[i] = s.writeAll(ctx, batch[i:i+1])[0]
		}
		return results
	}
	slices.Sort(written)
	for i, one := range batch {
		if _, found := slices.BinarySearch(written, one.ID); err != nil {
			results[i].err = err
		} else if !found {
			results[i] = s.judge(ctx, one)
		}
	}
	return results
}

// write stores a batch, and returns the ids of those that were not kept out. Only those with mail need a transaction.
func (s *Store) write(ctx context.Context, batch []save) (written []int64, err error) {
	if !slices.ContainsFunc(batch, save.hasMail) {
		return s.writeRows(ctx, s.background, batch)
	}
	if plain := slices.DeleteFunc(slices.Clone(batch), save.hasMail); len(plain) > 0 {
		if written, err = s.writeRows(ctx, s.background, plain); err != nil {
			return nil, err
		}
	}
	more, err := s.writeWithMail(ctx, slices.DeleteFunc(slices.Clone(batch), func(one save) bool { return !one.hasMail() }))
	return append(written, more...), err
}

// writeRows runs writeSaves.
func (s *Store) writeRows(ctx context.Context, db querier, batch []save) (written []int64, err error) {
	const usualRow = 512
	encoded := append(make([]byte, 0, usualRow*len(batch)), '[')
	for i := range batch {
		if i > 0 {
			encoded = append(encoded, ',')
		}
		if encoded, err = batch[i].appendRow(encoded); err != nil {
			return nil, err
		}
	}
	encoded = append(encoded, ']')
	elements := "jsonb_each"
	if s.postgres {
		elements = "jsonb_array_elements"
	}
	return collect(ctx, db, scanNumber, fmt.Sprintf(writeSaves, elements), string(encoded), s.node)
}

func (s *Store) answers(ctx context.Context) bool {
	_, err := s.background.ExecContext(ctx, `SELECT 1`)
	return err == nil
}

// judge says whether a save that was kept out is lost. It is not if the character
// was deleted, nor if the row is as new and was never seized from this claim: then
// a newer save overtook it, or it is a second try at a hand-back whose first had worked.
func (s *Store) judge(ctx context.Context, one save) result {
	lost, err := collect(ctx, s.background, scanNumber, `SELECT id FROM characters WHERE id = $1 AND (seized >= $2 OR revision < $3)`,
		one.ID, one.Fence, one.Revision)
	return result{refused: len(lost) > 0, err: err}
}
