package editor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/chart"
)

// survey is what the checks say of a whole world, saved or not.
type survey struct {
	// files is by their names.
	files map[string]fileSurvey
	start string
	chart *chart.Chart
}

// fileSurvey is what there is to say of one file.
type fileSurvey struct {
	title         string
	width, height int
	// findings has the errors first.
	findings []maps.Finding
	// to and from are rooms.
	to, from []string
}

// survey has the world checked soon, if it is in sight and has changed.
func (e *Editor) survey() {
	if o := &e.overview; e.inOverview && !o.surveyed && e.task == nil && e.shelf.whole() {
		o.surveyed = true
		files := e.present()
		e.checks.worker.do("world", func() {
			if e.ctx.Err() == nil {
				e.send(surveyOf(files))
			}
		})
		if o.kept == nil {
			o.kept = map[string]bool{}
			e.spawn(func() { e.findKept(files) })
		}
	}
}

// keptWork names a file that has unsaved work from another time.
type keptWork string

func (e *Editor) findKept(files shelf) {
	ctx, cancel := context.WithTimeout(e.ctx, taskTimeout)
	defer cancel()
	for name, f := range files {
		if f.ReadOnly {
			continue
		}
		if work, _ := e.files.Kept(ctx, name); len(work) > 0 { // opening the file says what is wrong
			e.send(keptWork(name))
		}
	}
}

func surveyOf(files shelf) survey {
	s, texts := survey{files: map[string]fileSurvey{}}, map[string][]byte{}
	for name, f := range files {
		texts[name] = f.text()
	}
	reports, _ := maps.Checker{}.CheckTexts(checkedDir, texts) // without rooms there is nothing to say
	var rooms []*maps.Map
	for _, r := range reports {
		name := strings.TrimPrefix(filepath.ToSlash(r.File), checkedDir+"/")
		sum := fileSurvey{findings: errorsFirst(r.Findings)}
		if err := files[name].err; err != nil {
			sum.findings = []maps.Finding{{Line: 1, Text: err.Error()}}
		}
		if m := r.Map; m != nil {
			sum.title, sum.width, sum.height, sum.to = m.Title, m.Grid.Width(), m.Grid.Height(), wiring.Of(m).Destinations()
			rooms = append(rooms, m)
		}
		s.files[name] = sum
	}
	ways := map[string][]string{}
	for _, m := range rooms {
		ways[m.Name] = wiring.Of(m).Destinations()
		for _, to := range ways[m.Name] {
			if sum, there := s.files[to+".map"]; there {
				sum.from = append(sum.from, m.Name)
				s.files[to+".map"] = sum
			}
		}
	}
	if world, err := maps.NewWorld(rooms...); err == nil {
		s.start = world.First().Name
	}
	s.chart = chart.New(ways, s.start)
	return s
}

// listed returns the files in the order of the overview: the rooms, world.toml even if it is missing, and the vaults.
func (s shelf) listed() []string {
	names := s.names()
	rooms := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isRoom(name) })
	vaults := slices.DeleteFunc(names, func(name string) bool { return !isVault(name) })
	return slices.Concat(rooms, []string{worldfiles.RulesName}, vaults)
}
