package lsp

import (
	"os/exec"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func TestShellcheckFollowsInASecondPublish(t *testing.T) {
	if _, err := exec.LookPath("shellcheck"); err != nil {
		t.Skip("shellcheck is not installed")
	}
	s := start(t, "", nil)
	s.open(ci, strings.Replace(clean, "make", "make $1", 1))
	if first := s.diagnostics(ci); len(first) > 0 {
		t.Errorf("the first publish waited for %+v", first)
	}
	found := s.await(ci, func(p *protocol.PublishDiagnosticsParams) bool { return len(p.Diagnostics) > 0 })
	if want := (protocol.Position{Line: 5, Character: 18}); found[0].Range.Start != want {
		t.Errorf("got %+v", found)
	}
}
