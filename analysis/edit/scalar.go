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
	case n.IsBlockScalar():
		indent := strings.Repeat(" ", doc.Lines.Column(n.Content().Start))
		if n.Style == syntax.Folded {
			text = strings.ReplaceAll(text, "\n", "\n\n")
		}
		return Replace(span, strings.ReplaceAll(text, "\n", doc.Lines.Break()+indent))
	case n.Style == syntax.DoubleQuoted:
		quoted := strconv.Quote(text)
		return Replace(span, quoted[1:len(quoted)-1])
	case n.Style == syntax.SingleQuoted && !strings.Contains(text, "\n"):
		return Replace(span, strings.ReplaceAll(text, "'", "''"))
	}
	result := n.Text[:in.Start] + text + n.Text[in.End:]
	if n.Style == syntax.Plain && CanBePlain(result, InFlow(n)) && n.Len() > 0 {
		return Replace(span, text)
	}
	return Value(n, Spell(result, InFlow(n)))
}

// Set replaces the whole text of a scalar.
func Set(doc *syntax.Document, n *syntax.Node, text string) []Edit {
	return Within(doc, n, syntax.Span{End: len(n.Text)}, text)
}

// Value replaces a node with YAML of one line.
func Value(n *syntax.Node, yaml string) []Edit {
	if n.Len() == 0 {
		yaml = " " + yaml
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
	if single := "'" + strings.ReplaceAll(text, "'", "''") + "'"; len(single) <= len(double) && strconv.CanBackquote(strings.ReplaceAll(text, "`", "")) {
		return single
	}
	return double
}

// CanBePlain reports whether YAML reads text without quotes as one scalar with that text.
func CanBePlain(text string, inFlow bool) bool {
	switch {
	case text == "", strings.TrimSpace(text) != text, strings.ContainsAny(text, "\r\n\t"), strings.HasSuffix(text, ":"):
		return false
	case strings.ContainsAny(text[:1], "!&*#|>%@`\"'[]{},?:"), text == "-", strings.HasPrefix(text, "- "):
		return false
	}
	return !strings.Contains(text, ": ") && !strings.Contains(text, " #") && (!inFlow || !strings.ContainsAny(text, "[]{},"))
}
