package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/syntax"
	"workflowls/internal/corpus"
	"workflowls/internal/fixture"
)

func TestStructure(t *testing.T) {
	repo := fixture.Load(t, corpus.Read(t, "testdata/workflow.txtar"))
	var out strings.Builder
	for _, path := range repo.Paths {
		v := repo.Open(t, path)
		line := func(offset int) int { return v.Lines.Line(offset) + 1 }
		fmt.Fprintf(&out, "%s\n", v.Rel(path))
		var show func(symbols []Symbol, indent string)
		show = func(symbols []Symbol, indent string) {
			for _, s := range symbols {
				kind := strings.Fields("section file event job step parameter output variable key service")[s.Kind]
				fmt.Fprintf(&out, "%s%s %q %q, lines %d-%d\n", indent, kind, s.Name, s.Detail, line(s.Start), line(s.End))
				show(s.Children, indent+"  ")
			}
		}
		show(Symbols(v), "  ")
		out.WriteString("  folds:")
		for _, fold := range Folds(v, 0) {
			fmt.Fprintf(&out, " %d-%d%s", fold.First+1, fold.Last+1, map[bool]string{true: "#"}[fold.Comment])
		}
		last := 0
		for _, token := range Tokens(v, syntax.Span{End: len(v.Text)}) {
			if line(token.Start) != last {
				last = line(token.Start)
				fmt.Fprintf(&out, "\n  tokens of line %d:", last)
			}
			kind := strings.Fields("delimiter operator keyword string number function context property id input value")[token.Type]
			fmt.Fprintf(&out, " %s‹%s›", kind, token.In(v.Text))
		}
		out.WriteString("\n")
	}
	fixture.Golden(t, "testdata/workflow.golden", out.String())
}

func TestFoldLimitKeepsTheOuterRanges(t *testing.T) {
	v := fixture.View(t, "on:\n  push:\n    tags: [a]\njobs:\n  a:\n    runs-on: x\n")
	if got, want := Folds(v, 2), []Fold{{First: 0, Last: 2}, {First: 3, Last: 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSelections(t *testing.T) {
	v := fixture.View(t, "jobs:\n  a:\n    steps:\n      - run: |\n          one\n          say ${{ (github.ref || 1) }}\n        id: x\n")
	var got []string
	for _, span := range Selections(v, strings.Index(v.Text, "ref")+1) {
		got = append(got, strings.Join(strings.Fields(span.In(v.Text)), " "))
	}
	script := "one say ${{ (github.ref || 1) }}"
	want := []string{"ref", "github.ref", "github.ref || 1", "(github.ref || 1)", "${{ (github.ref || 1) }}", "say ${{ (github.ref || 1) }}",
		script, "| " + script, "run: | " + script, "run: | " + script + " id: x", "- run: | " + script + " id: x"}
	if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
		t.Errorf("got %q", got)
	}
}

func TestSearch(t *testing.T) {
	repo := fixture.Load(t, corpus.Read(t, "testdata/workflow.txtar"))
	for query, want := range map[string][]string{"BUILD": {"build", "Set up the build"}, "vrsn": {"echo ${{ inputs.version }}", "version"}, "jobs": nil} {
		found, err := Search(t.Context(), repo.Snapshot, repo.Paths[:1], query)
		var got []string
		for _, s := range found {
			got = append(got, s.Name)
		}
		if query == "vrsn" {
			slices.Sort(got)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", query, got, err)
		}
	}
}
