package keyfile

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/pem"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestRivalsGetTheSameKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	keys := make([]ed25519.PrivateKey, 16)
	var rivals sync.WaitGroup
	for i := range keys {
		rivals.Go(func() { keys[i] = must(Load(path)) })
	}
	rivals.Wait()

	kept := must(Load(path))
	for i, key := range keys {
		if !key.Equal(kept) {
			t.Errorf("rival %d got a key that was not kept", i)
		}
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the folder holds %v, want the key alone", files)
	}
}

func TestOnlyWhatIsMadeIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dir := t.TempDir()
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	must(Load(filepath.Join(dir, "key")))
	must(Load(filepath.Join(dir, "new", "key")))
	for name, want := range map[string]fs.FileMode{".": 0o755, "key": 0o600, "new": 0o700, "new/key": 0o600} {
		if got := must(os.Stat(filepath.Join(dir, name))).Mode().Perm(); got != want {
			t.Errorf("%s has mode %o, want %o", name, got, want)
		}
	}
}

func TestUnusableFileIsKept(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	flipped := ed25519.PrivateKey(bytes.Clone(key))
	flipped[0] ^= 1
	for name, text := range map[string][]byte{
		"empty":       {},
		"cut short":   pem.EncodeToMemory(must(ssh.MarshalPrivateKey(key, "")))[:200],
		"flipped bit": pem.EncodeToMemory(must(ssh.MarshalPrivateKey(flipped, ""))),
		"other type":  pem.EncodeToMemory(must(ssh.MarshalPrivateKey(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), ""))),
	} {
		path := filepath.Join(t.TempDir(), "key")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want an error that names the file", name, err)
		}
		if !bytes.Equal(must(os.ReadFile(path)), text) {
			t.Errorf("%s: the file was changed", name)
		}
	}
	if _, err := Load(t.TempDir()); err == nil || !strings.Contains(err.Error(), "cannot read") {
		t.Errorf("a folder: got %v, want an error about reading", err)
	}
}

func TestFingerprintAgreesWithOpenSSH(t *testing.T) {
	keygen, err := exec.LookPath("ssh-keygen")
	if err != nil {
		t.Skip("ssh-keygen is not installed")
	}
	path := filepath.Join(t.TempDir(), "key")
	got := Fingerprint(must(Load(path)).Public().(ed25519.PublicKey))
	if want := strings.Fields(string(must(exec.Command(keygen, "-lf", path).Output())))[1]; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
