package client

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// ackEvery frames are acknowledged alone if no command does it first: half of what the server allows.
	ackEvery = 8
	// maxText is longer than any line that a server has cause to send.
	maxText = 400
	// maxObjects is several for each cell of the largest viewport. More are ignored.
	maxObjects = 1 << 14
)

// Replica is the client's picture of its room. It is plain state that is told
// the time, on any clock that runs steadily. One goroutine owns it.
type Replica struct {
	// Me is nil until the first room is entered.
	Me   *MyPlayer
	Room string
	Map  *wire.Map
	// Present is false between rooms and while the link is down. Me and the
	// objects then stay as they were last seen.
	Present bool
	// Halted says why play has stopped, if the server gave a reason.
	Halted string
	// Events is what has happened. The owner empties it as it reads.
	Events []Event
	// Overview is the players and NPCs of the whole room, as last asked for.
	Overview []*Object
	// Synced is the last number that the server repeated for Sync.
	Synced uint32

	// NoPredict makes MyPlayer wait for the server before it moves.
	NoPredict bool
	// Backdate is how far the player's eyes are behind this replica, as over SSH.
	Backdate rules.Millis

	send func(*proto.C_Play)
	// recorder is nil unless a recording is being made.
	recorder *recorder
	// objects is in the order of ids, which is searched without fetching each from memory.
	objects []*Object
	ids     []grid.ID
	board   *grid.Board
	// frameTime is the room time of the last frame, and frameAt when it came.
	frameTime, frameAt rules.Millis
	unread, unreported uint32
}

// NewReplica returns an empty replica that talks to the server through send.
func NewReplica(send func(*proto.C_Play)) *Replica { return &Replica{send: send} }

// Objects returns all in view but MyPlayer, in id order.
func (r *Replica) Objects() []*Object { return r.objects }

// Object returns the object with the given id, or nil.
func (r *Replica) Object(id grid.ID) *Object {
	if i, ok := r.search(id); ok {
		return r.objects[i]
	}
	return nil
}

// Board returns the terrain with the doors and the creatures in view, to be looked at only.
func (r *Replica) Board() *grid.Board { return r.board }

// DoorAt returns the door on c, or nil.
func (r *Replica) DoorAt(c grid.Cell) *Object {
	if i := slices.IndexFunc(r.objects, func(o *Object) bool { return o.Cell == c && o.Template.IsDoor() }); i >= 0 {
		return r.objects[i]
	}
	return nil
}

// GoalCell returns where to head for: the monster itself, once that is in view.
func (r *Replica) GoalCell() (c grid.Cell, marked bool) {
	if o := r.Object(grid.ID(r.Me.Sheet.GetGoalObjectId())); o != nil && o.Template.Creature() {
		return o.Cell, true
	}
	return wire.DecodeCell(r.Me.Sheet.GetGoalCell()), r.Me.Sheet.GetGoalCell() != nil
}

// Choose answers the open offer with an option, from 1.
func (r *Replica) Choose(option int) {
	r.Tell(&proto.C_Play{Choose: &proto.C_Choose{OfferId: r.Me.Sheet.GetOffer().GetId(), Option: uint32(option)}})
}

// PickTalent answers the talent offer that waits, from 1.
func (r *Replica) PickTalent(option int) {
	r.Tell(&proto.C_Play{Choose: &proto.C_Choose{OfferId: r.Me.Sheet.GetTalentOffer().GetId(), Option: uint32(option)}})
}

// Follow has the goal follow a line of the journal.
func (r *Replica) Follow(line *proto.QuestLine) {
	r.Tell(&proto.C_Play{Follow: &proto.C_Follow{Line: line.GetLine()}})
}

// CreatureAt returns who or what occupies c, MyPlayer aside, or nil.
func (r *Replica) CreatureAt(c grid.Cell) *Object { return r.Object(r.board.Occupant(c)) }

func (r *Replica) search(id grid.ID) (int, bool) { return slices.BinarySearch(r.ids, id) }

// Tell sends a message on the play stream, with the acknowledgements that are owed.
func (r *Replica) Tell(m *proto.C_Play) {
	m.FramesRead, m.Corrections, r.unread, r.unreported = r.unread, r.unreported, 0, 0
	r.send(m)
}

// Apply takes a frame. roomMap is the map that it names, if it enters a room.
func (r *Replica) Apply(f *proto.S_Frame, roomMap *wire.Map, now rules.Millis) {
	if leave := f.GetLeave(); leave != nil {
		r.Present, r.Halted = false, text(leave.GetReason())
	}
	if enter := f.GetEnter(); enter != nil {
		r.enter(enter, roomMap, now)
	}
	if r.Present {
		r.applyObjects(f, now)
		r.frameTime, r.frameAt = rules.Millis(f.GetTimeMs()), now
		if me := f.GetMe(); me != nil {
			r.reconcile(me, now)
		}
		r.applyEvents(f)
		r.Synced = cmp.Or(f.GetSync(), r.Synced)
	}
	if r.unread++; r.unread >= ackEvery {
		r.Tell(new(proto.C_Play))
	}
}

func (r *Replica) enter(m *proto.S_EnterGame, roomMap *wire.Map, now rules.Millis) {
	// No map means that it has been replaced, so another S_EnterGame follows.
	if r.Present = roomMap != nil; !r.Present {
		return
	}
	me := newMyPlayer(m, now)
	if r.Me != nil {
		me.Corrections = r.Me.Corrections
	}
	if r.Me == nil || r.Room != m.GetRoom() || r.Map.Title != roomMap.Title || r.Me.Body.Doing == rules.Dead {
		r.Events = append(r.Events, Event{Kind: Arrived, Text: roomMap.Title})
	}
	r.Me, r.Room, r.Map, r.Halted = me, text(m.GetRoom()), roomMap, ""
	r.objects, r.ids, r.Overview, r.board = nil, nil, nil, grid.NewBoard(roomMap.Grid)
}

func (r *Replica) applyObjects(f *proto.S_Frame, now rules.Millis) {
	for _, id := range f.GetDespawn().GetObjectIds() {
		r.forget(grid.ID(id))
	}
	// Everyone is lifted off the board before anyone is put down, because one
	// may have moved to a cell that another left.
	var few [32]*Object
	placed := few[:0]
	for _, info := range f.GetSpawn().GetObjects() {
		o := newObject(info)
		o.Fall = fallOf(info.GetDowned(), now)
		if r.forget(o.ID); len(r.objects) == maxObjects {
			continue
		}
		i, _ := r.search(o.ID)
		r.objects, r.ids, placed = slices.Insert(r.objects, i, o), slices.Insert(r.ids, i, o.ID), append(placed, o)
	}
	move := func(o *Object, to rules.Pose, teleported bool) {
		r.lift(o)
		o.moveTo(to, teleported, r.frameTime, now)
		placed = append(placed, o)
	}
	var id grid.ID
	for _, step := range f.GetMove().GetSteps() {
		id += wire.StepGap(step)
		if o := r.Object(id); o != nil {
			move(o, wire.UnpackStep(step, o.Cell), false)
		}
	}
	for _, p := range f.GetMove().GetPlaces() {
		if o := r.Object(grid.ID(p.GetObjectId())); o != nil {
			move(o, wire.DecodePose(p.GetPosition()), p.GetTeleported())
		}
	}
	r.putDown(placed)
	for _, m := range f.GetHp() {
		if o := r.Object(grid.ID(m.GetObjectId())); o != nil {
			o.HP = int(m.GetHp())
		}
	}
	for _, m := range f.GetWindups() {
		r.applyWindup(m, now)
	}
}

func (r *Replica) applyWindup(m *proto.S_Windup, now rules.Millis) {
	o := r.Object(grid.ID(m.GetObjectId()))
	if o == nil {
		return
	}
	if len(o.Danger) > 0 && o.State != rules.Dead && now >= o.LandsAt-landingSlack {
		r.Events = append(r.Events, Event{Kind: Landed, Object: o, Cells: o.Danger})
	}
	o.Danger, o.LandsAt, o.Breakable = nil, now+rules.Millis(m.GetLeftMs()), m.GetBreakable()
	for _, c := range m.GetCells() {
		o.Danger = append(o.Danger, wire.DecodeCell(c))
	}
}

// landingSlack tells a blow that fell from a wind-up that was broken off early.
const landingSlack = 120

// putDown puts objects on the board, but for those that have been spawned again since.
func (r *Replica) putDown(objects []*Object) {
	solids := objects
	for _, o := range objects {
		if o.Terrain != grid.Void && r.Object(o.ID) == o {
			r.board.Cover(o.Cell, o.Terrain)
			solids = r.objects // one may have come into view before the hidden door that it stands in
		}
	}
	for _, o := range solids {
		if o.Template.Solid() && r.Object(o.ID) == o {
			for c := range rules.Footprint(o.Cell, o.Size) {
				r.board.Place(o.ID, c)
			}
		}
	}
}

// lift takes an object off the board.
func (r *Replica) lift(o *Object) {
	for c := range rules.Footprint(o.Cell, o.Size) {
		r.board.Remove(o.ID, c)
	}
	if o.Terrain != grid.Void {
		r.board.Cover(o.Cell, grid.Void)
	}
}

func (r *Replica) forget(id grid.ID) {
	if i, ok := r.search(id); ok {
		r.lift(r.objects[i])
		r.objects, r.ids = slices.Delete(r.objects, i, i+1), slices.Delete(r.ids, i, i+1)
	}
}
