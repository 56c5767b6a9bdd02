package client

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"
	"weak"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// cacheLife is how long a map that is not played stays on disk.
const cacheLife = 30 * 24 * time.Hour

// inUse lets the clients in one process, such as the SSH door's, share each map.
var inUse sync.Map // from wire.MapHash to weak.Pointer[wire.Map]

// fetchMap returns the map with the given hash from memory, disk or the server, or
// nil if the server no longer has it. Only a lasting one is kept on disk: a floor is not seen again.
func (c *connection) fetchMap(named []byte, lasting bool) (*wire.Map, error) {
	if len(named) != sha256.Size {
		return nil, wire.Violation("a map's hash has the wrong length")
	}
	hash := wire.MapHash(named)
	if shared, ok := inUse.Load(hash); ok {
		if roomMap := shared.(weak.Pointer[wire.Map]).Value(); roomMap != nil {
			return roomMap, nil
		}
	}
	packed := c.cached(hash)
	if packed == nil {
		var err error
		if packed, err = c.download(hash); err != nil || packed == nil {
			return nil, err
		}
		if lasting {
			c.cache(hash, packed)
		}
	}
	roomMap, err := wire.UnpackMap(packed)
	if err != nil {
		return nil, err
	}
	shared := weak.Make(roomMap)
	inUse.Store(hash, shared)
	runtime.AddCleanup(roomMap, func(hash wire.MapHash) { inUse.CompareAndDelete(hash, shared) }, hash)
	return roomMap, nil
}

func (c *connection) download(hash wire.MapHash) ([]byte, error) {
	packed, err := c.ask(&proto.C_GetMap{Hash: hash[:]}, wire.MaxMap)
	if packed != nil && sha256.Sum256(packed) != hash {
		return nil, wire.Violation("a map does not match its hash")
	}
	return packed, err
}

// ask returns the answer to a request on the map stream, which may have up to most bytes.
func (c *connection) ask(request *proto.C_GetMap, most int) (data []byte, err error) {
	c.asking.Lock()
	defer c.asking.Unlock()
	stream := c.streams[proto.StreamKind_STREAM_KIND_MAP]
	if err := stream.Write(request); err != nil {
		return nil, err
	}
	for piece := new(proto.S_MapPiece); !piece.GetLast(); {
		if err := stream.Read(piece); err != nil {
			return nil, err
		}
		c.unanswered.Store(0)
		if data = append(data, piece.GetData()...); len(data) > most {
			return nil, wire.Violation("a map is too large")
		}
	}
	return data, nil
}

func (c *connection) cacheFile(hash wire.MapHash) string {
	return filepath.Join(c.cacheDir, hex.EncodeToString(hash[:]))
}

// cached returns a map from disk, or nil if it is missing or damaged.
func (c *connection) cached(hash wire.MapHash) []byte {
	if c.cacheDir == "" {
		return nil
	}
	packed, err := os.ReadFile(c.cacheFile(hash))
	if err != nil || sha256.Sum256(packed) != hash {
		return nil
	}
	_ = os.Chtimes(c.cacheFile(hash), time.Now(), time.Now())
	return packed
}

// cache keeps a map on disk, and clears out old ones. A failure only costs a download.
func (c *connection) cache(hash wire.MapHash, packed []byte) {
	if c.cacheDir == "" || os.MkdirAll(c.cacheDir, 0o700) != nil {
		return
	}
	entries, _ := os.ReadDir(c.cacheDir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && len(entry.Name()) == 2*len(hash) && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(c.cacheDir, entry.Name()))
		}
	}
	_ = os.WriteFile(c.cacheFile(hash), packed, 0o600)
}
