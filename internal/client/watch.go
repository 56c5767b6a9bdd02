package client

import (
	"cmp"
	"context"
	"errors"

	"github.com/cango/cango/proto"
)

// maxKeptRun is more than any server keeps of one.
const maxKeptRun = 32 << 20

// Beside returns a function that opens a second connection to the same server, as the same
// person, to watch on. Any goroutine may call it. The link lasts until its context ends.
func (c *Client) Beside() func(context.Context) (*Client, error) {
	o := c.options
	o = Options{Dial: o.Dial, Name: o.Name, Password: cmp.Or(c.password, o.Password), CacheDir: o.CacheDir, Reconnect: o.Reconnect, TerminalRoundTrip: o.TerminalRoundTrip}
	return func(ctx context.Context) (*Client, error) { return connect(ctx, ctx, o) }
}

// Watch asks to see through the eyes of the named player, who then is Me; or with "" through nobody's. Halted says why not.
func (c *Client) Watch(name string) {
	c.watching = &proto.C_Watch{Name: text(name)}
	c.Me, c.Present, c.Halted, c.Events = nil, false, "", nil
	c.sendWatch()
}

func (c *Client) sendWatch() {
	c.watching.View = c.view
	c.conn.send(c.conn.control, &proto.C_Control{Message: &proto.C_Control_Watch{Watch: c.watching}})
}

// AskForList has List brought up to date. It must come after Watch.
func (c *Client) AskForList() {
	if !c.Reconnecting {
		c.conn.send(c.conn.control, &proto.C_Control{Message: &proto.C_Control_List{List: new(proto.C_List)}})
	}
}

// Fetch returns a function that downloads the recording of a run. Any goroutine may call it.
func (c *Client) Fetch(run *proto.KeptRun) func() ([]byte, error) {
	conn := c.conn
	return func() ([]byte, error) {
		data, err := conn.ask(&proto.C_GetMap{Day: run.GetDay(), Name: run.GetName()}, maxKeptRun)
		if err == nil && data == nil {
			err = errors.New("the server no longer has that run")
		}
		return data, err
	}
}
