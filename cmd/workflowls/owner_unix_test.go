//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"workflowls/internal/fixture"
)

func TestFixingKeepsTheOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ci.yml")
	fixture.Write(t, path, "old")
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("only root can give a file away")
	}
	if err := replaceFile(path, "old", "new"); err != nil {
		t.Fatal(err)
	}
	var stat syscall.Stat_t
	if err := syscall.Stat(path, &stat); err != nil || stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("the owner is %d:%d (%v)", stat.Uid, stat.Gid, err)
	}
}
