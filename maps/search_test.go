package maps

import (
	"slices"
	"strings"
)

// This file plays a toy in every way, one state at a time. It is kinder than
// the game in one thing: a door that opens by hand takes no time to.

const maxToyCrates = 2

// facts has a bit for each signal, flag and item.
type facts uint8

func factBit(name string) facts {
	if len(name) == 1 {
		return 1 << (name[0] - 'a')
	}
	return 8 << slices.Index([]string{"me.f", "me.g", "has iron", "has bone", "has coin"}, name)
}

const signalBits facts = 7

func (f facts) meet(condition []string) bool {
	for _, term := range condition {
		if name, not := strings.CutPrefix(term, "not "); name != "level 1" && (f&factBit(name) != 0) == not {
			return false
		}
	}
	return true
}

type toyPlayer struct {
	room, cooldown, coins, quest int8
	spot                         spot
	facts                        facts
	// done has a bit for each piece that happens once, and held for each [[on]] that has happened.
	done uint32
	held uint8
}

type toyRoomState struct {
	latched, on facts
	timers      [3]int8
	// These have a bit for each piece.
	open, risen, slain uint16
	crates             [maxToyCrates]spot
}

type toyState struct {
	players [2]toyPlayer
	rooms   [3]toyRoomState
}

// timeless reports whether waiting would change nothing.
func (s *toyState) timeless() bool {
	return !slices.ContainsFunc(s.rooms[:], func(r toyRoomState) bool { return r.timers != [3]int8{} })
}

// landmark is a cell of a room.
type landmark struct {
	room int8
	spot spot
}

// search is what a number of players have been able to do.
type search struct {
	*toy
	players int
	// whole is set if every state was tried.
	whole bool
	// met holds the doors and portals that somebody has walked up to, and passed those gone through.
	met, passed map[landmark]bool
	quests      int
	// returns holds each place of arrival, and whether the first player has ever got back to the start from it.
	returns map[landmark]bool
	// stranded marks the rooms in which that player can come to have no way back.
	stranded [3]bool
	// happened holds the pieces whose effects have.
	happened map[*piece]bool

	// now is the state that a move is changing, and onward the portal that the move has led into.
	now    toyState
	onward *piece
}

var compass = [...]spot{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

func (s spot) step(d spot, n int8) spot { return spot{s.x + d.x*n, s.y + d.y*n} }

func (t *toy) search(players, maxStates int) *search {
	s := &search{toy: t, players: players, met: map[landmark]bool{}, passed: map[landmark]bool{}, returns: map[landmark]bool{}, happened: map[*piece]bool{}}
	for who := range s.now.players {
		s.now.players[who].room = nowhere
	}
	s.now = s.arrivals(0, new(piece))[0]
	states, numbers := []toyState{s.now}, map[toyState]int32{s.now: 0}
	cameFrom, arrived := [][]int32{nil}, map[landmark][]int32{}
	i := int32(0)
	for ; int(i) < len(states) && len(states) < maxStates; i++ {
		s.tryMoves(states[i], func(next toyState, by *piece) {
			n, known := numbers[next]
			if !known {
				n, states, cameFrom = int32(len(states)), append(states, next), append(cameFrom, nil)
				numbers[next] = n
			}
			cameFrom[n] = append(cameFrom[n], i)
			if by != nil {
				arrived[by.leadsTo()] = append(arrived[by.leadsTo()], n)
			}
		})
	}
	s.whole = int(i) == len(states)
	s.traceBack(states, cameFrom, arrived)
	return s
}

func (p *piece) leadsTo() landmark {
	if p.beside != nil {
		return landmark{p.room, p.beside.spot}
	}
	return landmark{room: p.room}
}

func (s *search) traceBack(states []toyState, cameFrom [][]int32, arrived map[landmark][]int32) {
	homeward := make([]bool, len(states))
	var trace func(n int32)
	trace = func(n int32) {
		if !homeward[n] {
			homeward[n] = true
			for _, before := range cameFrom[n] {
				trace(before)
			}
		}
	}
	for n, state := range states {
		if p := state.players[0]; p.room == 0 && p.spot == s.rooms[0].start {
			trace(int32(n))
		}
	}
	for n, state := range states {
		if !homeward[n] {
			s.stranded[state.players[0].room] = true
		}
	}
	for place, all := range arrived {
		s.returns[place] = slices.ContainsFunc(all, func(n int32) bool { return homeward[n] })
	}
}

// tryMoves yields each state that one move leads to, and what led into another room, if anything.
func (s *search) tryMoves(from toyState, yield func(toyState, *piece)) {
	try := func(who int, move func() (ticks int)) {
		s.now, s.onward = from, nil
		ticks := move()
		if ticks == 0 || s.now == from && s.onward == nil && from.timeless() {
			return
		}
		s.settle()
		outcomes, by := []toyState{s.now}, s.onward
		if by != nil {
			outcomes = s.arrivals(who, by)
		}
		for _, s.now = range outcomes {
			s.wait(ticks)
			yield(s.now, by)
		}
	}
	try(0, func() int { return 1 })
	for who, p := range from.players[:s.players] {
		if p.room == nowhere { // a friend who has yet to join
			s.now = from
			for _, next := range s.arrivals(who, new(piece)) {
				yield(next, nil)
			}
			continue
		}
		for _, d := range compass {
			try(who, func() int { return s.walk(who, d) })
			try(who, func() int { return s.jump(who, d) })
			try(who, func() int { return s.teleport(who, d) })
			try(who, func() int { return s.shoot(who, d) })
			if npc := s.rooms[p.room].at(p.spot.step(d, 1)); npc != nil {
				for _, choice := range npc.choices {
					try(who, func() int { s.happen(who, choice); return 1 })
				}
			}
		}
	}
}

func (s *search) terrain(room int8, at spot) byte {
	r := s.rooms[room]
	if at.y < 0 || int(at.y) >= len(r.rows) || at.x < 0 || int(at.x) >= len(r.rows[0]) {
		return '#'
	}
	if p := r.at(at); p != nil && p.kind == "door" && s.now.rooms[room].open>>p.id&1 == 0 {
		return '#'
	}
	return r.rows[at.y][at.x]
}

func (s *search) crateAt(room int8, at spot) int {
	return slices.Index(s.now.rooms[room].crates[:], at)
}

func (s *search) playerAt(room int8, at spot) bool {
	return slices.ContainsFunc(s.now.players[:], func(p toyPlayer) bool { return p.room == room && p.spot == at })
}

func (s *search) kindAt(room int8, at spot) string {
	if p := s.rooms[room].at(at); p != nil {
		return p.kind
	}
	return ""
}

func (s *search) walkable(room int8, at spot) bool {
	terrain := s.terrain(room, at)
	return terrain == '.' || terrain == '@'
}

func (s *search) free(room int8, at spot) bool {
	kind := s.kindAt(room, at)
	return s.walkable(room, at) && kind != "lever" && kind != "chest" && kind != "npc" && s.crateAt(room, at) < 0 && !s.playerAt(room, at)
}

func (s *search) knows(who int) facts {
	p := s.now.players[who]
	return p.facts | s.now.rooms[p.room].on
}

func (s *search) walk(who int, d spot) (ticks int) {
	p := &s.now.players[who]
	room, ahead := &s.now.rooms[p.room], p.spot.step(d, 1)
	thing, crate := s.rooms[p.room].at(ahead), s.crateAt(p.room, ahead)
	if thing != nil && (thing.kind == "door" || thing.kind == "portal") {
		s.met[landmark{p.room, ahead}] = true
	}
	switch beyond := ahead.step(d, 1); {
	case s.free(p.room, ahead):
		s.move(who, d, 1)
	case crate >= 0 && s.walkable(p.room, ahead) && s.free(p.room, beyond) && s.kindAt(p.room, beyond) != "portal":
		room.crates[crate] = beyond
		s.move(who, d, 1)
	case thing == nil:
		return 0
	case thing.kind == "lever":
		room.latched ^= factBit(thing.fact)
		room.timers[thing.fact[0]-'a'] = 0
		if room.latched&factBit(thing.fact) != 0 && thing.ticks > 0 {
			room.timers[thing.fact[0]-'a'] = thing.ticks + 1 // a move at the very last moment counts
		}
	case thing.kind == "chest":
		s.happen(who, thing)
	case thing.kind == "npc":
		s.advance(who, "npc")
	default:
		return 0
	}
	return 1
}

func (s *search) jump(who int, d spot) (ticks int) {
	p := s.now.players[who]
	if s.rooms[p.room].noJump || s.terrain(p.room, p.spot.step(d, 1)) == '#' || !s.free(p.room, p.spot.step(d, 2)) {
		return 0
	}
	s.move(who, d, 2)
	return toyJumpTicks
}

func (s *search) teleport(who int, d spot) (ticks int) {
	p, farthest := &s.now.players[who], int8(0)
	for n := int8(1); n <= toyTeleportCells && s.terrain(p.room, p.spot.step(d, n)) != '#'; n++ {
		if s.free(p.room, p.spot.step(d, n)) {
			farthest = n
		}
	}
	if s.rooms[p.room].noTeleport || p.cooldown > 0 || farthest == 0 {
		return 0
	}
	p.cooldown = toyCooldownTicks
	s.move(who, d, farthest)
	return 1
}

// shoot kills a monster that is in line. Monsters stand still, and are in nobody's way.
func (s *search) shoot(who int, d spot) (ticks int) {
	p := s.now.players[who]
	room := &s.now.rooms[p.room]
	for at := p.spot; room.risen != room.slain && s.terrain(p.room, at) != '#'; at = at.step(d, 1) {
		if m := s.rooms[p.room].at(at); m != nil && m.kind == "monster" && (room.risen&^room.slain)>>m.id&1 != 0 {
			room.slain |= 1 << m.id
			s.latch(p.room, m.fact, true)
			s.advance(who, "monster")
			return 1
		}
	}
	return 0
}

func (s *search) move(who int, d spot, cells int8) {
	p := &s.now.players[who]
	for range cells {
		p.spot = p.spot.step(d, 1)
		if s.kindAt(p.room, p.spot) == "door" {
			s.passed[landmark{p.room, p.spot}] = true
		}
	}
	switch thing := s.rooms[p.room].at(p.spot); {
	case thing == nil:
	case thing.kind == "item":
		p.facts |= factBit("has " + thing.gives)
	case thing.kind == "portal" && s.knows(who).meet(thing.when):
		s.passed[landmark{p.room, p.spot}], s.onward = true, thing
	}
}

func (s *search) latch(room int8, signal string, on bool) {
	r := &s.now.rooms[room]
	r.latched, r.timers[signal[0]-'a'] = r.latched&^factBit(signal), 0
	if on {
		r.latched |= factBit(signal)
	}
}

// happen carries out the effects of a piece, and reports whether it could.
func (s *search) happen(who int, e *piece) bool {
	p := &s.now.players[who]
	if !s.knows(who).meet(e.when) || e.once && p.done>>e.id&1 != 0 || e.takes && p.coins == 0 {
		return false
	}
	s.happened[e] = true
	if e.once {
		p.done |= 1 << e.id
	}
	if e.takes {
		p.coins--
	}
	if e.gives == "coin" {
		p.coins = min(p.coins+1, 2) // or the states would have no end
	}
	if e.gives != "" {
		p.facts |= factBit("has " + e.gives)
	}
	if p.coins == 0 {
		p.facts &^= factBit("has coin")
	}
	for _, term := range e.sets {
		switch name, not := strings.CutPrefix(term, "not "); {
		case factBit(name)&signalBits != 0:
			s.latch(p.room, name, !not)
		case not:
			p.facts &^= factBit(name)
		default:
			p.facts |= factBit(name)
		}
	}
	if (e.kind == "chest" || e.kind == "") && e.room != nowhere {
		s.onward = e
	}
	return true
}

// advance finishes a player's next quest, if it is of a kind and can be.
func (s *search) advance(who int, kind string) {
	p := &s.now.players[who]
	if int(p.quest) == len(s.toy.quests) {
		return
	}
	q := s.toy.quests[p.quest]
	onSignals := slices.ContainsFunc(slices.Concat(q.when, q.sets), func(term string) bool { return len(strings.TrimPrefix(term, "not ")) == 1 })
	if q.kind == kind && (q.room == p.room || kind == "until" && !onSignals) && s.happen(who, q) {
		p.quest++
		s.quests = max(s.quests, int(p.quest))
	}
}

// settle lets things and then players follow the signals, until nothing changes or a loop has gone round a few times.
func (s *search) settle() {
	for pass, before := 0, (toyState{}); pass < 8 && before != s.now; pass++ {
		before = s.now
		for who := range s.players {
			if p := &s.now.players[who]; p.room != nowhere {
				s.settleThings(p.room)
				s.review(who)
			}
		}
	}
}

func (s *search) review(who int) {
	p := &s.now.players[who]
	for i, t := range s.rooms[p.room].triggers {
		if !s.knows(who).meet(t.when) {
			p.held &^= 1 << i
		} else if p.held>>i&1 == 0 && s.happen(who, t) {
			p.held |= 1 << i
		}
	}
	s.advance(who, "until")
}

func (s *search) settleThings(room int8) {
	r := &s.now.rooms[room]
	var plated, up, staying, keys facts
	for _, p := range s.rooms[room].pieces {
		if p.kind != "plate" {
			continue
		}
		plated |= factBit(p.fact)
		if s.crateAt(room, p.spot) < 0 && (p.byCrate || !s.playerAt(room, p.spot)) {
			up |= factBit(p.fact)
		}
		if p.stays {
			staying |= factBit(p.fact)
		}
	}
	r.latched |= plated &^ up & staying
	r.on = r.latched | plated&^up
	present := false
	for _, p := range s.now.players {
		if p.room == room {
			keys, present = keys|p.facts, true
		}
	}
	for _, p := range s.rooms[room].pieces {
		unlocked := p.fact == "" && (present || p.when != nil) || p.kind == "door" && p.fact != "" && keys&factBit("has "+p.fact) != 0
		switch {
		case p.kind == "monster" && r.on.meet(p.when):
			r.risen |= 1 << p.id
		case p.kind != "door":
		case unlocked && r.on.meet(p.when):
			r.open |= 1 << p.id
		case s.crateAt(room, p.spot) < 0 && !s.playerAt(room, p.spot):
			r.open &^= 1 << p.id
		}
	}
}

func (s *search) wait(ticks int) {
	for range ticks {
		running, expired := false, false
		for room := range s.now.rooms {
			for i := range s.now.rooms[room].timers {
				r := &s.now.rooms[room]
				running = running || r.timers[i] > 0
				if r.timers[i] == 1 {
					r.latched, expired = r.latched&^(1<<i), true
				}
				r.timers[i] = max(r.timers[i]-1, 0)
			}
		}
		for who := range s.now.players {
			p := &s.now.players[who]
			p.cooldown = max(p.cooldown-1, 0)
			if !running { // waiting would change nothing else
				p.cooldown = 0
			}
		}
		if expired {
			s.settle()
		}
	}
}

// arrivals returns the states in which a player may come out of a portal.
func (s *search) arrivals(who int, portal *piece) (states []toyState) {
	p, to := &s.now.players[who], portal.leadsTo()
	from, other := p.room, s.now.players[1-who].room
	p.room, p.held = nowhere, 0
	if from != nowhere && from != to.room && from != other {
		s.now.rooms[from] = toyRoomState{}
	}
	if from != to.room && other != to.room {
		s.now.rooms[to.room] = s.rooms[to.room].fresh()
		s.settleThings(to.room)
	}
	outside := s.now
	for _, at := range s.nearest(to, portal.beside != nil) {
		s.now = outside
		if !s.free(to.room, at) {
			continue
		}
		p.room, p.spot = to.room, at
		s.settle()
		states = append(states, s.now)
	}
	return states
}

func (r *toyRoom) fresh() (state toyRoomState) {
	crates := state.crates[:0]
	for _, p := range r.pieces {
		if p.bringsCrate() {
			crates = append(crates, p.spot)
		}
	}
	for i := len(crates); i < maxToyCrates; i++ {
		state.crates[i] = spot{-9, -9}
	}
	return state
}

// nearest returns the free cells that are nearest on foot, or if there are none, through the walls.
// A friend or a pushed crate must make way, and does not crowd anyone through a wall.
func (s *search) nearest(to landmark, beside bool) []spot {
	s.now.players[0].room, s.now.players[1].room, s.now.rooms[to.room].crates = nowhere, nowhere, s.rooms[to.room].fresh().crates
	for _, throughWalls := range []bool{false, true} {
		seen, ring := map[spot]bool{to.spot: true}, []spot{to.spot}
		for range 20 {
			found := slices.DeleteFunc(slices.Clone(ring), func(at spot) bool {
				return !s.free(to.room, at) || s.kindAt(to.room, at) == "portal" || beside && at == to.spot
			})
			if len(found) > 0 {
				return found
			}
			var next []spot
			for _, at := range ring {
				for _, d := range compass {
					if n := at.step(d, 1); !seen[n] && (throughWalls || s.walkable(to.room, n)) {
						seen[n], next = true, append(next, n)
					}
				}
			}
			ring = next
		}
	}
	return nil
}
