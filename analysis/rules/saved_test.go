package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

// marked lists each finding with its line and the words that it covers.
func marked(view *workspace.View, shift int) (findings []string) {
	for _, d := range Check(view) {
		words := strings.Fields(strings.TrimPrefix(d.In(view.Text), syntax.BOM))
		findings = append(findings, fmt.Sprint(view.Lines.Line(d.Start)-shift, d.Code, d.Severity, words))
	}
	return findings
}

// TestFilesAsPeopleSaveThem requires the same findings on the same characters, however a file is saved.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	forms := []struct {
		name  string
		shift int
		save  func(string) string
	}{
		{"CRLF", 0, func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }},
		{"CR", 0, func(s string) string { return strings.ReplaceAll(s, "\n", "\r") }},
		{"BOM", 0, func(s string) string { return syntax.BOM + s }},
		{"no final newline", 0, func(s string) string { return strings.TrimRight(s, "\n") }},
		{"markers and comments", 2, func(s string) string { return "# naïve 😀\n---\n" + s + "# end\n...\n" }},
		{"indented as a whole", 0, func(s string) string { return "  " + strings.ReplaceAll(s, "\n", "\n  ") }},
	}
	fixture.Each(t, "testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		for _, path := range repo.Paths {
			if !workspace.IsWorkflow(path) && !workspace.IsAction(path) {
				continue
			}
			view := repo.Open(t, path)
			want := marked(view, 0)
			for _, form := range forms {
				saved, _ := repo.Snapshot.WithText(path, form.save(view.Text)).Open(path)
				if got := marked(saved, form.shift); !slices.Equal(got, want) && view.Root != nil {
					t.Errorf("%s with %s:\n got %q\nwant %q", view.Rel(path), form.name, got, want)
				}
			}
		}
	})
}
