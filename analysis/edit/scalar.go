package edit

import (
	"strconv"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Within replaces a range of a scalar's decoded Text, escaping as the scalar's style needs.
// A plain scalar that could no longer be plain is put in quotes.
func Within(doc *syntax.Document, n *syntax.Node, in syntax.Span, text string) []Edit {
	span := n.Source(in)
	switch {
	case n.IsBlockScalar() && strings.Trim(n.Text, "\n") != "":
		return withinBlock(doc, n, in, text)
	case n.Style == syntax.DoubleQuoted:
		quoted := strconv.Quote(text)
		return Replace(span, quoted[1:len(quoted)-1])
	case n.Style == syntax.SingleQuoted && isPrintable(text):
		return Replace(span, strings.ReplaceAll(text, "'", "''"))
	}
	result := n.Text[:in.Start] + text + n.Text[in.End:]
	if n.Style == syntax.Plain && CanBePlain(result, InFlow(n)) && keepsText(result) && n.Len() > 0 {
		return Replace(span, text)
	}
	return Value(n, Spell(result, InFlow(n)))
}

func withinBlock(doc *syntax.Document, n *syntax.Node, in syntax.Span, text string) []Edit {
	startOf := func(index int) int { return n.Source(syntax.Span{Start: index, End: index}).Start }
	atLineStart := func(offset int) bool { return doc.Lines.Column(offset) == 0 }
	// The final line breaks also end the entry, so they stay.
	if body := len(strings.TrimRight(n.Text, "\n")); in.End > body {
		start := min(in.Start, body)
		text, in = strings.TrimRight(n.Text[start:in.Start]+text, "\n"), syntax.Span{Start: start, End: body}
	}
	span := n.Source(in)
	if in.Len() > 0 && atLineStart(span.End) {
		span.End = startOf(in.End)
	}
	if n.Style == syntax.Folded {
		text = strings.ReplaceAll(text, "\n", "\n\n")
	}
	indent := strings.Repeat(" ", doc.Lines.Column(startOf(len(n.Text)-len(strings.TrimLeft(n.Text, "\n")))))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		continued := i == len(lines)-1 && span.End < doc.Lines.Around(span.End).End
		if (i > 0 || atLineStart(span.Start)) && (line != "" || continued) {
			lines[i] = indent + line
		}
	}
	return Replace(span, strings.Join(lines, doc.Lines.Break()))
}

// keepsText reports whether a plain scalar still reads as this text; `3.10` and `null` do not.
func keepsText(text string) bool {
	kind := syntax.KindOf(text)
	if kind == schema.Number {
		number, _ := strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(number, 'f', -1, 64) == text
	}
	return kind != schema.Null
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// Set replaces the whole text of a scalar.
func Set(doc *syntax.Document, n *syntax.Node, text string) []Edit {
	return Within(doc, n, syntax.Span{End: len(n.Text)}, text)
}

// Value replaces a node, and any comments and anchors inside it, with YAML of one line.
func Value(n *syntax.Node, yaml string) []Edit {
	switch {
	case n.Len() == 0 && InFlow(n):
		return nil // it stands before its colon, if it has one
	case n.Len() == 0:
		yaml = " " + yaml
	case n.Style == syntax.Block && n.Key != nil && n.Written() == n.Span:
		return Replace(syntax.Span{Start: n.Key.Written().End, End: n.End}, ": "+yaml)
	case n.Style == syntax.Block && n.IsList():
		yaml = "  " + yaml // a list may stand as far left as its key
	}
	return Replace(n.Span, yaml)
}

// InFlow reports whether a node stands inside `[ ]` or `{ }`.
func InFlow(n *syntax.Node) bool { return n.Parent != nil && n.Parent.Style == syntax.Flow }

// Spell writes text as a string scalar of one line: plain if that is safe, else in quotes.
func Spell(text string, inFlow bool) string {
	if CanBePlain(text, inFlow) && syntax.KindOf(text) == schema.String {
		return text
	}
	return Quote(text)
}

// Quote writes text in single quotes, or in double ones if that takes fewer escapes or it needs any.
func Quote(text string) string {
	double := strconv.Quote(text)
	if single := "'" + strings.ReplaceAll(text, "'", "''") + "'"; len(single) <= len(double) && isPrintable(text) {
		return single
	}
	return double
}

// CanBePlain reports whether YAML reads text without quotes as one scalar with that text.
func CanBePlain(text string, inFlow bool) bool {
	switch {
	case text == "", strings.TrimSpace(text) != text, !isPrintable(text), strings.HasSuffix(text, ":"):
		return false
	case strings.ContainsAny(text[:1], "!&*#|>%@`\"'[]{},?:"), text == "-", strings.HasPrefix(text, "- "):
		return false
	}
	return !strings.Contains(text, ": ") && !strings.Contains(text, " #") && (!inFlow || !strings.ContainsAny(text, "[]{},"))
}
