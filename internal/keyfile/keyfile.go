// Package keyfile keeps the Ed25519 keys that servers and players are known
// by, in files that OpenSSH's own tools can read.
package keyfile

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/crypto/ssh"
)

// Load returns the key in the file at path, and makes one first if there is no
// such file. Processes that race to make it all get the same key. A file that
// cannot be used is an error and is left alone, for it may be all that is left
// of somebody's identity.
func Load(path string) (ed25519.PrivateKey, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("cannot make the key file %s: %w", path, err)
		}
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the key file: %w", err)
	}
	key, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot use the key file %s (%w): restore it from a backup, or move it away to start with a new identity", path, err)
	}
	return key, nil
}

// Fingerprint returns the name that OpenSSH shows for key, "SHA256:...".
// It is empty if key does not have the length of an Ed25519 key.
func Fingerprint(key ed25519.PublicKey) string {
	public, err := ssh.NewPublicKey(key)
	if err != nil {
		return ""
	}
	return ssh.FingerprintSHA256(public)
}

func parse(text []byte) (ed25519.PrivateKey, error) {
	parsed, err := ssh.ParseRawPrivateKey(text)
	if err != nil {
		return nil, err
	}
	key, ok := parsed.(*ed25519.PrivateKey)
	if !ok {
		return nil, errors.New("not an Ed25519 key in OpenSSH format")
	}
	// The format has no checksum, but it holds both halves of the key.
	if !key.Equal(ed25519.NewKeyFromSeed(key.Seed())) {
		return nil, errors.New("its private and public halves do not match")
	}
	return *key, nil
}

func create(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	return Create(path, key)
}

// Create puts a key at path, or fails with [fs.ErrExist] if one is there.
func Create(path string, key ed25519.PrivateKey) error {
	block, err := ssh.MarshalPrivateKey(key, "cango")
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".key-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := save(draft, block); err != nil {
		return err
	}

	// A link appears whole, and unlike a rename it never replaces a file.
	err = os.Link(draft.Name(), path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// Some file systems have no links. There a rival may read half a key and
	// fail, but it still cannot replace it.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return save(file, block)
}

// save writes block through to the disk and closes file.
func save(file *os.File, block *pem.Block) error {
	_, err := file.Write(pem.EncodeToMemory(block))
	return errors.Join(err, file.Sync(), file.Close())
}

// ParseFingerprint returns the fingerprint of a key that is given as one
// already, or as a line of authorized_keys.
func ParseFingerprint(text string) (string, error) {
	text = strings.TrimSpace(text)
	if sum, ok := strings.CutPrefix(text, "SHA256:"); ok {
		if decoded, err := base64.RawStdEncoding.DecodeString(sum); err == nil && len(decoded) == sha256.Size {
			return text, nil
		}
	}
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil {
		return "", errors.New("give a key as SHA256:... or as the line in its .pub file")
	}
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key // as the SSH door has it
	}
	return ssh.FingerprintSHA256(key), nil
}

// publicKey matches the type and the key in a line of authorized_keys.
var publicKey = regexp.MustCompile(`(ssh|ecdsa|sk)-\S+\s+AAAA\S+`)

// ParseFingerprints is ParseFingerprint for keys with commas or line breaks
// between them. A public key's options and comment may have commas of their own.
func ParseFingerprints(text string) (fingerprints []string, err error) {
	for line := range strings.Lines(text) {
		for part := range strings.SplitSeq(line, ",") {
			part = strings.Trim(part, "\" \t\r\n")
			switch key := publicKey.FindString(part); {
			case part == "" || strings.HasPrefix(strings.TrimSpace(line), "#"):
				continue
			case key != "":
				part = key
			case publicKey.MatchString(line) && !strings.HasPrefix(part, "SHA256:") && !strings.HasPrefix(part, "ssh-"):
				continue
			}
			fingerprint, err := ParseFingerprint(part)
			if err != nil {
				return nil, fmt.Errorf("%.40q is not a key; %w", part, err)
			}
			fingerprints = append(fingerprints, fingerprint)
		}
	}
	return fingerprints, nil
}
