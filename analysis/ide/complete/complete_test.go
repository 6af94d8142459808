package complete_test

import (
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/ide/complete"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/fixture"
)

// TestMarkers asks at the end of each marker's text, in the file as it is and as Windows may save it.
//
//	complete(text, labels...)    these are offered, in this order, and no others
//	first(text, labels...)       the list starts with these
//	has, lacks(text, labels...)  each is, or is not, offered
//	detail(text, label, detail)
//	accept(text, label, lines)   accepting the item without snippets turns the line, less its indentation, into these
//	signature(text, function, param)
func TestMarkers(t *testing.T) {
	fixture.Each(t, "testdata/*.txtar", func(t *testing.T, repo *fixture.Repo) {
		for _, m := range repo.Markers {
			view := repo.Open(t, m.Path)
			check(t, view, m, m.End)
			windows := func(text string) string { return syntax.BOM + strings.ReplaceAll(text, "\n", "\r\n") }
			saved, _ := repo.Snapshot.WithText(m.Path, windows(view.Text)).Open(m.Path)
			check(t, saved, m, len(windows(view.Text[:m.End])))
		}
	})
}

func check(t *testing.T, view *workspace.View, m fixture.Marker, offset int) {
	t.Helper()
	items := complete.At(view, offset).Items
	got, want := labels(items), m.Args
	offered := func(label string) bool { return slices.Contains(labels(items), label) }
	switch m.Name {
	case "complete":
	case "first":
		got = got[:min(len(got), len(want))]
	case "has":
		got = slices.DeleteFunc(slices.Clone(want), func(label string) bool { return !offered(label) })
	case "lacks":
		got = slices.DeleteFunc(slices.Clone(want), offered)
	case "detail", "accept":
		if i := slices.Index(got, want[0]); i >= 0 && m.Name == "detail" {
			got = []string{want[0], items[i].Detail}
		} else if i >= 0 {
			line := view.Lines.Around(offset)
			text := accept(view, items[i])
			text = text[line.Start : len(text)-len(view.Text)+line.End]
			got = []string{want[0], strings.TrimLeft(strings.ReplaceAll(text, view.Lines.Break(), "\n"), syntax.BOM+" ")}
		}
	case "signature":
		got = nil
		if function, param := complete.Signature(view, offset); function != nil {
			got = []string{function.Name, function.Params[param]}
		}
	default:
		t.Fatalf("unknown marker %s", m.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s:%d: %s\n got %q\nwant %q", view.Rel(m.Path), m.Line, m.Name, got, want)
	}
}

func labels(items []complete.Item) (all []string) {
	for _, item := range items {
		all = append(all, item.Label)
	}
	return all
}

func accept(view *workspace.View, item complete.Item) string {
	return edit.Apply(view.Text, edit.Replace(item.Span, item.Insert.Text(view.Document, item.Start)))
}
