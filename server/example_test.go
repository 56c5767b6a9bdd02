package server_test

import (
	"fmt"
	"log"
	"net"

	"github.com/cango/cango/server"
)

// This hosts the built-in world for cango play, and keeps nothing.
func Example() {
	s, err := server.New(server.Config{MOTD: "Mind the rats."})
	if err != nil {
		log.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(l) }()

	// A real host would wait for a signal here.
	fmt.Println(s.Close(), <-served)
	// Output: <nil> <nil>
}
