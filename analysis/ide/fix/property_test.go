package fix

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/rules"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

func withText(t *testing.T, view *workspace.View, text string) *workspace.View {
	changed, err := view.Snapshot.WithText(view.Path, text).Open(view.Path)
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

func tally(found []*rules.Diagnostic) map[string]int {
	counts := map[string]int{}
	for _, d := range found {
		counts[d.Code]++
	}
	return counts
}

// checkFixes holds a file's fixes to their promise. Each removes its finding and leaves the YAML valid. A safe one
// adds no finding; one that the user chooses may bring a fault to light, so that is required only where strict.
func checkFixes(t *testing.T, view *workspace.View, strict bool) (tried int) {
	found := rules.Check(view)
	before := tally(found)
	for _, d := range found {
		silence := rules.Fix{Title: "Ignore", Edits: rules.Silence(view.Document, d), Safe: true}
		for _, fix := range slices.Concat(d.Fixes, []rules.Fix{silence}) {
			if fix.Edits == nil || fix.Title == silence.Title && len(view.Errors) > 0 {
				continue
			}
			tried++
			fixed := withText(t, view, edit.Apply(view.Text, fix.Edits))
			after, fault := tally(rules.Check(fixed)), ""
			for _, code := range slices.Sorted(maps.Keys(after)) {
				if after[code] > before[code] && (fix.Safe || strict) && len(view.Errors) == 0 {
					fault = "adds " + code
				}
			}
			switch {
			case len(fixed.Errors) > len(view.Errors):
				fault = "breaks the YAML"
			case after[d.Code] >= before[d.Code]:
				fault = "leaves its finding"
			case !strings.Contains(strings.ReplaceAll(view.Text, "\r\n", ""), "\n") && strings.Contains(view.Text, "\r\n") &&
				strings.Count(fixed.Text, "\r") != strings.Count(fixed.Text, "\n"):
				fault = "mixes line ends"
			case fix.Title == silence.Title && !slices.EqualFunc(view.Nodes, fixed.Nodes, sameValue):
				fault = "changes a value"
			}
			if fault != "" {
				t.Errorf("%s:%d: %s: the fix %q %s", view.Path, view.Lines.Line(d.Start)+1, d.Code, fix.Title, fault)
			}
		}
	}
	once := All(view, found)
	if again := All(once.View, rules.Check(once.View)); again.Text != once.Text || len(once.Errors) > len(view.Errors) {
		t.Errorf("%s: fixing all does not settle on valid YAML", view.Path)
	}
	if left := safeFixes(once); len(left) > 0 {
		t.Errorf("%s: fixing all leaves out %+v", view.Path, left[0])
	}
	return tried
}

func sameValue(a, b *syntax.Node) bool { return a.Kind == b.Kind && a.Text == b.Text }

// resaved returns a text as someone else might have saved it.
func resaved(random *rand.Rand, doc *syntax.Document) string {
	var comments []edit.Edit
	for line := range doc.Lines.Count() {
		span := doc.Lines.Span(line)
		if n := doc.At(span.End); random.IntN(3) == 0 && n != nil && n.End <= span.End && !n.IsBlockScalar() {
			comments = append(comments, edit.Insert(span.End, " # é, [note]")...)
		}
	}
	text := edit.Apply(doc.Text, comments)
	if random.IntN(2) == 0 {
		text = strings.TrimSuffix(text, "\n")
	}
	if random.IntN(2) == 0 {
		text = syntax.BOM + strings.TrimPrefix(text, syntax.BOM)
	}
	return strings.ReplaceAll(text, "\n", "\r\n")
}

func TestFixesOnTheRulesOwnInputs(t *testing.T) {
	tried := 0
	fixture.Each(t, "../../rules/testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		random := rand.New(rand.NewPCG(1, 2))
		repo.Snapshot.Settings = workspace.Settings{Audit: true}
		for _, path := range repo.Paths {
			if workspace.IsWorkflow(path) || workspace.IsAction(path) {
				view := repo.Open(t, path)
				tried += checkFixes(t, view, false) + checkFixes(t, withText(t, view, resaved(random, view.Document)), false)
			}
		}
	})
	t.Logf("tried %d fixes", tried)
}

func TestFixesOnTheCorpus(t *testing.T) {
	paths := corpus.Glob(t, "repos/*")
	snapshot, tried := fixture.Snapshot(t), 0
	snapshot.Settings = workspace.Settings{Audit: true}
	for _, folder := range paths {
		for _, path := range workspace.Find(folder) {
			if view, err := snapshot.Open(path); err == nil {
				tried += checkFixes(t, view, true)
			}
		}
	}
	t.Logf("tried %d fixes", tried)
}
