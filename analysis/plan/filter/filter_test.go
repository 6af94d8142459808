package filter

import (
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct{ pattern, matches, misses string }{
		{"main", "main", "main2 Main"},
		{"feature/*", "feature/a", "feature/a/b feature"},
		{"feature/**", "feature/a feature/a/b", "features/a"},
		{"**.js", "a.js a/b.js", "a.jsx"},
		{"**/docs/**", "docs/a a/b/docs/c/d", "mydocs/a"},
		{"docs/**/*.md", "docs/a.md docs/a/b.md", "a/docs/b.md"},
		{"*.jsx?", "a.js a.jsx", "a.jsxx a/b.js"},
		{"v[12].[0-9]+.[0-9]+", "v1.10.1 v2.0.0", "v3.0.0 v1..1 v1x1x1"},
		{`C\+\+ \[é\]`, "", "C"},
		{`C\+\+(é)`, "C++(é)", "CC(é)"},
		{"{a,b}*", "{a,b}", "a"},
		{"[a", "", "[a a"},
		{strings.Repeat("**a", 200) + "b", "", strings.Repeat("a", 1000)},
	} {
		for want, names := range map[bool]string{true: c.matches, false: c.misses} {
			for name := range strings.FieldsSeq(names) {
				if Match(c.pattern, name) != want {
					t.Errorf("Match(%q, %q) is not %v", c.pattern, name, want)
				}
			}
		}
	}
}

func TestLastMatchDecides(t *testing.T) {
	patterns := []string{"*.md", "!README*", "README.en.md"}
	for name, want := range map[string]bool{"a.md": true, "README.md": false, "README.en.md": true, "a.go": false} {
		if MatchList(patterns, name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		kind                    Kind
		pattern, marked, better string
		invalid                 bool
	}{
		{Path, "./src/**", "./", "src/**", false},
		{Path, "!./src/", "./", "!src/**", false},
		{Path, ".", ".", "**", false},
		{Path, "/src/*", "/", "src/*", false},
		{Path, "docs/", "/", "docs/**", false},
		{Path, "a//b", "//", "a/b", false},
		{Path, "a/../b", "..", "", false},
		{Path, "**.{js,ts}", "{js,ts}", "", false},
		{Path, `src\lib\**`, `\`, "src/lib/**", false},
		{Path, "! a", " a", "!a", false},
		{Path, "!", "!", "", false},
		{Path, "[!a]*", "[!a]", "", false},
		{Ref, "refs/heads/main", "refs/heads/", "main", false},
		{Ref, "refs/tags/", "refs/tags/", "", false},
		{Ref, "^foo-", "^", "", false},
		{Ref, "^main$", "^", "main", false},
		{Ref, `v\d+`, `\d`, "v[0-9]+", false},
		{Ref, "(a|b)/*", "(a|b)", "", false},
		{Ref, "[0-9]{4}", "{", "", false},
		{Ref, "release/.*", ".", "", false},
		{Ref, "main, dev", " ", "", false},
		{Ref, "a:b", ":", "", false},
		{Ref, "a..b", "..", "", false},
		{Ref, "${{ vars.A }}", "${{ vars.A }}", "", false},
		{Ref, "v*+", "+", "", false},
		{Ref, "v[9-1]", "9-1", "", true},
		{Ref, "[A-z]", "A-z", "", false},
		{Ref, "v[0-9", "[", "", true},
		{Name, "C++", "+", "", true},
	} {
		problems := Check(c.pattern, c.kind)
		if len(problems) != 1 {
			t.Errorf("%s: got %v", c.pattern, problems)
		} else if p := problems[0]; p.Span.In(c.pattern) != c.marked || p.Better != c.better || p.Invalid != c.invalid {
			t.Errorf("%s: got %+v", c.pattern, p)
		}
	}
	for kind, patterns := range map[Kind][]string{
		Ref:  {"**", "v1.*", `v[0-9]+\.[0-9]+`, "!release/**-alpha", "[0-9a-z_-]+", "@scope/a@*", "v?[0-9]*"},
		Path: {".github/**", "**/.*", "a b/c", `app/(x)/\[id\]/*`, "{{name}}/**", "a..b", "**.jsx?"},
		Name: {"Build: a, b (x|y)", "./x/"},
	} {
		for _, pattern := range patterns {
			if problems := Check(pattern, kind); problems != nil {
				t.Errorf("%s: got %v", pattern, problems)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`!./a/**/[0-9]+\d{a,b}`, uint8(0))
	f.Fuzz(func(t *testing.T, pattern string, kind uint8) {
		Match(pattern, pattern)
		for _, p := range Check(pattern, Kind(kind%3)) {
			if p.Span.Start < 0 || p.Span.Len() < 0 || p.Span.End > len(pattern) || p.Better != "" && p.Better == pattern {
				t.Errorf("%q: %+v", pattern, p)
			}
		}
	})
}
