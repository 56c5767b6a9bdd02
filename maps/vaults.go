package maps

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps/internal/generate"
)

// readVaults returns the sound ones among the files of a folder, and a report on each of the rest.
func readVaults(dir string, files map[string][]byte, tuning *rules.Rules) (sound []*generate.Vault, broken []Report) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := filepath.Join(dir, name)
		v, findings := readVault(file, files[name], tuning)
		if len(findings) == 0 {
			sound = append(sound, v)
			continue
		}
		broken = append(broken, Report{File: file, Findings: leftOut(findings)})
	}
	return sound, broken
}

// leftOut makes warnings of a vault's findings, since a broken one keeps nobody from playing.
func leftOut(findings []Finding) []Finding {
	for i, f := range findings {
		findings[i].Warning, findings[i].Text = true, "this vault is left out: "+f.Text
	}
	return findings
}

// checkAsVault judges a file in a world's vaults as one, and not as a room, unless it has a mistake that keeps it from being played at all.
func (in *inspection) checkAsVault(r Report) Report {
	unplayable := func(f Finding) bool {
		return !f.Warning && (strings.HasPrefix(f.Code, "unknown-") || slices.Contains([]string{"portal", "patrol", "rules"}, f.Code))
	}
	if worldfiles.IsVault(r.File) && !in.m.source.faulty && len(in.reading.Faults) == 0 && !slices.ContainsFunc(r.Findings, unplayable) {
		_, findings := checkVault(in.m, storyless(in.rules))
		r.Findings = leftOut(findings)
	}
	return r
}

// vaultReports returns those on the broken vaults of a world. They are not judged by faulty rules.
func (s *survey) vaultReports(files map[string][]byte) (broken []Report) {
	if len(s.reading.Faults) == 0 {
		_, broken = readVaults(filepath.Join(filepath.Dir(s.books[rules.World].file), worldfiles.VaultsName), files, storyless(s.rules))
	}
	return broken
}

// storyless returns rules by which to judge a floor, where there are no quests.
func storyless(tuning *rules.Rules) *rules.Rules {
	bare := *tuning
	bare.Story = rules.Story{}
	return &bare
}

// lone returns the check of a map that is a world by itself.
func lone(m *Map, findings []Finding, tuning *rules.Rules) *inspection {
	s := surveyBy(tuning)
	s.world, s.alone = []*Map{m}, true
	return s.inspect(m, findings)
}

// checkGenerated reports on generated text.
func checkGenerated(text []byte, tuning *rules.Rules) Report {
	m, findings, _ := parse(floorFile, bytes.NewReader(text)) // reading from memory cannot fail
	in := lone(m, findings, tuning)
	in.checkCells()
	return in.finish()
}

func readVault(file string, text []byte, tuning *rules.Rules) (*generate.Vault, []Finding) {
	book := ledger{file: file}
	if text == nil {
		book.add(lineAt(1, 1), "vault", "it cannot be read; make it a plain file that this user may read")
	} else if len(text) > worldfiles.MaxVaultBytes {
		book.add(lineAt(1, 1), "too-large", fmt.Sprintf("its file is over %d KiB; shorten it", worldfiles.MaxVaultBytes>>10))
	}
	if len(book.findings) > 0 {
		return nil, book.findings
	}
	m, findings, _ := parse(file, bytes.NewReader(text)) // reading from memory cannot fail
	if len(findings) > 0 {
		return nil, findings
	}
	return checkVault(m, tuning)
}

func vaultOf(m *Map) *generate.Vault {
	v := &generate.Vault{Placing: m.source.vault, Grid: m.Grid, Room: wiring.Of(m)}
	v.Role = cmp.Or(v.Role, generate.Side)
	for y, row := range m.source.rows {
		for x, glyph := range []rune(row) {
			if glyph == '~' && m.source.legend[glyph] == nil {
				v.Liquid = append(v.Liquid, grid.Cell{X: x, Y: y})
			}
		}
	}
	return v
}
