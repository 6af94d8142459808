package syntax

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// largeText is large enough to be split untried, with a middle of the caller's.
func largeText(middle string) string {
	var jobs strings.Builder
	for i := 0; jobs.Len() < largeRange*2/3; i++ {
		fmt.Fprintf(&jobs, "  job%d:\n    steps:\n      - name: '%s'\n        run: |\n          make\n", i, strings.Repeat("text ", 200))
	}
	return "on: push\njobs:\n" + jobs.String() + middle + jobs.String() + "env: {a: b}\n"
}

func TestLargeValidTextHasNoErrors(t *testing.T) {
	for _, middle := range []string{
		"  odd: {\n  a: b,\n  c: d }\n",
		"  odd: [\na: b,\nc]\n",
		"  odd: 'one\n  two: three'\n",
		"  odd: &text |\n    # note\n      deep\n    shallow\n",
	} {
		text := largeText(middle)
		for _, doc := range []*Document{Parse(text), Parse(text + "'").Reparse(text)} {
			if len(doc.Errors) > 0 || doc.Root.Get("jobs").Get("odd") == nil {
				t.Errorf("%q: %v", middle, doc.Errors)
			}
		}
	}
}

func TestLargeTextAgreesWithTheLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	inserts := []string{"", "x", " ", "\n", ": ", "- ", "#", "'", "[", "]", "|", "\n  k: v\n"}
	const middle = "  a:\n    b: {\n    c: d }\n    e:\n      - f\n      - g: 'h\n    i'\n    j: |\n      k\n"
	text := largeText(middle)
	start, doc := strings.Index(text, middle), Parse(text)
	for i := range 300 {
		if at := start + rng.IntN(len(middle)); i%3 == 0 {
			text = largeText(middle)
		} else {
			text = text[:at] + inserts[rng.IntN(len(inserts))] + text[at+rng.IntN(2):]
		}
		if doc = doc.Reparse(text); dump(doc) != dump(Parse(text)) {
			t.Fatalf("around %q: Reparse says %v, and Parse %v", text[start:start+2*len(middle)], doc.Errors, Parse(text).Errors)
		}
		span := Span{0, len(text)}
		if _, err := newParser(text, span).parse(span); (err == nil) != (len(doc.Errors) == 0 && !doc.irregular) {
			t.Fatalf("around %q: the library says %v, and we say %v", text[start:start+2*len(middle)], err, doc.Errors)
		}
	}
}
