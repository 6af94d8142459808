package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"workflowls/internal/corpus"
	"workflowls/schema"
)

// outline prints a tree in flow style, with strings quoted.
func outline(n *Node) string {
	if n == nil {
		return "nil"
	}
	var parts []string
	for _, item := range n.Items {
		if item.Key != nil {
			parts = append(parts, item.Key.Text+": "+outline(item))
		} else {
			parts = append(parts, outline(item))
		}
	}
	switch n.Kind {
	case schema.Object:
		return "{" + strings.Join(parts, ", ") + "}"
	case schema.Array:
		return "[" + strings.Join(parts, ", ") + "]"
	case schema.String:
		return fmt.Sprintf("%q", n.Text)
	case schema.Null:
		return "null"
	}
	return n.Text
}

func TestValidYAML(t *testing.T) {
	for text, want := range map[string]string{
		"a: [yes, on, tRUE, 1_000, 0b1, -0x1, 1:30, 2020-01-01]": `{a: ["yes", "on", "tRUE", "1_000", "0b1", "-0x1", "1:30", "2020-01-01"]}`,
		"a: [010, 0o10, 0x1F, .5, 1e3, .inf, True, ~, !!str 1]":  `{a: [010, 0o10, 0x1F, .5, 1e3, .inf, True, null, "1"]}`,
		"a: 1\n\t\nb: 2":                          `{a: 1, b: 2}`,
		"a: 1\n\t# note\nb: 2":                    `{a: 1, b: 2}`,
		"-\ta\n- \tb":                             `["a", "b"]`,
		"a: |\n  \tmake\n  done\n":                `{a: "\tmake\ndone\n"}`,
		`a: "\/ \\/ \ud83d\ude00"`:                `{a: "/ \\/ 😀"}`,
		"a: [http://x/y?z=1, :b, ?c]":             `{a: ["http://x/y?z=1", ":b", "?c"]}`,
		"%YAML 1.2\n---\na: 1\n...\n":             `{a: 1}`,
		"a: &x.é+1 [1]\nb: *x.é+1":                `{a: [1], b: [1]}`,
		"a: 1\n: 2":                               `{a: 1, : 2}`,
		"a: {b\n  : 1}":                           `{a: {b: 1}}`,
		"# x\u2028y\na: p\u0085q\nb: 😀":           `{a: "p\u0085q", b: "😀"}`,
		BOM + "a: >\r\n  x\r\n  y\r\n\r\n  z\r\n": `{a: "x y\nz\n"}`,
		"a: &s\n  b: &t 1\nc: *s\nd: [*t, e: f]":  `{a: {b: 1}, c: {b: 1}, d: [1, {e: "f"}]}`,
		"# only a comment":                        "nil",
	} {
		doc := Parse(text)
		if got := outline(doc.Root); got != want || len(doc.Errors) > 0 {
			t.Errorf("%q:\n got %s %v\nwant %s", text, got, doc.Errors, want)
		}
	}
}

func TestRecovery(t *testing.T) {
	for _, c := range []struct {
		text, want string
		lines      []int
		says       string
	}{
		{"a:\n  b: \"x ${{ m.\n  c: \"y\"\nd: 1", `{a: {b: "x ${{ m.", c: "y"}, d: 1}`, []int{2}, "never closed"},
		{"a:\n  b: [x, [y\n  steps\nd: 1", `{a: {b: ["x", ["y"]], steps: null}, d: 1}`, []int{2, 3}, "never closed"},
		{"a:\n  with\n    x: 1\n  y: 2", `{a: {with: {x: 1}, y: 2}}`, []int{2}, "colon"},
		{"- nam\n  run: x\n- b: 1", `[{nam: null, run: "x"}, {b: 1}]`, []int{1}, "colon"},
		{"a: 1\n  b: 2\nc: 3", `{a: 1, b: 2, c: 3}`, []int{2}, "too far"},
		{"a:\n    b: 1\n   c: 2\n    d: 3", `{a: {b: 1, c: 2, d: 3}}`, []int{3}, "indented by 3"},
		{"a:\n  b: 1\n\tc: 2\nd: 3", `{a: {b: 1}, d: 3}`, []int{3}, "tabs"},
		{"a: echo x: y\nb: *.js\nc: 1", `{a: "echo x: y", b: "*.js", c: 1}`, []int{1, 2}, "colon"},
		{"a:\n- x\n- \"y\nb: 1", `{a: ["x", "y"], b: 1}`, []int{3}, "never closed"},
		{"a: |\n    x\n  y\nb: 1", `{a: "x\n", b: 1}`, []int{3}, "indented less"},
		{"a: [\n  x,\n  'y' z,\n  w\n]\nb: 1", `{a: ["x", "w"], b: 1}`, []int{3}, "not valid"},
		{"a: &x\n  b: 'c\nd: *x", `{a: {b: "c"}, d: {b: "c"}}`, []int{2}, "never closed"},
		{"a: *x\nb: &y [*y]", `{a: null, b: [null]}`, []int{1, 2}, "no anchor"},
		{"a: 1\n---\nb: 2", `{a: 1}`, []int{2}, "one YAML document"},
		{"a: x\x00y\nb: \xff", `{a: "x\x00y", b: "\xff"}`, []int{1, 2}, "U+0000"},
		{"a:\u00a01\nb: 2", "{a:\u00a01: null, b: 2}", []int{1}, "no-break"},
		{"```yaml\nb: 2", "{```yaml: null, b: 2}", []int{1}, "Markdown"},
		{"a:1\nb: 2", `{a:1: null, b: 2}`, []int{1}, "space"},
	} {
		doc := Parse(c.text)
		var lines []int
		for _, e := range doc.Errors {
			lines = append(lines, doc.Lines.Line(e.Start)+1)
		}
		if got := outline(doc.Root); got != c.want || !slices.Equal(lines, c.lines) || !strings.Contains(doc.Errors[0].Message, c.says) {
			t.Errorf("%q:\n got %s %v %v\nwant %s %v", c.text, got, lines, doc.Errors, c.want, c.lines)
		}
	}
}

func TestSourceOfDecodedText(t *testing.T) {
	for _, value := range []string{
		"é WORD", "é\n  x WORD", "'it''s\n\n  WORD'", `"\n\u00e9\` + "\n" + `  WORD"`, "|\n  é\n\n   WORD\n", ">-\r\n  a\r\n  WORD\r\n",
		"&a !!str WORD", "|2 # note\n    WORD",
	} {
		doc := Parse("😀: " + value)
		n := doc.Root.Items[0]
		at := strings.Index(n.Text, "WORD")
		span := n.Source(Span{at, at + 4})
		if span.In(doc.Text) != "WORD" || n.Index(span.Start) != at || n.Index(span.End) != at+4 || doc.At(span.Start) != n {
			t.Errorf("%q: WORD maps to %q", value, span.In(doc.Text))
		}
	}
}

func TestLimits(t *testing.T) {
	laughs := "a0: &a0 [x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for says, text := range map[string]string{
		"size limit":         strings.Repeat("a", MaxSize+1),
		"nesting limit":      "a: " + strings.Repeat("[", 20000),
		"nesting limit of 1": "a: " + strings.Repeat("[", 200) + strings.Repeat("]", 200),
		"aliases expand":     laughs,
		"2000 YAML errors":   strings.Repeat("a: b: c\n", 3000),
	} {
		errors := Parse(text).Errors
		if !slices.ContainsFunc(errors, func(e Error) bool { return e.Limit && strings.Contains(e.Message, says) }) {
			t.Errorf("no error names the %s", says)
		}
	}
}

func TestComment(t *testing.T) {
	doc := Parse("# a\nb: 'x # y' # c\nd: | # e\n  # f\ng: h#i")
	var got []string
	for line := range doc.Lines.Count() {
		span, _ := doc.Comment(line)
		got = append(got, span.In(doc.Text))
	}
	if want := []string{"# a", "# c", "# e", "", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const sample = `name: "Build \"é\""
on:
  push: {branches: [main, 'v*']}
env: &env
  A: one
    two
jobs:
  build:
    needs:
    - a
    -
      b: c
    steps:
      # a comment
      - name: x
        run: |
          echo "a: b"

          # more
      - if: >-
          a &&
            b
        env: *env
      - uses: a/b@v1 # note
        with:
          empty:
  last: !!str 1
`

func dump(doc *Document) string {
	var out strings.Builder
	for _, n := range doc.Nodes {
		fmt.Fprintln(&out, n.ID, n.Span, n.Written(), n.Kind, n.Style, n.Text, n.Content(), n.Source(Span{len(n.Text) / 2, len(n.Text) / 2}), len(n.Items), n.Copied, n.Broken, n.Name())
	}
	for _, a := range doc.Anchors {
		fmt.Fprintln(&out, a.Name, a.Span, a.Aliases)
	}
	return out.String() + fmt.Sprint(doc.Errors)
}

func TestReparseEqualsParse(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	inserts := []string{"", "", "x", "x", " ", "\n", "\r\n", ":", ": ", "- ", "#", "'", "\"", "[", "|", "\t", "é", "&env ", "*env", "\n        k: v", "\n...", "? "}
	doc := Parse(sample)
	for range 3000 {
		at := rng.IntN(len(doc.Text) + 1)
		text := doc.Text[:at] + inserts[rng.IntN(len(inserts))] + doc.Text[min(len(doc.Text), at+rng.IntN(3)):]
		next := doc.Reparse(text)
		if got, want := dump(next), dump(Parse(text)); got != want {
			t.Fatalf("from %q\nto %q:\n got %s\nwant %s", doc.Text, text, got, want)
		}
		checkSpans(t, next)
		if doc = next; len(doc.Errors) > 2 || len(text) < 100 {
			doc = Parse(sample)
		}
	}
}

func TestRecoveryKeepsTheRestOfALargeFile(t *testing.T) {
	var text strings.Builder
	text.WriteString("jobs:\n")
	for i := range 400 {
		fmt.Fprintf(&text, "  job%d:\n    if: [a,\n    b]\n    run: |\n      make\n      # done\n\n", i)
	}
	sound := Parse(text.String())
	edited := strings.Replace(sound.Text, "  job200:\n", "  job200:\n    half\n", 1)
	broken := sound.Reparse(edited)
	if dump(broken) != dump(Parse(edited)) || outline(broken.Root.Get("jobs").Get("job399")) != outline(sound.Root.Get("jobs").Get("job399")) {
		t.Errorf("got %s with %v", outline(broken.Root.Get("jobs").Get("job399")), broken.Errors)
	}
}

func checkSpans(t *testing.T, doc *Document) {
	for _, n := range doc.Nodes {
		for _, span := range []Span{n.Span, n.Written(), n.Entry(), n.Head(), n.Content()} {
			if span.Start < 0 || span.Start > span.End || span.End > len(doc.Text) {
				t.Fatalf("%q: node %d has the span %v", doc.Text, n.ID, span)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample, 40, "x")
	f.Add("0\n\t#\n0", 0, "")
	f.Add("a: [b, 'c\nd\n\t- e: |\n f", 3, "\n")
	f.Fuzz(func(t *testing.T, text string, at int, insert string) {
		checkAbridged(t, text)
		doc := Parse(text)
		checkSpans(t, doc)
		at = min(max(at, 0), len(text))
		doc.At(at)
		doc.Comment(doc.Lines.Line(at))
		edited := text[:at] + insert + text[at:]
		if got, want := dump(doc.Reparse(edited)), dump(Parse(edited)); got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
	})
}

func TestCorpusAgreesWithLibrary(t *testing.T) {
	var compare func(path string, n *Node, y *yaml.Node)
	compare = func(path string, n *Node, y *yaml.Node) {
		if y.Kind == yaml.ScalarNode && n.Text != y.Value {
			t.Errorf("%s:%d: got %q, want %q", path, y.Line, n.Text, y.Value)
		}
		for i, child := range y.Content {
			switch {
			case y.Kind == yaml.SequenceNode:
				compare(path, n.Items[i], child)
			case i%2 == 0:
				compare(path, n.Items[i/2].Key, child)
			default:
				compare(path, n.Items[i/2], child)
			}
		}
	}
	for _, path := range append(corpus.Workflows(t), corpus.Glob(t, "actions/*/*/*.yml")...) {
		text := corpus.Read(t, path)
		var y yaml.Node
		if yaml.Unmarshal([]byte(text), &y) != nil || y.Kind == 0 {
			continue
		}
		doc := Parse(text)
		if len(doc.Errors) > 0 {
			t.Errorf("%s: %v", path, doc.Errors)
			continue
		}
		compare(path, doc.Root, y.Content[0])
	}
}
