package client

import (
	"maps"

	"github.com/cango/cango/proto"
)

// SaveOptions has the server keep the player's with their account, if it can.
func (c *Client) SaveOptions(values map[string]string) {
	c.saved = &proto.Options{Values: maps.Clone(values)}
	c.sendOptions()
}

// sendOptions is for a new connection too, since the old one may have lost them.
func (c *Client) sendOptions() {
	if c.saved != nil && c.ServerHas(proto.Feature_FEATURE_OPTIONS) {
		c.conn.send(c.conn.control, &proto.C_Control{Message: &proto.C_Control_Options{Options: c.saved}})
	}
}
