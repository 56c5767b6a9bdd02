package social

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/building"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

const (
	// answerTimeout is how long /edit waits for a room, which says nothing to one who has just left it.
	answerTimeout = 2 * time.Second
	// partingTime is how long a builder who has lost the role may still hand in unsaved work.
	partingTime = time.Minute
)

// desk is a player's part in building.
type desk struct {
	mu sync.Mutex
	// builder is nil unless the editor is open, and leftAt is when it last was.
	builder *building.Builder
	leftAt  time.Time
}

// onSite returns a command that needs a world that can be built in, and whose refusals are the site's.
func onSite(run func(p *Player, rest string) error) func(*Player, string) error {
	return func(p *Player, rest string) error {
		if p.community.Site == nil {
			return UserError(p.community.NoSite)
		}
		err := run(p, rest)
		if errors.Is(err, workshop.ErrChanged) {
			return UserError("That room has just changed. Look at it, and try again.")
		}
		if r, refused := errors.AsType[*workshop.Refusal](err); refused {
			const shown = 3
			return UserError("Not done: " + strings.Join(append([]string{strings.TrimRight(r.Reason, ".")}, r.Findings[:min(len(r.Findings), shown)]...), ". "))
		}
		return err
	}
}

func (p *Player) newBuilder() *building.Builder {
	return p.community.Site.Builder(p.key, p.Presence().Name)
}

func (p *Player) edit(name string) error {
	if !p.conn.HasEditor() {
		return UserError("This client has no editor. Use ssh, or a newer cango play.")
	}
	at, err := p.askRoom()
	if err != nil {
		return err
	}
	site := p.community.Site
	file, err := site.Find(cmp.Or(name, at.Room.Map))
	if err != nil {
		return err
	}
	open := &proto.S_Editor{File: file, PieceBytes: uint32(max(p.community.Limits.MessageBytes-wire.PieceOverhead, 1))}
	if file == site.File(at.Room.Map) {
		open.Cell = wire.EncodeCell(at.Cell)
	}
	p.desk.mu.Lock()
	defer p.desk.mu.Unlock()
	if p.desk.builder != nil {
		return UserError("The editor is open already.")
	}
	if err := builders(p); err != nil { // again, for a role taken away while the room was asked
		return err
	}
	b := p.newBuilder()
	if err := b.Enter(file); err != nil {
		return err
	}
	if p.desk.leftAt.IsZero() {
		context.AfterFunc(p.ctx, p.freeRooms)
	}
	p.setBuilder(b)
	p.conn.Chat(&proto.S_Chat{Editor: open})
	return nil
}

// askRoom returns where p stands, if it may start building there.
func (p *Player) askRoom() (at world.Place, err error) {
	type answer struct {
		at     world.Place
		whyNot string
	}
	answers := make(chan answer, 1)
	p.conn.Order(room.Order{MayBuild: func(at world.Place, whyNot string) { answers <- answer{at, whyNot} }})
	select {
	case a := <-answers:
		if a.whyNot != "" {
			return at, UserError(a.whyNot)
		}
		return a.at, nil
	case <-time.After(answerTimeout):
		return at, UserError("You are between rooms. Try again in a moment.")
	}
}

// setBuilder is for a caller that has the desk's mu.
func (p *Player) setBuilder(b *building.Builder) {
	p.desk.builder, p.desk.leftAt = b, time.Now()
	p.mu.Lock()
	p.presence.Building = b != nil
	p.mu.Unlock()
	p.conn.Regroup()
}

// StopBuilding frees p's rooms, and brings its character back into the game.
func (p *Player) StopBuilding() {
	p.desk.mu.Lock()
	defer p.desk.mu.Unlock()
	if p.desk.builder != nil {
		p.desk.builder.Leave()
		p.setBuilder(nil)
	}
}

// freeRooms is for a connection that has ended. Its character stays safe for as long as it lingers.
func (p *Player) freeRooms() {
	p.desk.mu.Lock()
	defer p.desk.mu.Unlock()
	if p.desk.builder != nil {
		p.desk.builder.Leave()
	}
}

// ReviewRole closes p's editor if it is no longer a builder.
func (p *Player) ReviewRole() {
	p.desk.mu.Lock()
	open := p.desk.builder != nil
	p.desk.mu.Unlock()
	if !open {
		return
	}
	if _, lost := errors.AsType[UserError](builders(p)); lost {
		p.StopBuilding()
		p.conn.Chat(&proto.S_Chat{Editor: new(proto.S_Editor)})
		p.Inform("You are no longer a builder. Your unsaved work is kept, in case you are made one again.")
	}
}

// Builder returns p as one, if its editor is open and it still has the role.
func (p *Player) Builder() (*building.Builder, error) {
	if err := builders(p); err != nil {
		return nil, err
	}
	p.desk.mu.Lock()
	defer p.desk.mu.Unlock()
	if p.desk.builder == nil {
		return nil, UserError("The editor is not open. /edit opens it.")
	}
	return p.desk.builder, nil
}

// Keeper is Builder for handing in unsaved work, which may come late: after the role has gone, or over a new link.
func (p *Player) Keeper() (*building.Builder, error) {
	if p.community.Site == nil {
		return nil, UserError(p.community.NoSite)
	}
	p.desk.mu.Lock()
	lately := p.desk.builder != nil || time.Since(p.desk.leftAt) < partingTime
	p.desk.mu.Unlock()
	if lately {
		return p.newBuilder(), nil
	}
	return p.newBuilder(), builders(p)
}
