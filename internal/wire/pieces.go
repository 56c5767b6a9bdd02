package wire

import (
	"errors"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/proto"
)

// PieceOverhead is more than an EditPiece adds to its data.
const PieceOverhead = 16

// ErrTooLarge says that a message in pieces was passed over. The stream is still good.
var ErrTooLarge = errors.New("the message is too large")

// WritePieces sends m as EditPieces of up to size bytes, in one write.
func (s *Stream) WritePieces(m pb.Message, size int) error {
	data, err := pb.Marshal(m)
	var out []byte
	for last := false; !last && err == nil; {
		n := min(len(data), max(size, 1))
		last = n == len(data)
		out, err = Append(out, &proto.EditPiece{Data: data[:n], Last: last})
		data = data[n:]
	}
	if err != nil {
		return err
	}
	return s.WriteEncoded(out)
}

// ReadPieces decodes what WritePieces has sent into m. It gives the size of each piece to
// admit, which may wait, and which returns the most that the whole may have.
func (s *Stream) ReadPieces(m pb.Message, admit func(size int) (most int, err error)) error {
	var data []byte
	tooLarge := false
	for piece := new(proto.EditPiece); !piece.GetLast(); {
		if err := s.Read(piece); err != nil {
			return err
		}
		most, err := admit(len(piece.GetData()))
		if err != nil {
			return err
		}
		tooLarge = tooLarge || len(data)+len(piece.GetData()) > most
		if !tooLarge {
			data = append(data, piece.GetData()...)
		}
	}
	if tooLarge {
		return ErrTooLarge
	}
	if pb.Unmarshal(data, m) != nil {
		return Violation("garbled " + string(m.ProtoReflect().Descriptor().Name()))
	}
	return nil
}
