package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"

	"workflowls/internal/corpus"
)

// checkAbridged holds the abridged parse, if it gives a result, to the library's reading of the whole text.
func checkAbridged(t *testing.T, text string) (gaveResult bool) {
	t.Helper()
	span := Span{0, len(text)}
	quick, _ := newParser(text, span).parseAbridged(span)
	if quick == nil {
		return false
	}
	whole, err := newParser(text, span).parse(span)
	if err != nil {
		t.Fatalf("%q passed when abridged, and the library says: %v", text, err)
	}
	var got, want Document
	got.link(quick, 0)
	if want.link(whole, 0); dump(&got) != dump(&want) {
		t.Fatalf("%q:\n got %s\nwant %s", text, dump(&got), dump(&want))
	}
	return true
}

func TestAbridgeKeepsOnlyStructure(t *testing.T) {
	var s scratch
	s.abridge("a: b # c\nd: 'e'\n# f\ng:\n  - h: |\n      i\n    j: k\n  - l\n  - m\n  - [n]\no: p\n  q\n")
	if got, want := string(s.abridged), "a:\ng:\n  - h:\n  -\n  - [n]\no: p\n  q\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAbridgingChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	abridged := 0
	for range 40000 {
		text, indent, lineBreak := "", "", pick("\n", "\n", "\r\n", "\r")
		for range 1 + rng.IntN(6) {
			indent = pick(indent, indent, indent, indent+"  ", indent+" ", "", "  ")
			text += indent + pick("a: ", "a: ", "b-1: ", "é:  ", "- ", "- c: ", "", "", "d:", "? ") +
				pick("x", "x", "y z", "1", "-v", "|", ">-", "|+", "|2", "'q'", `"r"`, `"\""`, "'s", "t'", "'u''v'", "", "", "# n", "# it's",
					"[", "]", "{", "w,", "}", "k: v", "k:", "u#v", "&e", "*e", "!t", "\t", "- x", "---") +
				pick("", "", "", "", " ", " # c", "#c") + lineBreak
		}
		if checkAbridged(t, text[:len(text)-rng.IntN(2)*len(lineBreak)]) {
			abridged++
		}
	}
	if abridged < 4000 {
		t.Errorf("only %d texts were abridged", abridged)
	}
}

func TestAbridgingTheCorpus(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	paths, abridged := corpus.Workflows(t), 0
	for _, path := range paths {
		text := strings.TrimPrefix(corpus.Read(t, path), BOM)
		if checkAbridged(t, text) {
			abridged++
		}
		at := rng.IntN(len(text))
		checkAbridged(t, text[:at]+string(" \n:#'-"[rng.IntN(6)])+text[at:])
	}
	if abridged < len(paths)*97/100 {
		t.Errorf("only %d of %d workflows were abridged", abridged, len(paths))
	}
}
