package rules

import (
	"os"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

// TestMarkers checks each archive in testdata. A marker is `diag(TEXT, CODE, WORDS...)`: the finding covers
// exactly TEXT, and "severity: message" holds each of WORDS. A finding without a marker fails the test,
// unless the archive's comment has a line `only: CODE...` that leaves its rule out.
func TestMarkers(t *testing.T) {
	fixture.Each(t, "testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		_, only, _ := strings.Cut(repo.Comment, "only:")
		for _, path := range repo.Paths {
			if !workspace.IsWorkflow(path) && !workspace.IsAction(path) {
				continue
			}
			view := repo.Open(t, path)
			found := slices.DeleteFunc(Check(view), func(d *Diagnostic) bool { return only != "" && !slices.Contains(strings.Fields(only), d.Code) })
			for _, d := range found {
				checkFixes(t, view, d)
			}
			for _, m := range repo.Markers {
				i := slices.IndexFunc(found, func(d *Diagnostic) bool {
					lacks := func(word string) bool { return !strings.Contains(d.Severity.String()+": "+d.Message, word) }
					return d.Span == m.Span && d.Code == m.Args[0] && !slices.ContainsFunc(m.Args[1:], lacks)
				})
				if m.Path == path && i >= 0 {
					found = slices.Delete(found, i, i+1)
				} else if m.Path == path {
					t.Errorf("%s:%d: missing %q on %q", view.Rel(path), m.Line, m.Args, m.In(view.Text))
				}
			}
			for _, d := range found {
				t.Errorf("%s:%d: unexpected %s on %q: %s: %s", view.Rel(path), view.Lines.Line(d.Start)+1, d.Code, d.In(view.Text), d.Severity, d.Message)
			}
		}
	})
}

func count(view *workspace.View, code string) (n int) {
	for _, d := range Check(view) {
		if d.Code == code {
			n++
		}
	}
	return n
}

// checkFixes requires that each fix removes a finding of its rule and leaves the YAML valid.
func checkFixes(t *testing.T, view *workspace.View, d *Diagnostic) {
	t.Helper()
	for _, fix := range d.Fixes {
		fixed, _ := view.Snapshot.WithText(view.Path, edit.Apply(view.Text, fix.Edits)).Open(view.Path)
		if count(fixed, d.Code) >= count(view, d.Code) || len(fixed.Errors) > len(view.Errors) {
			t.Errorf("%s: the fix %q does not mend line %d:\n%s", d.Code, fix.Title, view.Lines.Line(d.Start)+1, fixed.Text)
		}
	}
}

func indent(text, by string) string { return by + strings.ReplaceAll(text, "\n", "\n"+by) + "\n" }

// complete makes a whole archive of a rule's example.
func complete(example string) string {
	example = strings.Trim(example, "\n")
	has := func(key string) bool { return strings.Contains("\n"+example, "\n"+key+":") }
	if strings.HasPrefix(example, "-- ") {
		return example + "\n"
	}
	if strings.HasPrefix(example, "- ") {
		example = "steps:\n" + indent(example, "  ")
	}
	if !has("on") && !has("jobs") {
		if !has("runs-on") && !has("uses") {
			example = "runs-on: ubuntu-latest\n" + example
		}
		if !has("steps") && !has("uses") {
			example += "\nsteps:\n  - run: make"
		}
		example = "jobs:\n  build:\n" + indent(example, "    ")
	}
	if !has("on") {
		example = "on: push\n" + example
	}
	if !has("jobs") {
		example += "\njobs:\n  build: {runs-on: ubuntu-latest, steps: [{run: make}]}"
	}
	return example + "\n"
}

func TestExamples(t *testing.T) {
	for _, rule := range All() {
		t.Run(rule.Code, func(t *testing.T) {
			if _, err := os.Stat(strings.ReplaceAll(rule.Code, "-", "_") + ".go"); err != nil || rule.Summary == "" || rule.Doc == "" {
				t.Error("a rule needs a file of its name, a summary and a doc")
			}
			if rule.Bad == "" {
				return // it needs a huge file, the network or another program, and has a test of its own
			}
			open := func(example string) *workspace.View {
				repo := fixture.Load(t, complete(example))
				repo.Snapshot.Settings.Audit = rule.Audit
				return repo.Open(t, repo.Paths[0])
			}
			bad := open(rule.Bad)
			if count(bad, rule.Code) == 0 {
				t.Errorf("Bad is not reported:\n%s", bad.Text)
			}
			for _, d := range Check(bad) {
				checkFixes(t, bad, d)
			}
			for _, d := range Check(open(rule.Good)) {
				if d.Code == rule.Code || d.Severity <= Warning && !Find(d.Code).Audit {
					t.Errorf("Good is reported: %s: %s", d.Code, d.Message)
				}
			}
		})
	}
}
