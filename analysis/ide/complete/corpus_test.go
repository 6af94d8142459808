package complete_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"workflowls/analysis/ide/complete"
	"workflowls/analysis/workflow"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

// TestRealKeysAreOffered retypes keys of real workflows, whatever their layout, up to the first letter.
func TestRealKeysAreOffered(t *testing.T) {
	snapshot, random := fixture.Snapshot(t), rand.New(rand.NewPCG(5, 6))
	for _, path := range corpus.Workflows(t) {
		view, err := snapshot.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		keys := slices.DeleteFunc(slices.Clone(view.Sites), func(s workflow.Site) bool {
			return s.Node == nil || s.Value == nil || s.Copied || s.Field == nil || s.Field.Hidden || s.Field == view.Site(s.Parent).Shape.Rest
		})
		for _, key := range keys {
			typed, offset := view, key.Content().Start+1
			if random.IntN(len(keys)) < 2 {
				typed, _ = snapshot.WithText(path, view.Text[:offset]+view.Text[view.Lines.Around(offset).End:]).Open(path)
			}
			if !slices.Contains(labels(complete.At(typed, offset).Items), key.Text) {
				t.Errorf("%s:%d: %s is not offered in %q", path, view.Lines.Line(offset)+1, key.Text, typed.Lines.Around(offset).In(typed.Text))
			}
		}
	}
}
