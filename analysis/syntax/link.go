package syntax

import (
	"fmt"
	"slices"

	"workflowls/schema"
)

// linker finishes a tree in document order: ids, parents, anchors, and the expansion of aliases.
type linker struct {
	*Document
	arena
	anchors map[string]*Anchor
	copies  int
	refused bool
}

func (d *Document) link(root *Node, size int) {
	if root == nil {
		return
	}
	d.Root, d.Nodes = root, make([]*Node, 0, size)
	l := linker{Document: d}
	if l.visit(root, nil, 0); l.refused {
		d.Root, d.Nodes, d.Anchors = nil, nil, nil
	}
}

func tooDeep(at int) Error {
	return Error{Span{at, at}, fmt.Sprintf("this file is not checked: it is over the nesting limit of %d levels", MaxDepth), true}
}

func (l *linker) refuse(e Error) {
	if !l.refused {
		l.refused = true
		l.Errors = append(l.Errors, e)
	}
}

func (l *linker) visit(n, parent *Node, depth int) {
	if depth > MaxDepth {
		l.refuse(tooDeep(n.Start))
	}
	if l.refused {
		return
	}
	n.ID, n.Parent = int32(len(l.Nodes)), parent
	l.Nodes = append(l.Nodes, n)
	if m := n.marks; m != nil && !n.Copied {
		if m.alias != "" {
			l.expand(n)
		} else if m.anchor != "" {
			l.define(n)
		}
	}
	for _, item := range n.Items {
		if item.Key != nil {
			item.Key.Value = item
			l.visit(item.Key, n, depth+1)
		}
		l.visit(item, n, depth+1)
	}
}

func (l *linker) define(n *Node) {
	start := n.marks.written.Start + n.marks.anchorAt + 1
	anchor := &Anchor{Name: n.marks.anchor, Span: Span{start, start + len(n.marks.anchor)}, Node: n}
	if l.anchors == nil {
		l.anchors = map[string]*Anchor{}
	}
	l.anchors[anchor.Name] = anchor
	l.Anchors = append(l.Anchors, anchor)
}

func (l *linker) expand(n *Node) {
	written := n.marks.written
	anchor := l.anchors[n.marks.alias]
	if anchor == nil {
		n.Broken = true
		l.Errors = append(l.Errors, Error{Span: written, Message: fmt.Sprintf(
			"no anchor &%s is defined above; if this is text, put it in quotes", n.marks.alias)})
		return
	}
	anchor.Aliases = append(anchor.Aliases, Span{written.Start + 1, written.End})
	if n.Within(anchor.Node) {
		n.Broken = true
		l.Errors = append(l.Errors, Error{Span: written, Message: fmt.Sprintf(
			"the alias *%s stands inside its own anchor, so it would expand for ever", anchor.Name)})
		return
	}
	copied := l.copy(anchor.Node, written)
	copied.ID, copied.Parent, copied.Key, copied.Value, copied.marks = n.ID, n.Parent, n.Key, n.Value, n.marks
	*n = *copied
}

func (l *linker) copy(n *Node, alias Span) *Node {
	c := l.newNode()
	// Long texts count by their size, as each copy is analysed anew.
	if l.copies += 1 + len(n.Text)/64; l.copies > MaxCopies {
		l.refuse(Error{alias, fmt.Sprintf("this file is not checked: its aliases expand past the limit of %d nodes", MaxCopies), true})
		c.Kind = schema.Null
		return c
	}
	*c = *n
	c.Copied, c.Key, c.Items = true, nil, slices.Clone(n.Items)
	for i, item := range n.Items {
		if c.Items[i] = l.copy(item, alias); item.Key != nil {
			c.Items[i].Key = l.copy(item.Key, alias)
		}
	}
	return c
}
