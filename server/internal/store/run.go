package store

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

// run is the stored form of a world.Run.
type run struct {
	ID      int64        `json:"id"`
	Floor   floor        `json:"floor"`
	Cell    *[2]int      `json:"cell,omitempty"`
	XP      int          `json:"xp"`
	Gold    int          `json:"gold"`
	HP      int          `json:"hp"`
	Has     belongings   `json:"has"`
	Boons   []string     `json:"boons,omitempty"`
	Offer   []string     `json:"offer,omitempty"`
	Elapsed rules.Millis `json:"elapsed_ms"`
	Company []string     `json:"company,omitempty"`
	Counts  bool         `json:"counts,omitempty"`
	Over    bool         `json:"over,omitempty"`
	Killer  string       `json:"killer,omitempty"`
}

type floor struct {
	Seed  uint64 `json:"seed"`
	Daily bool   `json:"daily,omitempty"`
	Depth int    `json:"depth"`
	Kind  string `json:"kind"`
}

// depths is the stored form of world.Depths.
type depths struct {
	Best    int   `json:"best"`
	LastRun int64 `json:"last_run"`
	Daily   try   `json:"daily,omitzero"`
}

type try struct {
	Day     uint64       `json:"day"`
	Run     int64        `json:"run"`
	Depth   int          `json:"depth"`
	Time    rules.Millis `json:"time_ms"`
	Company string       `json:"company,omitempty"`
}

func packRun(r *world.Run) *run {
	if r == nil {
		return nil
	}
	packed := &run{
		ID: r.Room.Owner, Floor: floor(r.Room.Floor), XP: r.Self.XP, Gold: r.Self.Gold, HP: r.Self.HP, Has: pack(&r.Self),
		Boons: r.Boons, Offer: r.Offer, Elapsed: r.Elapsed, Company: r.Company, Counts: r.Counts, Over: r.Over, Killer: r.Killer,
	}
	if r.Placed {
		packed.Cell = &[2]int{r.Cell.X, r.Cell.Y}
	}
	return packed
}

func (r *run) unpack() *world.Run {
	if r == nil {
		return nil
	}
	whole := &world.Run{
		Place: world.Place{Room: world.FirstFloor(r.ID, 0, false)}, Self: world.Character{XP: r.XP, Gold: r.Gold, HP: r.HP},
		Boons: r.Boons, Offer: r.Offer, Elapsed: r.Elapsed, Company: r.Company, Counts: r.Counts, Over: r.Over, Killer: r.Killer,
	}
	whole.Room.Floor = world.Floor(r.Floor)
	if r.Cell != nil {
		whole.Cell, whole.Placed = grid.Cell{X: r.Cell[0], Y: r.Cell[1]}, true
	}
	r.Has.unpack(&whole.Self)
	return whole
}
