package tui_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"strings"

	"github.com/cango/cango/server"
	"github.com/cango/cango/tui"
)

// This plays on a server in the same process. Leave Terminal out to play on your own.
func ExamplePlay() {
	s, err := server.New(server.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	more, hangUp := io.Pipe()
	defer hangUp.Close()

	err = tui.Play(context.Background(), tui.PlayOptions{
		Dial: func(context.Context) (net.Conn, error) {
			near, far := net.Pipe()
			go func() { _ = s.ServeConn(far, server.Identity{}) }()
			return near, nil
		},
		User:     "ann",
		Terminal: &tui.Terminal{In: io.MultiReader(strings.NewReader("\rddqy"), more), Out: io.Discard},
	})
	fmt.Println(err)
	// Output: <nil>
}
