package rules

import (
	"sort"
	"strings"

	"workflowls/analysis/syntax"
)

// IgnoreMarker starts the comment that silences rules; their codes and a `]` follow.
const IgnoreMarker = "# workflowls: ignore["

// ignoreComment is one such comment.
type ignoreComment struct {
	codes  []syntax.Span
	covers syntax.Span
}

// ignoreComments finds them, also where they are comments of a script.
func ignoreComments(doc *syntax.Document) (all []ignoreComment) {
	const word = "workflowls:"
	for at := 0; ; {
		i := strings.Index(doc.Text[at:], word)
		if i < 0 {
			return all
		}
		at += i + len(word)
		line := doc.Lines.Around(at)
		before, isComment := strings.CutSuffix(strings.TrimRight(doc.Text[line.Start:at-len(word)], " \t"), "#")
		list, opened := strings.CutPrefix(strings.TrimLeft(doc.Text[at:line.End], " \t"), "ignore[")
		length := strings.IndexByte(list, ']')
		if !isComment || !opened || length < 0 {
			continue
		}
		comment := ignoreComment{covers: covered(doc, line, strings.TrimSpace(strings.TrimPrefix(before, syntax.BOM)) == "")}
		start := line.End - len(list)
		for code := range strings.SplitSeq(list[:length], ",") {
			from := start + len(code) - len(strings.TrimLeft(code, " "))
			comment.codes = append(comment.codes, syntax.Span{Start: from, End: from + len(strings.TrimSpace(code))})
			start += len(code) + 1
		}
		all, at = append(all, comment), line.End
	}
}

// covered returns what a comment on a line silences: that line with any block scalar that starts on it or,
// if the comment is alone, the node below; in a script, the line below.
func covered(doc *syntax.Document, line syntax.Span, alone bool) syntax.Span {
	n := doc.At(line.End)
	if !alone {
		if n.IsBlockScalar() && n.Start >= line.Start {
			line.End = n.End
		}
		return line
	}
	for i := doc.Lines.Line(line.Start) + 1; i < doc.Lines.Count(); i++ {
		below := doc.Lines.Span(i)
		text := strings.TrimLeft(below.In(doc.Text), " \t")
		if text == "" || text[0] == '#' || text == "---" {
			continue
		}
		if n.IsBlockScalar() {
			return below
		}
		switch n = doc.At(below.End - len(text)); {
		case n != nil && n.Value != nil:
			below.End = max(below.End, n.Value.Entry().End)
		case n.IsList():
			if next := sort.Search(len(n.Items), func(i int) bool { return n.Items[i].Written().Start >= below.Start }); next < len(n.Items) {
				below.End = max(below.End, n.Items[next].Written().End)
			}
		}
		return below
	}
	return line
}

// ignores holds, for each code, the silenced spans, in order and without overlap.
type ignores map[string][]syntax.Span

func readIgnores(doc *syntax.Document) ignores {
	all := ignores{}
	for _, comment := range ignoreComments(doc) {
		for _, span := range comment.codes {
			code := span.In(doc.Text)
			if last := len(all[code]) - 1; last >= 0 && all[code][last].End >= comment.covers.Start {
				all[code][last].End = max(all[code][last].End, comment.covers.End)
			} else {
				all[code] = append(all[code], comment.covers)
			}
		}
	}
	return all
}

func (all ignores) cover(d *Diagnostic) bool {
	spans := all[d.Code]
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= d.Start })
	return i < len(spans) && spans[i].Contains(d.Start)
}
