package hover_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"workflowls/analysis/ide/hover"
	"workflowls/analysis/ide/rich"
	"workflowls/internal/fixture"
)

// TestMarkers hovers on the last character of each marker's text. What `hover` shows is kept in a golden file;
// `shows` lists parts of it, for what changes with the catalog; at `silent`, there is nothing.
func TestMarkers(t *testing.T) {
	fixture.Each(t, "testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		var golden strings.Builder
		for _, m := range repo.Markers {
			view := repo.Open(t, m.Path)
			text, span := hover.At(view, m.End-1)
			shown := text.Render(rich.Markdown)
			if (m.Name == "silent") != (shown == "") {
				t.Errorf("line %d: %s, but got %q", m.Line, m.Name, shown)
			}
			for _, part := range m.Args {
				if !strings.Contains(shown, part) {
					t.Errorf("line %d lacks %q:\n%s", m.Line, part, shown)
				}
			}
			if m.Name == "hover" {
				fmt.Fprintf(&golden, "======== %s\n%s\n\n", span.In(view.Text), shown)
			}
		}
		fixture.Golden(t, "testdata/"+path.Base(t.Name())+".golden", golden.String())
	})
}
