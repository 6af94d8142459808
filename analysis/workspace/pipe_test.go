//go:build unix

package workspace_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"workflowls/internal/fixture"
)

func TestAPipeIsReportedAndNotOpened(t *testing.T) {
	repo := fixture.Load(t, using("./"))
	if err := syscall.Mkfifo(filepath.Join(repo.Root, "action.yml"), 0o600); err != nil {
		t.Fatal(err)
	}
	if problem := repo.Open(t, repo.Paths[0]).Steps[0].Target.Problem; !strings.Contains(problem, "regular file") {
		t.Errorf("got %q", problem)
	}
}
