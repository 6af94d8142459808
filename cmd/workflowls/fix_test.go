package main

import (
	"os"
	"path/filepath"
	"testing"

	"workflowls/internal/corpus"
)

func TestReplaceFile(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "real.yml"), filepath.Join(folder, "link.yml")
	if os.WriteFile(path, []byte("old"), 0o750) != nil || os.Symlink("real.yml", link) != nil {
		t.Skip("no symbolic links here")
	}
	before, _ := os.Stat(path)
	if err := replaceFile(link, "older", "new"); err == nil || corpus.Read(t, path) != "old" {
		t.Error("a file that had changed was replaced")
	}
	if err := replaceFile(link, "old", "\uFEFFnew\r\n"); err != nil || corpus.Read(t, path) != "\uFEFFnew\r\n" {
		t.Errorf("not replaced: %v", err)
	}
	after, _ := os.Stat(path)
	target, _ := os.Readlink(link)
	if files, _ := os.ReadDir(folder); after.Mode() != before.Mode() || target != "real.yml" || len(files) != 2 {
		t.Errorf("mode %v, link to %q, files %v", after.Mode(), target, files)
	}
}
