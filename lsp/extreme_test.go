package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.lsp.dev/protocol"

	"workflowls/internal/fixture"
)

// openFirst opens the first file of the session's archive, and returns its path from the root and its text.
func (s *session) openFirst() (rel, text string) {
	data, err := os.ReadFile(s.Paths[0])
	if err != nil {
		s.Fatal(err)
	}
	rel, _ = filepath.Rel(s.Root, s.Paths[0])
	s.open(rel, string(data))
	return rel, string(data)
}

func TestExtremeInputs(t *testing.T) {
	for _, extreme := range fixture.Extremes() {
		t.Run(extreme.Name, func(t *testing.T) {
			s := start(t, extreme.Archive(), nil)
			rel, _ := s.openFirst()
			loud := slices.DeleteFunc(s.diagnostics(rel), func(d protocol.Diagnostic) bool { return d.Severity > protocol.DiagnosticSeverityWarning })
			expected := func(d protocol.Diagnostic) bool { return d.Code == protocol.String(extreme.Code) }
			if extreme.Code == "" && len(loud) > 0 || extreme.Code != "" && !slices.ContainsFunc(loud, expected) {
				t.Errorf("want %q, got %d findings: %.300v", extreme.Code, len(loud), loud[:min(2, len(loud))])
			}
			s.open(ci, clean+"x: 1\n")
			if found := s.diagnostics(ci); len(found) != 1 {
				t.Errorf("afterwards, the server found %v", found)
			}
		})
	}
}
