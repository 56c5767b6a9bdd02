// Package admin is how cango admin reaches a running server: a socket in the
// data folder that only its owner can open.
package admin

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"
)

const (
	socketDir, socketName = "admin", "admin.sock"
	// maxSocketPath is what fits in a socket address on every system.
	maxSocketPath = 100
	// maxRequest is far more than a reason or an announcement needs, in bytes.
	maxRequest = 64 << 10
)

// Request is one admin command.
type Request struct {
	Verb string `json:"verb"`
	// Target is a name, a key or an address. Text is a reason or an announcement.
	Target string        `json:"target,omitempty"`
	Text   string        `json:"text,omitempty"`
	For    time.Duration `json:"for,omitempty"`
	// To is a new name, or whom the target is taken to.
	To string `json:"to,omitempty"`
}

// piece is a line of an answer: some output, or its end.
type piece struct {
	Data  []byte `json:"data,omitempty"`
	Done  bool   `json:"done,omitempty"`
	Error string `json:"error,omitempty"`
}

// Listen opens the socket of a data folder, which the caller must have locked.
func Listen(dataDir string) (l net.Listener, err error) {
	// The folder is what keeps others out, from before the socket exists.
	dir := filepath.Join(dataDir, socketDir)
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, socketName)), os.MkdirAll(dir, 0o700), os.Chmod(dir, 0o700)); err != nil {
		return nil, err
	}
	err = withPath(dir, func(path string) error {
		if l, err = net.Listen("unix", path); err != nil {
			return err
		}
		return os.Chmod(path, 0o600)
	})
	return l, err
}

// Gone reports whether a data folder has no socket.
func Gone(dataDir string) bool {
	_, err := os.Lstat(filepath.Join(dataDir, socketDir, socketName))
	return errors.Is(err, fs.ErrNotExist)
}

// withPath calls use with a path to the socket in dir that is short enough to be an address.
func withPath(dir string, use func(path string) error) error {
	if path := filepath.Join(dir, socketName); len(path) <= maxSocketPath {
		return use(path)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	short, err := os.MkdirTemp("", "cango")
	if err != nil {
		return err
	}
	link := filepath.Join(short, "d")
	if err = os.Symlink(dir, link); err == nil {
		err = use(filepath.Join(link, socketName))
	}
	return errors.Join(err, os.RemoveAll(short))
}

// Answer reads a request from conn, and sends back what do writes and returns.
func Answer(ctx context.Context, conn net.Conn, do func(Request, io.Writer) error) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	var r Request
	encoder := json.NewEncoder(conn)
	out := bufio.NewWriter(pieceWriter{encoder})
	err := json.NewDecoder(io.LimitReader(conn, maxRequest)).Decode(&r)
	if err == nil {
		err = errors.Join(do(r, out), out.Flush())
	}
	end := piece{Done: true}
	if err != nil {
		end.Error = err.Error()
	}
	_ = encoder.Encode(end) // an admin who has hung up needs no answer
}

type pieceWriter struct{ *json.Encoder }

func (w pieceWriter) Write(p []byte) (int, error) { return len(p), w.Encode(piece{Data: p}) }

// Call sends a request to the server that uses a data folder, and copies its answer to out.
func Call(ctx context.Context, dataDir string, r Request, out io.Writer) error {
	var conn net.Conn
	err := withPath(filepath.Join(dataDir, socketDir), func(path string) (err error) {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
		return err
	})
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("only the user who runs the server may administer it, and you cannot open %s", filepath.Join(dataDir, socketDir))
	} else if err != nil {
		return fmt.Errorf("no server is running with the data folder %s. Give the same --data as cango serve has", dataDir)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	err = json.NewEncoder(conn).Encode(r)
	for decoder := json.NewDecoder(conn); err == nil; {
		var p piece
		switch err = decoder.Decode(&p); {
		case err != nil:
			err = fmt.Errorf("the server stopped answering: %w", err)
		case p.Error != "":
			err = errors.New(p.Error)
		case p.Done:
			return nil
		default:
			_, err = out.Write(p.Data)
		}
	}
	return err
}
