//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

// restoreOwner gives a replaced file back to its owner, as in a container that runs as root. Other users may not be
// allowed to, and the fix is saved all the same.
func restoreOwner(path string, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = os.Lchown(path, int(stat.Uid), int(stat.Gid))
	}
}
