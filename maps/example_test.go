package maps_test

import (
	"fmt"
	"strings"

	"github.com/cango/cango/maps"
)

func ExampleParse() {
	m, err := maps.Parse("hall.map", strings.NewReader("########\n#@..~.s#\n########\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(m.Name, m.Start, m.Monsters[0].Kind, m.Monsters[0].Cell)
	// Output: hall 1,1 skeleton 6,1
}

func ExampleChecker_CheckText() {
	report := maps.Checker{}.CheckText("hall.map", []byte("#@..#.#\n"), nil)
	for _, f := range report.Findings {
		fmt.Println(f.Line, f.Column, f.Code)
	}
	// Output: 1 6 unreachable
}
