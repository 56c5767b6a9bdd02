package client

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cango/cango/proto"
)

type disk func() error

func (d disk) Write(data []byte) (int, error) { return len(data), d() }

// recording returns a client in the meadow that records to out. It must be in a synctest bubble.
func recording(out io.Writer) *Client {
	c := &Client{Replica: NewReplica(func(*proto.C_Play) {}), start: time.Now()}
	c.recorder = startRecorder(out, c.Now)
	c.Take(News{frame: visit()[0], roomMap: meadow()})
	return c
}

func TestABadDiskStopsTheRecordingAndNotPlay(t *testing.T) {
	t.Parallel()
	for why, stalls := range map[string]bool{"no space left": false, "the disk is too slow": true} {
		synctest.Test(t, func(t *testing.T) {
			c := recording(disk(func() error {
				if stalls {
					<-t.Context().Done()
				}
				return errors.New("no space left")
			}))
			for hp := range int32(2 * recordBacklog) {
				c.Take(News{frame: &proto.S_Frame{Me: &proto.MyState{Hp: hp + 1}}})
				time.Sleep(50 * time.Millisecond) // on the bubble's clock
			}
			c.recorder.finish()
			told := c.Events[1:]
			if len(told) != 1 || !strings.Contains(told[0].Chat.GetText(), why) || c.Me.HP != 2*recordBacklog || c.RecordingErr() != nil {
				t.Errorf("at %d HP, the player was told %v", c.Me.HP, told)
			}
		})
	}
}

func TestLeavingWaitsOnlyAMomentForTheDisk(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		c := recording(disk(func() error { <-t.Context().Done(); return nil }))
		c.recorder.finish()
		if err := c.RecordingErr(); !errors.Is(err, errSlowDisk) {
			t.Error(err)
		}
	})
}
