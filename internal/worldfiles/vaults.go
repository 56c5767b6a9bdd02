package worldfiles

import (
	"io"
	"os"
	"path/filepath"
)

const (
	// VaultsName is the subfolder of the rooms from which the Depths are made.
	VaultsName = "vaults"
	// MaxVaultBytes is ample for the legend and the talk of a few hundred cells. Of a longer file, one byte more is read.
	MaxVaultBytes = 64 << 10
)

// VaultsIn returns the files of the vaults of a world's folder.
func VaultsIn(dir string) []string {
	files, _ := MapsIn(filepath.Join(dir, VaultsName)) // a world needs none
	return files
}

// IsVault reports whether a file lies in the vaults of a world's folder.
func IsVault(file string) bool {
	file, err := filepath.Abs(file)
	if err != nil || filepath.Base(filepath.Dir(file)) != VaultsName {
		return false
	}
	_, err = MapsIn(filepath.Dir(filepath.Dir(file)))
	return err == nil
}

// FolderOf returns that of the world to which a map or a vault belongs.
func FolderOf(file string) string {
	if IsVault(file) {
		return filepath.Join(filepath.Dir(file), "..")
	}
	return filepath.Dir(file)
}

// ReadVaults returns the vaults of a world's folder, by the names of their files. One that cannot be read is nil.
func ReadVaults(dir string) map[string][]byte {
	vaults := map[string][]byte{}
	for _, file := range VaultsIn(dir) {
		vaults[filepath.Base(file)] = readVault(file)
	}
	return vaults
}

func readVault(file string) []byte {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }() // only read, so nothing is lost
	text, err := io.ReadAll(io.LimitReader(f, MaxVaultBytes+1))
	if err != nil {
		return nil
	}
	return text
}
