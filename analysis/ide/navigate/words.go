package navigate

import (
	"iter"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workspace"
	"workflowls/internal/ascii"
)

// words yields the offsets at which text has a word, case ignored, that is not part of a longer one.
func words(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; word != "" && at+len(word) <= len(text); at++ {
			end := at + len(word)
			if text[at]|0x20 != word[0]|0x20 || at > 0 && ascii.IsWordByte(text[at-1]) || end < len(text) && ascii.IsWordByte(text[end]) {
				continue
			}
			if strings.EqualFold(text[at:end], word) && !yield(at) {
				return
			}
		}
	}
}

// holdsWord reports whether text has the word in that very spelling.
func holdsWord(text, word string) bool {
	if !strings.Contains(text, word) {
		return false
	}
	for at := range words(text, word) {
		if strings.HasPrefix(text[at:], word) {
			return true
		}
	}
	return false
}

// plainWords yields the offsets of a word in a scalar's text, outside its expressions.
func plainWords(v *workspace.View, n *syntax.Node, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		holes := v.Site(n).Template.Holes()
		for at := range words(n.Text, word) {
			for len(holes) > 0 && holes[0].End <= at {
				holes = holes[1:]
			}
			if (len(holes) == 0 || at < holes[0].Start) && !yield(at) {
				return
			}
		}
	}
}

// values yields the scalars at and below a node, which may be nil, keys aside.
func values(n *syntax.Node) iter.Seq[*syntax.Node] {
	var walk func(n *syntax.Node, yield func(*syntax.Node) bool) bool
	walk = func(n *syntax.Node, yield func(*syntax.Node) bool) bool {
		for _, item := range n.Items {
			if !walk(item, yield) {
				return false
			}
		}
		return !n.IsScalar() || yield(n)
	}
	return func(yield func(*syntax.Node) bool) {
		if n != nil {
			walk(n, yield)
		}
	}
}

// isUnread reports whether the text at offset was lost to a YAML error, or only guessed at.
func isUnread(v *workspace.View, offset int) bool {
	if n := v.At(offset); n.IsScalar() {
		return n.Broken
	}
	comment, ok := v.Comment(v.Lines.Line(offset))
	return !ok || offset < comment.Start
}
