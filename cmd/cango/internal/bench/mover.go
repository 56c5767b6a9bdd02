package bench

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// What a mover has in common with the real client.
const (
	ackEvery                  = 8
	maxAhead     rules.Millis = 1000
	pingInterval              = 2 * time.Second
	backlog                   = 64 << 10
)

// The viewport of every native player, in cells on each side.
const viewX, viewY = 20, 12

var myStateField = new(proto.S_Frame).ProtoReflect().Descriptor().Fields().ByName("me").Number()

// mover is one of a crowd: a native player that only steps. Unless it is an
// observer, it decodes no more of a frame than its own state.
type mover struct {
	*crowd
	socket *socket
	link   *wire.Link
	out    *wire.Outbox
	id     grid.ID
	epoch  uint32
	step   rules.Millis

	mu sync.Mutex
	// moves is indexed by sequence number. The first is no move, but where the player entered.
	moves []move
	acked int
	// offset turns the crowd's time into the command clock's.
	offset         rules.Millis
	frames, unread int
	observer       *observer
	dropped        error
}

// move is a step that was sent. Its cell is known once it is acknowledged.
type move struct {
	sentAt time.Duration
	clock  rules.Millis
	dir    grid.Dir
	cell   grid.Cell
}

// streams is a link's streams, by kind.
type streams [proto.StreamKind_STREAM_KIND_MAP + 1]*wire.Stream

// The kinds of stream.
const (
	control = proto.StreamKind_STREAM_KIND_CONTROL
	play    = proto.StreamKind_STREAM_KIND_PLAY
	chat    = proto.StreamKind_STREAM_KIND_CHAT
)

// greet opens every stream, as the real client does, and says hello.
func greet(link *wire.Link, features ...proto.Feature) (s streams, err error) {
	for kind := control; int(kind) < len(s); kind++ {
		if s[kind], err = link.Open(kind); err != nil {
			return s, err
		}
	}
	if err := s[control].Write(&proto.C_Control{Message: &proto.C_Control_Hello{Hello: &proto.C_Hello{Version: proto.Version, Features: features}}}); err != nil {
		return s, err
	}
	return s, readAnswer(s[control])
}

// readAnswer reads a control message, and returns the reason if it is a no.
func readAnswer(s *wire.Stream) error {
	var m proto.S_Control
	if err := s.Read(&m); err != nil {
		return err
	}
	if reason := m.GetGoodbye().GetReason() + m.GetRefused().GetReason(); reason != "" {
		return errors.New(reason)
	}
	return nil
}

func askToEnter(s streams, name string) error {
	enter := &proto.C_Enter{Name: name, View: &proto.Viewport{X: viewX, Y: viewY}}
	return s[control].Write(&proto.C_Control{Message: &proto.C_Control_Enter{Enter: enter}})
}

// join enters the game. The mover then keeps its link up until ctx ends.
func (m *mover) join(ctx context.Context, addr string, who identity) (err error) {
	if m.socket, err = dial(ctx, addr); err != nil {
		return err
	}
	hangUp := func() { m.socket.Close() }
	context.AfterFunc(ctx, hangUp)
	defer time.AfterFunc(patience, hangUp).Stop()
	conn, err := who.secure(ctx, m.socket)
	if err != nil {
		return err
	}
	if m.link, err = wire.Client(conn); err != nil {
		return err
	}
	s, err := greet(m.link)
	if err == nil {
		err = askToEnter(s, who.name)
	}
	if err != nil {
		return err
	}
	m.repeat(func() error { return ping(ctx, s[control]) })
	var first proto.S_Frame
	if err := s[play].Read(&first); err != nil {
		return errors.Join(m.why(), err)
	}
	m.out = wire.NewOutbox(backlog, m.drop)
	m.out.Attach(s[play])
	m.enter(&first)
	m.repeat(func() error { return s[chat].Read(new(emptypb.Empty)) })
	if m.observer != nil {
		m.repeat(func() error { return m.decodeFrame(s[play]) })
	} else {
		m.repeat(func() error { return m.skimFrame(s[play]) })
	}
	return nil
}

func (m *mover) enter(first *proto.S_Frame) {
	enter := first.GetEnter()
	pose := wire.DecodePose(enter.GetPlayer().GetPosition())
	m.id, m.epoch, m.step = grid.ID(enter.GetPlayer().GetObjectId()), enter.GetEpoch(), wire.DecodeKit(enter.GetKit()).Step
	m.offset = rules.Millis(enter.GetClockMs()) - millis(m.now())
	m.moves = []move{{clock: rules.Millis(enter.GetClockMs()) - m.step, dir: pose.Facing, cell: pose.Cell}}
	m.take(first, nil)
}

func millis(d time.Duration) rules.Millis { return rules.Millis(d.Milliseconds()) }

// repeat does a job again and again in the background. The first failure drops the mover.
func (m *mover) repeat(job func() error) {
	go func() {
		err := job()
		for err == nil {
			err = job()
		}
		m.drop(err)
	}()
}

func (m *mover) drop(why error) {
	m.mu.Lock()
	if m.dropped == nil {
		m.dropped = why
	}
	m.mu.Unlock()
	m.link.Close()
}

// why returns the reason that the mover was dropped, or nil.
func (m *mover) why() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.dropped
}

func ping(ctx context.Context, s *wire.Stream) error {
	if err := s.Write(&proto.C_Control{Message: &proto.C_Control_Ping{Ping: new(proto.C_Ping)}}); err != nil {
		return err
	}
	if err := readAnswer(s); err != nil {
		return err
	}
	return sleep(ctx, pingInterval)
}

func (m *mover) decodeFrame(s *wire.Stream) error {
	var frame proto.S_Frame
	err := s.Read(&frame)
	if err == nil {
		m.take(&frame, frame.GetMe())
	}
	return err
}

func (m *mover) skimFrame(s *wire.Stream) error {
	var frame emptypb.Empty // keeps every field as the bytes that it came in
	if err := s.Read(&frame); err != nil {
		return err
	}
	var me *proto.MyState
	for fields := frame.ProtoReflect().GetUnknown(); len(fields) > 0; {
		field, _, size := protowire.ConsumeField(fields) // Read has checked the framing
		if field == myStateField {
			var only proto.S_Frame
			if err := pb.Unmarshal(fields[:size], &only); err != nil {
				return fmt.Errorf("a frame is garbled: %w", err)
			}
			me = only.GetMe()
		}
		fields = fields[size:]
	}
	m.take(nil, me)
	return nil
}

// take counts a frame, and learns from me, if it is there, where the moves led.
func (m *mover) take(frame *proto.S_Frame, me *proto.MyState) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.observer != nil {
		m.observer.see(frame, m.roomMap, m.now())
	}
	if ack := int(me.GetAck()); ack > m.acked && ack < len(m.moves) {
		m.clock(m.now()) // so that a pause is counted before its cause goes
		// A frame tells only of the last move. Those before it most likely went through.
		for seq := m.acked + 1; seq < ack; seq++ {
			m.moves[seq].cell = m.moves[seq-1].cell.Step(m.moves[seq].dir, 1)
		}
		m.moves[ack].cell, m.acked = wire.DecodeBody(me).Cell, ack
	}
	m.frames++
	if m.unread++; m.unread >= ackEvery {
		m.tell(new(proto.C_Play))
	}
}

// clock returns the command clock, which like the real client's is paused while
// the server is a second behind.
func (m *mover) clock(now time.Duration) (clock rules.Millis, paused bool) {
	clock = millis(now) + m.offset
	if waiting := m.moves[m.acked+1:]; len(waiting) > 0 && clock >= waiting[0].clock+maxAhead {
		clock = waiting[0].clock + maxAhead
		m.offset = clock - millis(now)
		return clock, true
	}
	return clock, false
}

// move sends a step, unless the clock is paused.
func (m *mover) move(dir grid.Dir) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	clock, paused := m.clock(now)
	if paused || m.dropped != nil {
		return
	}
	// When the generator has fallen behind, the last step may not be over yet.
	clock = max(clock, m.moves[len(m.moves)-1].clock+m.step)
	command := rules.Command{Intent: rules.Intent{Action: rules.Step, Dir: dir}, Seq: uint32(len(m.moves)), Clock: clock}
	m.moves = append(m.moves, move{sentAt: now, clock: clock, dir: dir})
	m.tell(&proto.C_Play{Command: wire.EncodeCommand(m.epoch, command)})
}

// tell sends a message with the acknowledgements that are owed. The caller holds mu.
func (m *mover) tell(message *proto.C_Play) {
	message.FramesRead, m.unread = uint32(m.unread), 0
	if !m.out.Send(message) && m.dropped == nil {
		m.dropped = errors.New("the server stopped reading")
	}
}
