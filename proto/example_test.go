package proto_test

import (
	"bytes"
	"fmt"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/cango/cango/proto"
)

// This is a step to the right, as it goes on the play stream.
func Example() {
	step := &proto.C_Play{Command: &proto.Command{
		Epoch: 1, Seq: 1, ClockMs: 100,
		Intent: &proto.Command_Move{Move: &proto.C_Move{MoveDir: proto.MoveDir_MOVE_DIR_RIGHT}},
	}}
	var stream bytes.Buffer
	_, err := protodelim.MarshalTo(&stream, step)
	fmt.Printf("% x %v\n", stream.Bytes(), err)
	// Output: 0c 12 0a 08 01 10 01 18 64 2a 02 08 04 <nil>
}
