package rules

import (
	"strings"
	"testing"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
)

func TestSilence(t *testing.T) {
	const comment = IgnoreMarker + "r]"
	for before, want := range map[string]string{
		"a: X  ":                               "a: X @  ",
		"a:\n  - b: X # v1\n    c: d":          "a:\n  @\n  - b: X # v1\n    c: d",
		"a: X # workflowls: ignore[q]":         "a: X # workflowls: ignore[q, r]",
		"a: X # workflowls: ignore[]":          "a: X @",
		"# workflowls: ignore[q]\na: X # v1":   "# workflowls: ignore[q, r]\na: X # v1",
		"# workflowls: ignore[q]\na:\n  b: X":  "# workflowls: ignore[q]\na:\n  b: X @",
		"a: |\n  b \\\n  X\n":                  "a: | @\n  b \\\n  X\n",
		"a: >- # workflowls: ignore[q]\n  X\n": "a: >- # workflowls: ignore[q, r]\n  X\n",
		"a:\n  b: c\n    X\n    d":             "a:\n  @\n  b: c\n    X\n    d",
		"a:\n- 'X\n  b'":                       "a:\n@\n- 'X\n  b'",
		"a: \"b\n  X\"":                        "a: \"b\n  X\" @",
		"a: [b,\n  X,\n  c]":                   "a: [b,\n  X, @\n  c]",
		"a: [\n  X, # why\n]":                  "a: [\n  X, # why @\n]",
		"z: 1\na: {b: X, c: 'd\n  e'}":         "z: 1\n@\na: {b: X, c: 'd\n  e'}",
		"z: 1\na: [\n  'b\n  X\n  c']":         "z: 1\n@\na: [\n  'b\n  X\n  c']",
		syntax.BOM + "a: X # b\nc: d":          syntax.BOM + "@\na: X # b\nc: d",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			doc := syntax.Parse(strings.ReplaceAll(before, "\n", lineEnd))
			finding := func(text string) *Diagnostic {
				return &Diagnostic{Code: "r", Span: syntax.Span{End: 1}.Shift(strings.Index(text, "X"))}
			}
			got := edit.Apply(doc.Text, Silence(doc, finding(doc.Text)))
			if got != strings.NewReplacer("\n", lineEnd, "@", comment).Replace(want) || !readIgnores(syntax.Parse(got)).cover(finding(got)) {
				t.Errorf("%q became %q", doc.Text, got)
			}
		}
	}
}
