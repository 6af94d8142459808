package actions

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// cacheFormat is part of each file's name: raise it when a stored type changes.
const cacheFormat = 1

// diskCache keeps one file for each key. Files are replaced whole, so processes share it without locks.
// Whatever goes wrong only makes a miss.
type diskCache struct {
	folder, api string
	inUse       func() bool // the folder was there at first need; if not, there is nothing to look for
}

type cacheFile struct {
	Checked time.Time
	Sum     uint32
	Value   json.RawMessage
}

func newDiskCache(api string) diskCache {
	folder, err := os.UserCacheDir()
	if err != nil {
		return diskCache{}
	}
	folder = filepath.Join(folder, "workflowls")
	return diskCache{folder, api, sync.OnceValue(func() bool { _, err := os.Stat(folder); return err == nil })}
}

// file is named by a hash, so that nothing in a workflow can choose a path.
func (c diskCache) file(k key) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q", cacheFormat, c.api, k))
	return filepath.Join(c.folder, hex.EncodeToString(sum[:16])+".json")
}

func (c diskCache) read(k key, into any) (checked time.Time, ok bool) {
	if c.folder == "" || !c.inUse() {
		return checked, false
	}
	var stored cacheFile
	text, err := os.ReadFile(c.file(k))
	ok = err == nil && json.Unmarshal(text, &stored) == nil &&
		stored.Sum == crc32.ChecksumIEEE(stored.Value) && json.Unmarshal(stored.Value, into) == nil
	return stored.Checked, ok
}

func (c diskCache) write(k key, value any, checked time.Time) {
	encoded, err := json.Marshal(value)
	if err != nil || os.MkdirAll(c.folder, 0o700) != nil {
		return
	}
	temporary, err := os.CreateTemp(c.folder, "*.tmp")
	if err != nil {
		return
	}
	err = json.NewEncoder(temporary).Encode(cacheFile{checked, crc32.ChecksumIEEE(encoded), encoded})
	if temporary.Close() != nil || err != nil || os.Rename(temporary.Name(), c.file(k)) != nil {
		os.Remove(temporary.Name())
	}
}
