// Package proto holds the messages of cango's wire protocol, generated from the
// .proto files beside it. docs/protocol.md says when each is sent.
package proto

//go:generate go -C .. run github.com/bufbuild/buf/cmd/buf@v1.75.0 generate

// Version is the protocol version that C_Hello carries.
const Version = 1
