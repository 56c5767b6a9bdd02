package host

import (
	"path/filepath"

	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

// VaultFindings returns what a world's reports say of its vaults.
func VaultFindings(reports []maps.Report) (findings []string) {
	for _, r := range reports {
		for i := 0; i < len(r.Findings) && isOnVault(r); i++ {
			findings = append(findings, r.Findings[i].String())
		}
	}
	return findings
}

func isOnVault(r maps.Report) bool {
	return r.Map == nil && filepath.Base(filepath.Dir(r.File)) == worldfiles.VaultsName && filepath.Base(r.File) != worldfiles.RulesName
}

// isVault reports whether a watched file is one of the folder's vaults.
func (f *mapFiles) isVault(file string) bool {
	return filepath.Dir(file) == filepath.Join(f.path, worldfiles.VaultsName)
}
