package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/cango/cango/maps"
)

func TestThePrintedFormatsAreTheNewestThatAreRead(t *testing.T) {
	t.Parallel()
	for format, readable := range map[int]bool{mapFormat: true, mapFormat + 1: false} {
		_, err := maps.Parse("a.map", strings.NewReader(fmt.Sprintf("+++\nformat = %d\n+++\n@.", format)))
		if (err == nil) != readable {
			t.Errorf("a map of format %d gave %v", format, err)
		}
	}
	if steps, err := os.ReadDir("../../server/internal/store/migrations"); len(steps) != saveFormat {
		t.Errorf("the saves have %d migrations, but saveFormat is %d: %v", len(steps), saveFormat, err)
	}
}
