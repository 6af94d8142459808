// Package expr is the `${{ }}` language: finding it in text, parsing it, and evaluating it over values that
// may be partly unknown. It does not know which contexts exist; the caller supplies their values.
package expr

import (
	"iter"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// GitHub's limits on one expression.
const (
	MaxLength = 21000 // UTF-16 units
	MaxDepth  = 50
)

// Op says what a node does.
type Op uint8

// The operations, with their operands in Args.
const (
	Invalid  Op = iota // stands for what is missing or could not be read; Args holds any parts that could
	Literal            // Value
	Context            // Name
	Property           // Args[0].Name; Name is empty while it is being typed
	Index              // Args[0][Args[1]]
	Star               // Args[0].* or Args[0][*]
	Call               // Name(Args...)
	Not                // !Args[0]
	Compare            // Args[0] Name Args[1]
	And                // two or more Args
	Or                 // two or more Args
)

// Node is a part of an expression. Its spans are offsets in the text that was parsed.
type Node struct {
	syntax.Span
	Outer    syntax.Span // with any parentheses around it
	NameSpan syntax.Span
	Name     string
	Value    Value
	Function *schema.Function // nil for a call of an unknown function
	Args     []*Node
	Parent   *Node
	ID       int // counts up through all that one Parser reads
	Op       Op
	height   uint16
}

// All yields the node and all below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, arg := range n.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// At returns the innermost node that touches offset, or nil.
func (n *Node) At(offset int) *Node {
	if !n.Outer.Contains(offset) {
		return nil
	}
	for i := len(n.Args) - 1; i >= 0; i-- {
		if inner := n.Args[i].At(offset); inner != nil {
			return inner
		}
	}
	return n
}

// Calls reports whether the node is a call of the function, named as the schema spells it.
func (n *Node) Calls(function string) bool {
	return n != nil && n.Function != nil && n.Function.Name == function
}

// IsString reports whether the node is a string literal.
func (n *Node) IsString() bool { return n.Op == Literal && n.Value.kinds == schema.String }

// IsEquality reports whether the node is `==` or `!=`.
func (n *Node) IsEquality() bool {
	return n != nil && n.Op == Compare && (n.Name == "==" || n.Name == "!=")
}

// Accessed reports whether the node's parent takes a property, an index or `*` of it.
func (n *Node) Accessed() bool {
	p := n.Parent
	return p != nil && (p.Op == Property || p.Op == Index || p.Op == Star) && p.Args[0] == n
}

// Member returns the name that `x.name` or `x['name']` reads, or a context's name, and its span.
func (n *Node) Member() (name string, span syntax.Span, ok bool) {
	switch {
	case n.Op == Context, n.Op == Property:
		return n.Name, n.NameSpan, true
	case n.Op == Index && n.Args[1].IsString():
		return n.Args[1].Value.text, n.Args[1].NameSpan, true
	}
	return "", syntax.Span{}, false
}

// ChecksStatus reports whether the expression calls a status function, which turns the implied `success()` off.
func (n *Node) ChecksStatus() bool {
	for part := range n.All() {
		if part.Function != nil && part.Function.Needs == schema.Status {
			return true
		}
	}
	return false
}

// Stage says when GitHub would find an error.
type Stage uint8

// The stages, in order.
const (
	Lexing Stage = iota
	Parsing
	Evaluation
)

// Error is a fault in an expression.
type Error struct {
	syntax.Span
	Stage       Stage
	Message     string
	Replacement string // for the span, where the remedy is certain
}

func (e *Error) Error() string { return e.Message }
