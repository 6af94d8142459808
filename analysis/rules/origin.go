package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// origin is the place where a value that an expression gives is written.
type origin struct {
	node  *syntax.Node
	in    syntax.Span // of the node's text
	exact bool        // in spells the value, and nothing else
}

func (o origin) span() syntax.Span {
	if o.exact {
		return o.node.Source(o.in)
	}
	return o.node.Head()
}

// originOf finds where a text in the value of a node comes from: the matrix values that were read, the node
// itself, or an input or a matrix key that it reads. Failing that, it is the matrix value that is part of the text.
func (p *Pass) originOf(text string, n *syntax.Node, cells []*matrix.Cell) origin {
	for _, cell := range cells {
		if found, ok := p.spelled(text, cell.Node, true); ok {
			return found
		}
	}
	if found, ok := p.spelled(text, n, true); ok {
		return found
	}
	for _, cell := range cells {
		if cell.Node.IsScalar() && cell.Node.Text != "" && strings.Contains(text, cell.Node.Text) {
			return origin{node: cell.Node}
		}
	}
	return origin{node: n}
}

// spelled looks for a scalar or a string literal with that text in and below a node.
func (p *Pass) spelled(text string, n *syntax.Node, follow bool) (origin, bool) {
	if n == nil {
		return origin{}, false
	}
	for _, item := range n.Items {
		if found, ok := p.spelled(text, item, follow); ok {
			return found, true
		}
	}
	t := p.Site(n).Template
	if t == nil && n.String() == text {
		return origin{n, syntax.Span{End: len(text)}, true}, true
	}
	for _, quote := range []string{`'`, `"`} {
		if at := strings.Index(n.Text, quote+text+quote); at >= 0 {
			return origin{n, syntax.Span{End: len(text)}.Shift(at + 1), true}, true
		}
	}
	if t == nil || !follow {
		return origin{}, false
	}
	for _, e := range t.Exprs {
		for part := range e.Tree.All() {
			for _, source := range sourcesOf(p.RefOf(part)) {
				if found, ok := p.spelled(text, source, false); ok {
					return found, true
				}
			}
		}
	}
	return origin{}, false
}

// sourcesOf returns where the values of an input are written, or those of a matrix key, even if its jobs are not known.
func sourcesOf(ref *workflow.Ref) (nodes []*syntax.Node) {
	if ref == nil || ref.Symbol == nil {
		return nil
	}
	for _, cell := range ref.Symbol.Cells {
		nodes = append(nodes, cell.Node)
	}
	if ref.Symbol.Kind == workflow.Input {
		for _, def := range ref.Symbol.Defs {
			nodes = append(nodes, def.Node)
		}
	}
	return nodes
}

// respell changes a value at its origin. One in a matrix or an input is changed wherever the job, or the input,
// spells it, so that `exclude`, defaults and comparisons still match. It gives up if the new text is there already.
func (p *Pass) respell(o origin, text string) (edits []edit.Edit) {
	if !o.exact {
		return nil
	}
	site, old := p.Site(o.node), o.in.In(o.node.Text)
	scope := p.Root
	switch {
	case site.Role() == schema.MatrixRole:
		scope = site.Job.Node
	case site.Job != nil:
		return edit.Within(p.Document, o.node, o.in, text)
	}
	for _, n := range p.Nodes[scope.ID:] {
		if p.comparisons++; n.Parent != nil && n.Parent.ID < scope.ID && n != scope {
			break
		}
		other := p.Site(n)
		isValue := n.Value == nil && (other.Role() == schema.MatrixRole && scope != p.Root || other.Job == nil)
		switch {
		case p.comparisons > maxComparisons, isValue && n.Text == text, n == o.node && n.Copied:
			return nil
		case n.Copied || !strings.Contains(n.Text, old):
		case n == o.node && other.Template == nil, isValue && n.Text == old:
			edits = append(edits, edit.Set(p.Document, n, strings.ReplaceAll(n.Text, old, text))...)
		case other.Template != nil:
			for _, e := range other.Template.Exprs {
				for part := range e.Tree.All() {
					if at := strings.Index(part.In(n.Text), old); part.IsString() && at >= 0 && (part.Value.Text() == old || n == o.node) {
						edits = append(edits, edit.Within(p.Document, n, syntax.Span{End: len(old)}.Shift(part.Start+at), text)...)
					}
				}
			}
		}
	}
	return edits
}
