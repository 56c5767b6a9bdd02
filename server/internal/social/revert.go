package social

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/server/internal/store"
)

func describeVersion(v store.Version) string {
	done := "saved"
	if len(v.Data) == 0 {
		done = "deleted"
	}
	return fmt.Sprintf("%s by %s, %s", done, v.Author, v.At.UTC().Format("2 Jan 15:04 UTC"))
}

func (p *Player) history(name string) error {
	name = cmp.Or(name, p.Presence().Room.Map)
	versions, _, err := p.newBuilder().History(p.ctx, p.community.Site.File(name))
	if err != nil {
		return err
	}
	for _, v := range slices.Backward(versions) {
		p.Inform(fmt.Sprintf("%d. %s", v.Number, describeVersion(v)))
	}
	p.Inform("The last is how it stands. /revert " + name + " NUMBER goes back to another.")
	return nil
}

func (p *Player) revert(name string) error {
	if name == "" {
		return errUsage
	}
	number := 0
	if i := strings.LastIndexByte(name, ' '); i > 0 && p.community.Atlas().Maps.Map(name) == nil {
		if n, err := strconv.Atoi(name[i+1:]); err == nil && n > 0 {
			name, number = strings.TrimSpace(name[:i]), n
		}
	}
	file := p.community.Site.File(name)
	v, err := p.newBuilder().Revert(p.ctx, file, number)
	if err == nil {
		name = strings.TrimSuffix(file, path.Ext(file)) // the title that it went by may just have changed
		p.Inform(fmt.Sprintf("%s is back at version %d, %s. /revert %[1]s undoes that, and /history %[1]s lists more.", name, v.Number, describeVersion(v)))
	}
	return err
}
