package edit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var layouts = []string{
	"# top\na: 1 # one\nb:\n  # above\n  c: x\n  d: 'y' # why\nlist:\n  - p\n  - q: 1\n    r: \"é\\n\"\n  -\n    s: 1\nlast: z\n",
	"a:\n     b:\n      - x\n      -   k: v\n          l: w\n     c:\n     - y\n     - - n\n       - m\n     empty: # nothing\nd:\n- e\n- ${{ a, b }}\n",
	"a: {b: 1, c: [x, y,], d: {}, e: [], f: }\ng: [ # open\n  h, # after h\n  {i: j},\n  k\n]\nl: [m: n, o]\n",
	"run: |\n  one\n\n    two\nkept: |+\n  x\n\nlate: |\n\n  x\nfold: >-\n  a\n  b\nnone: |\nplain: a\n  b\nquoted: 'a\n  b'\nsteps:\n  - run: | # header\n      last\n",
	"a: &one\n  b: &two x\n  c: !!str y\nd: *one\ne:\n  - *two\n  - f\n  - *one\ng: {h: *two}\n",
}

// eachNode runs check on each written value of each layout, as saved in several ways.
func eachNode(t *testing.T, check func(t *testing.T, doc *syntax.Document, n *syntax.Node)) {
	for i, layout := range layouts {
		for name, text := range map[string]string{
			"lf": layout, "crlf": strings.ReplaceAll(layout, "\n", "\r\n"), "bom": syntax.BOM + layout, "unended": strings.TrimSuffix(layout, "\n"),
		} {
			t.Run(fmt.Sprint(i, name), func(t *testing.T) {
				doc := syntax.Parse(text)
				for _, n := range doc.Nodes {
					if n.Value == nil && (n.Parent == nil || !n.Parent.Copied) {
						check(t, doc, n)
					}
				}
			})
		}
	}
}

// spell writes a tree on one line, with what change makes of the target's items or text.
func spell(n, target *syntax.Node, change func([]string) []string) string {
	parts := []string{fmt.Sprintf("%q", strings.TrimSuffix(n.String(), "\n"))}
	if !n.IsScalar() {
		parts = nil
		for _, item := range n.Items {
			parts = append(parts, item.Name()+":"+spell(item, target, change))
		}
	}
	if target != nil && n.Span == target.Span && n.Kind == target.Kind { // its aliases change with it
		parts = change(parts)
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func expect(t *testing.T, doc *syntax.Document, edits []Edit, target *syntax.Node, change func([]string) []string) string {
	t.Helper()
	text := Apply(doc.Text, edits)
	after := syntax.Parse(text)
	switch {
	case edits == nil:
	case len(after.Errors) > 0 || spell(after.Root, nil, nil) != spell(doc.Root, target, change):
		t.Errorf("on %q, %+v gives:\n%s", target.In(doc.Text), edits, text)
	case strings.Contains(doc.Text, "\r") && strings.Count(text, "\r") != strings.Count(text, "\n"):
		t.Errorf("mixed line ends: %q", text)
	}
	return text
}

func keepsComments(t *testing.T, doc *syntax.Document, text string) {
	t.Helper()
	if strings.Count(text, "#") < strings.Count(doc.Text, "#") {
		t.Errorf("a comment is lost:\n%s", text)
	}
}

func TestAdding(t *testing.T) {
	pair, nested := Pair{"k", "a: b"}, `new:(k:("a: b"))`
	eachNode(t, func(t *testing.T, doc *syntax.Document, n *syntax.Node) {
		keepsComments(t, doc, expect(t, doc, Add(doc, n, []string{"new"}, pair), n, func(parts []string) []string {
			if n.IsScalar() {
				parts = nil
			}
			return append(parts, nested)
		}))
		keepsComments(t, doc, expect(t, doc, Append(doc, n, "x, y"), n, func(parts []string) []string {
			if n.Kind == schema.Null {
				return []string{`"x, y"`}
			} else if n.IsScalar() {
				parts = []string{":(" + parts[0] + ")"}
			}
			return append(parts, `:("x, y")`)
		}))
		if n.Key == nil {
			return
		}
		at := slices.Index(n.Parent.Items, n)
		for offset, edits := range [][]Edit{AddBefore(doc, n, []string{"new"}, pair), AddAfter(doc, n, []string{"new"}, pair)} {
			keepsComments(t, doc, expect(t, doc, edits, n.Parent, func(parts []string) []string { return slices.Insert(parts, at+offset, nested) }))
		}
	})
}

func TestRemoving(t *testing.T) {
	eachNode(t, func(t *testing.T, doc *syntax.Document, n *syntax.Node) {
		if n.Parent != nil {
			at := slices.Index(n.Parent.Items, n)
			expect(t, doc, Remove(doc, n), n.Parent, func(parts []string) []string { return slices.Delete(parts, at, at+1) })
		}
	})
}

func TestChangingValues(t *testing.T) {
	eachNode(t, func(t *testing.T, doc *syntax.Document, n *syntax.Node) {
		becomes := func(text string) func([]string) []string {
			return func([]string) []string { return []string{fmt.Sprintf("%q", strings.TrimSuffix(text, "\n"))} }
		}
		if n.Parent != nil && !strings.Contains(n.In(doc.Text), "&") {
			expect(t, doc, Value(n, "v"), n, becomes("v"))
		}
		if !n.IsScalar() {
			return
		}
		for _, text := range []string{"w", "it's", `"\`, "a: b", "a #b", "[x]", "null", "x\ny", "é\t😀", "*"} {
			whole := text
			if n.IsBlockScalar() {
				whole += n.Text[len(strings.TrimRight(n.Text, "\n")):] // its final line breaks stay
			}
			keepsComments(t, doc, expect(t, doc, Set(doc, n, text), n, becomes(whole)))
			if at := strings.IndexAny(n.Text, "abxyo"); at >= 0 {
				expect(t, doc, Within(doc, n, syntax.Span{Start: at, End: at + 1}, text), n, becomes(n.Text[:at]+text+n.Text[at+1:]))
			}
		}
	})
}

func TestStyleIsKept(t *testing.T) {
	type doc = *syntax.Document
	for _, c := range []struct {
		before, after string
		change        func(d doc, a *syntax.Node) []Edit
	}{
		{"a:\n    b: 1 # c", "a:\n    b: 1 # c\n    with:\n        k: '3.10'", func(d doc, a *syntax.Node) []Edit { return Add(d, a, []string{"with"}, Pair{"k", "3.10"}) }},
		{"a: {b: 1}", "a: {b: 1, k: true}", func(d doc, a *syntax.Node) []Edit { return Add(d, a, nil, Pair{"k", "true"}) }},
		{"a: x # c", "a: [x, z] # c", func(d doc, a *syntax.Node) []Edit { return Append(d, a, "z") }},
		{"a:\n- x\nb: 1", "a:\n- x\n- z\nb: 1", func(d doc, a *syntax.Node) []Edit { return Append(d, a, "z") }},
		{"a: \"x\"", "a: \"z\"", func(d doc, a *syntax.Node) []Edit { return Set(d, a, "z") }},
		{"a: x", "a: '3.10'", func(d doc, a *syntax.Node) []Edit { return Set(d, a, "3.10") }},
		{"a: 10m", "a: 10", func(d doc, a *syntax.Node) []Edit { return Set(d, a, "10") }},
		{"a: |\n  x\nb: 1", "a: |\n  y\n\n  z\nb: 1", func(d doc, a *syntax.Node) []Edit { return Set(d, a, "y\n\nz\n") }},
		{"a: [\n  x, # kept\n  y # gone\n]", "a: [\n  x, # kept\n]", func(d doc, a *syntax.Node) []Edit { return Remove(d, a.Items[1]) }},
		{"a: |\n  x\n  y\n", "a: |\n  y\n", func(d doc, a *syntax.Node) []Edit { return Within(d, a, syntax.Span{End: 2}, "") }},
		{"a: |\n  x\n", "a: |\n  x\n  y\n", func(d doc, a *syntax.Node) []Edit { return Within(d, a, syntax.Span{Start: 2, End: 2}, "y\n") }},
		{"a: {x: 1, y: 2 }", "a: {x: 1 }", func(d doc, a *syntax.Node) []Edit { return Remove(d, a.Items[1]) }},
		{"a: [x, y, z]", "a: [x, z]", func(d doc, a *syntax.Node) []Edit { return Remove(d, a.Items[1]) }},
		{"a:\n- x: 1\n  # kept\n  y: 2", "a:\n- # kept\n  y: 2", func(d doc, a *syntax.Node) []Edit { return Remove(d, a.Items[0].Items[0]) }},
		{"a:\n-\n  x: 1\n- y", "a:\n- y", func(d doc, a *syntax.Node) []Edit { return Remove(d, a.Items[0]) }},
	} {
		d := syntax.Parse(c.before)
		if got := Apply(d.Text, c.change(d, d.Root.Get("a"))); got != c.after {
			t.Errorf("%q became %q, want %q", c.before, got, c.after)
		}
	}
}
