// Package corpus gives tests the third-party files that are not part of this repository.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Glob returns the corpus files that match pattern. It skips the test unless WORKFLOWLS_CORPUS names the folder.
func Glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	folder := os.Getenv("WORKFLOWLS_CORPUS")
	if folder == "" {
		tb.Skip("WORKFLOWLS_CORPUS is not set")
	}
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no %s in %s (%v)", pattern, folder, err)
	}
	return paths
}

// Workflows returns the paths of the workflows of all the corpus's repositories.
func Workflows(tb testing.TB) []string {
	tb.Helper()
	return Glob(tb, "repos/*/.github/workflows/*.y*ml")
}

// Read returns a file's text.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}
