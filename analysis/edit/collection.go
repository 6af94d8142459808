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
	return Insert(doc.Lines.Around(mapping.Written().End).End, blockLines(doc, doc.Lines.Column(mapping.Start), path, pairs))
}

// AddAfter puts new pairs, under path if that is not empty, just after an entry of a mapping.
func AddAfter(doc *syntax.Document, entry *syntax.Node, path []string, pairs ...Pair) []Edit {
	switch {
	case entry.Parent.Copied:
		return nil
	case InFlow(entry):
		return Insert(entry.Entry().End, ", "+flowPairs(path, pairs))
	}
	return Insert(doc.Lines.Around(entry.Entry().End).End, blockLines(doc, doc.Lines.Column(entry.Parent.Start), path, pairs))
}

// AddBefore puts new pairs, under path if that is not empty, just before an entry of a mapping.
func AddBefore(doc *syntax.Document, entry *syntax.Node, path []string, pairs ...Pair) []Edit {
	switch {
	case entry.Parent.Copied:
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
	case list.Copied || list.IsMap() || list.IsBlockScalar():
		return nil
	case list.Kind == schema.Null:
		return Value(list, Spell(text, InFlow(list)))
	case list.IsScalar():
		return Replace(list.Span, "["+list.In(doc.Text)+", "+Spell(text, true)+"]")
	case list.Style == syntax.Flow:
		return addInFlow(doc, list, Spell(text, true))
	}
	indent := strings.Repeat(" ", doc.Lines.Column(list.Start))
	return Insert(doc.Lines.Around(list.End).End, doc.Lines.Break()+indent+"- "+Spell(text, false))
}

// Remove deletes an item from a collection that has others.
func Remove(doc *syntax.Document, item *syntax.Node) []Edit {
	parent := item.Parent
	if parent == nil || parent.Copied || len(parent.Items) < 2 {
		return nil
	}
	i := slices.Index(parent.Items, item)
	span := item.Entry()
	first, last := doc.Lines.Line(span.Start), doc.Lines.Line(span.End)
	lead := strings.TrimSpace(doc.Text[doc.Lines.Start(first):span.Start])
	switch ownLines := parent.Style == syntax.Block && (parent.IsMap() && lead == "" || parent.IsList() && lead == "-"); {
	case ownLines && last+1 < doc.Lines.Count():
		span = syntax.Span{Start: doc.Lines.Start(first), End: doc.Lines.Start(last + 1)}
	case ownLines:
		span = syntax.Span{Start: doc.Lines.Span(first - 1).End, End: len(doc.Text)}
	case parent.IsList() && parent.Style == syntax.Block:
		return nil
	case i > 0:
		span.Start = parent.Items[i-1].Entry().End
	default:
		span.End = parent.Items[1].Entry().Start
	}
	return Replace(span, "")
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
	case !strings.ContainsAny(doc.Text[collection.Start:collection.Start+1], "[{"):
		return nil
	case len(collection.Items) == 0:
		return Insert(collection.Start+1, yaml)
	}
	return Insert(collection.Items[len(collection.Items)-1].Entry().End, ", "+yaml)
}
