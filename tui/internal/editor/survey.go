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

// survey has the world checked soon, if it has changed. A lone file in hand has its own check.
func (e *Editor) survey() {
	if o := &e.overview; (e.inOverview || len(e.shelf) > 1) && !o.surveyed && e.task == nil && e.shelf.whole() {
		o.surveyed = true
		files := e.present()
		e.checks.worker.do("world", func() {
			if e.ctx.Err() == nil {
				e.send(surveyOf(files))
			}
		})
		if o.kept == nil && e.inOverview {
			o.kept = map[string]bool{}
			e.spawn(func() { e.findKept(files) })
		}
	}
}

// errors counts those of all the files but some.
func (s survey) errors(except ...string) (n int) {
	for name, sum := range s.files {
		for _, f := range sum.findings {
			if !f.Warning && !slices.Contains(except, name) {
				n++
			}
		}
	}
	return n
}

// errorsElsewhere counts those of the world that the checks of the file in hand leave out.
func (e *Editor) errorsElsewhere() int {
	if slices.ContainsFunc(e.checks.findings, inWorldFile) {
		return e.overview.errors(e.name, worldfiles.RulesName)
	}
	return e.overview.errors(e.name)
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
