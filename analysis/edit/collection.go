package edit

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Pair is a key with the text of its string value.
type Pair struct{ Key, Value string }

// Add puts new pairs at the end of the mapping that path leads to from mapping, making the part of the path
// that is missing. With an empty path, they go into mapping itself.
func Add(doc *syntax.Document, mapping *syntax.Node, path []string, pairs ...Pair) []Edit {
	for len(path) > 0 && mapping.Get(path[0]) != nil {
		mapping, path = mapping.Get(path[0]), path[1:]
	}
	switch {
	case mapping == nil || mapping.Copied:
		return nil
	case mapping.Kind == schema.Null && mapping.Len() == 0 && mapping.Key != nil && !InFlow(mapping):
		indent := doc.Lines.Column(mapping.Key.Start) + Step(doc)
		return Insert(doc.Lines.Around(mapping.Start).End, blockLines(doc, indent, path, pairs))
	case !mapping.IsMap():
		return nil
	case mapping.Style == syntax.Flow:
		return addInFlow(doc, mapping, flowPairs(path, pairs))
	}
	return Insert(lastLineEnd(doc, mapping), blockLines(doc, doc.Lines.Column(mapping.Start), path, pairs))
}

// AddAfter puts new pairs, under path if that is not empty, just after an entry of a mapping.
func AddAfter(doc *syntax.Document, entry *syntax.Node, path []string, pairs ...Pair) []Edit {
	switch {
	case entry.Parent.Copied, isBarePair(doc, entry.Parent):
		return nil
	case InFlow(entry):
		return Insert(entryEnd(doc, entry), ", "+flowPairs(path, pairs))
	}
	return Insert(lastLineEnd(doc, entry), blockLines(doc, doc.Lines.Column(entry.Parent.Start), path, pairs))
}

// AddBefore puts new pairs, under path if that is not empty, just before an entry of a mapping.
func AddBefore(doc *syntax.Document, entry *syntax.Node, path []string, pairs ...Pair) []Edit {
	switch {
	case entry.Parent.Copied, isBarePair(doc, entry.Parent):
		return nil
	case InFlow(entry):
		return Insert(entry.Entry().Start, flowPairs(path, pairs)+", ")
	}
	if i := slices.Index(entry.Parent.Items, entry); i > 0 {
		return AddAfter(doc, entry.Parent.Items[i-1], path, pairs...) // comments above the entry stay with it
	}
	column := doc.Lines.Column(entry.Parent.Start)
	lines := strings.TrimLeft(blockLines(doc, column, path, pairs), " \r\n")
	return Insert(entry.Entry().Start, lines+doc.Lines.Break()+strings.Repeat(" ", column))
}

// Append adds a string to a list. A lone scalar becomes a list.
func Append(doc *syntax.Document, list *syntax.Node, text string) []Edit {
	switch {
	case list == nil || list.Copied || list.IsMap() || list.IsBlockScalar(), list.IsScalar() && list.Written() != list.Span:
		return nil
	case list.Kind == schema.Null:
		return Value(list, Spell(text, InFlow(list)))
	case list.IsScalar() && list.Style == syntax.Plain && !CanBePlain(list.In(doc.Text), true):
		return Replace(list.Span, "["+Quote(list.Text)+", "+Spell(text, true)+"]")
	case list.IsScalar():
		return Replace(list.Span, "["+list.In(doc.Text)+", "+Spell(text, true)+"]")
	case list.Style == syntax.Flow:
		return addInFlow(doc, list, Spell(text, true))
	}
	indent := strings.Repeat(" ", doc.Lines.Column(list.Start))
	return Insert(lastLineEnd(doc, list), doc.Lines.Break()+indent+"- "+Spell(text, false))
}

// Step returns by how much the document indents a nested mapping.
func Step(doc *syntax.Document) int {
	for _, value := range doc.Root.Entries() {
		if value.IsMap() && value.Style == syntax.Block && !value.Copied {
			return max(1, doc.Lines.Column(value.Start)-doc.Lines.Column(value.Key.Start))
		}
	}
	return 2
}

// blockLines starts each line with a line break.
func blockLines(doc *syntax.Document, indent int, path []string, pairs []Pair) string {
	var out strings.Builder
	line := func(text string) { out.WriteString(doc.Lines.Break() + strings.Repeat(" ", indent) + text) }
	for _, key := range path {
		line(Spell(key, false) + ":")
		indent += Step(doc)
	}
	for _, pair := range pairs {
		line(pair.spell(false))
	}
	return out.String()
}

// spell leaves `true` and `false` plain: they mean the same to an input, and are booleans where one is needed.
func (p Pair) spell(inFlow bool) string {
	if p.Value == "true" || p.Value == "false" {
		return Spell(p.Key, inFlow) + ": " + p.Value
	}
	return Spell(p.Key, inFlow) + ": " + Spell(p.Value, inFlow)
}

func flowPairs(path []string, pairs []Pair) string {
	if len(path) > 0 {
		return Spell(path[0], true) + ": {" + flowPairs(path[1:], pairs) + "}"
	}
	spelled := make([]string, len(pairs))
	for i, pair := range pairs {
		spelled[i] = pair.spell(true)
	}
	return strings.Join(spelled, ", ")
}

func addInFlow(doc *syntax.Document, collection *syntax.Node, yaml string) []Edit {
	switch {
	case isBarePair(doc, collection):
		return nil
	case len(collection.Items) == 0:
		return Insert(collection.Start+1, yaml)
	}
	return Insert(entryEnd(doc, collection.Items[len(collection.Items)-1]), ", "+yaml)
}

// isBarePair reports whether a mapping is the `a: b` of `[a: b]`, which has no room for more.
func isBarePair(doc *syntax.Document, n *syntax.Node) bool {
	return n.IsMap() && n.Style == syntax.Flow && !strings.HasPrefix(n.In(doc.Text), "{")
}

// entryEnd includes the colon of `{key: }`, whose empty value stands before it.
func entryEnd(doc *syntax.Document, n *syntax.Node) int {
	end := n.Entry().End
	if rest := strings.TrimLeft(doc.Text[end:], " \t"); n.Len() == 0 && strings.HasPrefix(rest, ":") {
		return len(doc.Text) - len(strings.TrimPrefix(rest[1:], " "))
	}
	return end
}

// lastLineEnd returns the end of a node's last line. The blank lines that `|+` keeps belong to it.
func lastLineEnd(doc *syntax.Document, n *syntax.Node) int {
	line := doc.Lines.Line(n.Entry().End)
	for len(n.Items) > 0 {
		n = n.Items[len(n.Items)-1]
	}
	if n.IsBlockScalar() && !n.Copied {
		line += max(0, len(n.Text)-len(strings.TrimRight(n.Text, "\n"))-1)
	}
	return doc.Lines.Span(line).End
}
