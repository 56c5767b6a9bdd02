package client

import (
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// maxParty is more than any server's.
const maxParty = 8

func (c *Client) takeParty(members []*proto.PartyMember) {
	members = members[:min(len(members), maxParty)]
	for _, m := range members {
		m.Name, m.Room, m.RoomTitle = text(m.GetName()), text(m.GetRoom()), text(m.GetRoomTitle())
		if m.GetCall() != nil && m.GetCalls() > c.Member(m.GetName()).GetCalls() {
			c.Events = append(c.Events, Event{Kind: Called, Pose: rules.Pose{Cell: wire.DecodeCell(m.GetCall())}, Text: m.GetName()})
		}
	}
	c.Party = members
}

// Member returns the one of the party with a name, or nil.
func (c *Client) Member(name string) *proto.PartyMember {
	if i := slices.IndexFunc(c.Party, func(m *proto.PartyMember) bool { return m.GetName() == name }); i >= 0 {
		return c.Party[i]
	}
	return nil
}
