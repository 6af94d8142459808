package expr

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Parser reads expressions. The zero value is ready; reusing one shares its memory among their nodes.
type Parser struct {
	text  string // up to the end of the expression
	token token
	last  int // where the previous token ended
	err   *Error
	count int
	nodes []Node
	args  []*Node
}

// Parse reads a whole text as one expression.
func Parse(text string) (*Node, *Error) {
	return new(Parser).Parse(text, syntax.Span{End: len(text)})
}

// Parse reads the expression in a span of text. It returns the first error along with all that it
// understood, so the tree is never nil. Blank text is null.
func (p *Parser) Parse(text string, span syntax.Span) (*Node, *Error) {
	p.text, p.err, p.token = text[:span.End], nil, token{Span: syntax.Span{End: span.Start}}
	if span.Len() > MaxLength && Length(span.In(text)) > MaxLength {
		p.refuse(span, "this expression is over GitHub's limit of %d characters", MaxLength)
		return p.node(Invalid, span), p.err
	}
	p.advance()
	if p.token.kind == end {
		blank := p.node(Literal, span)
		blank.Value = Null
		return blank, nil
	}
	parts := []*Node{p.logical(Or)}
	for p.token.kind != end {
		p.unexpected("an operator")
		if p.token.kind == symbol {
			p.advance()
		}
		parts = append(parts, p.logical(Or))
	}
	root := parts[0]
	if len(parts) > 1 {
		root = p.node(Invalid, p.since(root), parts...)
	}
	if root.height > MaxDepth {
		p.err = nil
		p.refuse(span, "this expression is nested deeper than GitHub's limit of %d levels", MaxDepth)
		root = p.node(Invalid, span)
	}
	return root, p.err
}

// Count is the number of nodes made so far, and so the next ID.
func (p *Parser) Count() int { return p.count }

// Length measures text as GitHub's limits do, in UTF-16 units.
func Length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

func (p *Parser) fail(e Error) {
	if p.err == nil {
		p.err = &e
	}
}

func (p *Parser) refuse(span syntax.Span, format string, args ...any) {
	if p.err == nil {
		p.fail(Error{Span: span, Stage: Parsing, Message: fmt.Sprintf(format, args...)})
	}
}

func (p *Parser) unexpected(wanted string) {
	if p.token.kind == end {
		p.refuse(syntax.Span{Start: p.last - 1, End: p.last}, "the expression ends here, where %s should follow", wanted)
	} else {
		p.refuse(p.token.Span, "expected %s, not %q", wanted, p.token.text)
	}
}

func (p *Parser) accept(text string) bool {
	found := p.token.kind == symbol && p.token.text == text
	if found {
		p.advance()
	}
	return found
}

func (p *Parser) expect(closer string) {
	if !p.accept(closer) {
		p.unexpected("`" + closer + "`")
	}
}

// since returns the span from the start of first to the last token read.
func (p *Parser) since(first *Node) syntax.Span {
	return syntax.Span{Start: first.Outer.Start, End: max(p.last, first.Outer.End)}
}

func (p *Parser) node(op Op, span syntax.Span, args ...*Node) *Node {
	if len(p.nodes) == 0 {
		p.nodes = make([]Node, min(max(p.count/4, 4), 48))
	}
	if len(p.args) < len(args) {
		p.args = make([]*Node, max(len(args), 32))
	}
	n := &p.nodes[0]
	n.Op, n.Span, n.ID, n.height = op, span, p.count, 1
	n.Args = p.args[:len(args):len(args)]
	copy(n.Args, args)
	p.nodes, p.args, p.count = p.nodes[1:], p.args[len(args):], p.count+1
	for _, arg := range args {
		arg.Parent, n.End = n, max(n.End, arg.Outer.End)
		if arg.Op == op && (op == And || op == Or) {
			n.height = max(n.height, arg.height) // a chain of one operator counts once
		} else {
			n.height = max(n.height, arg.height+1)
		}
	}
	n.Outer = n.Span
	return n
}

func (p *Parser) logical(op Op) *Node {
	text := "||"
	if op == And {
		text = "&&"
	}
	operands := make([]*Node, 0, 4)
	for more := true; more; more = p.accept(text) {
		if op == Or {
			operands = append(operands, p.logical(And))
		} else {
			operands = append(operands, p.comparison(true))
		}
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return p.node(op, p.since(operands[0]), operands...)
}

// comparison reads `==` and `!=`, or the orderings, which bind more tightly.
func (p *Parser) comparison(equality bool) *Node {
	operand := func() *Node {
		if equality {
			return p.comparison(false)
		}
		return p.unary()
	}
	left := operand()
	for op := p.token; op.kind == symbol; op = p.token {
		if equality && op.text != "==" && op.text != "!=" || !equality && op.text[0] != '<' && op.text[0] != '>' {
			break
		}
		p.advance()
		right := operand()
		left = p.node(Compare, p.since(left), left, right)
		left.Name, left.NameSpan = op.text, op.Span
	}
	return left
}

func (p *Parser) unary() *Node {
	start := p.token.Start
	if p.accept("!") {
		operand := p.unary()
		return p.node(Not, syntax.Span{Start: start, End: p.last}, operand)
	}
	n := p.primary()
	for n.Op != Literal || n.Outer != n.Span {
		switch {
		case p.accept("."):
			n = p.property(n)
		case !p.accept("["):
			return n
		case p.accept("*"):
			p.expect("]")
			n = p.node(Star, p.since(n), n)
		default:
			index := p.logical(Or)
			p.expect("]")
			n = p.node(Index, p.since(n), n, index)
		}
	}
	return n
}

func (p *Parser) property(object *Node) *Node {
	if p.accept("*") {
		return p.node(Star, p.since(object), object)
	}
	span := syntax.Span{Start: p.last, End: p.last}
	switch p.token.kind {
	case name:
		span = p.token.Span
		p.advance()
	case illegal:
		p.advance()
	default:
		p.unexpected("a property's name")
	}
	n := p.node(Property, p.since(object), object)
	n.Name, n.NameSpan = span.In(p.text), span
	return n
}

func (p *Parser) primary() *Node {
	t := p.token
	switch {
	case p.accept("("):
		n := p.logical(Or)
		p.expect(")")
		n.Outer = syntax.Span{Start: t.Start, End: max(p.last, n.Outer.End)}
		return n
	case t.kind == end, t.kind == symbol:
		p.unexpected("a value")
		return p.node(Invalid, syntax.Span{Start: p.last, End: t.Start})
	}
	p.advance()
	switch {
	case t.kind == illegal:
		return p.node(Invalid, t.Span)
	case t.kind == name && p.accept("("):
		return p.call(t)
	}
	n := p.node(Context, t.Span)
	if n.NameSpan = t.Span; t.kind == name {
		n.Name = t.text
		return n
	}
	if n.Op, n.Value = Literal, t.value; t.text[0] == '\'' {
		// A string's NameSpan is its text inside the quotes.
		n.NameSpan = syntax.Span{Start: t.Start + 1, End: t.Start + 1 + len(strings.TrimSuffix(t.text[1:], "'"))}
	}
	return n
}

func (p *Parser) call(callee token) *Node {
	function := schema.FindFunction(callee.text)
	if function == nil {
		p.refuse(callee.Span, "there is no function %s()", callee.text)
	}
	args := make([]*Node, 0, 4)
	if !p.accept(")") {
		for more := true; more; more = p.accept(",") {
			args = append(args, p.logical(Or))
		}
		p.expect(")")
	}
	n := p.node(Call, syntax.Span{Start: callee.Start, End: p.last}, args...)
	n.Name, n.NameSpan, n.Function = callee.text, callee.Span, function
	switch {
	case function == nil:
	case len(args) < function.Min:
		p.refuse(n.Span, "too few arguments: write %s", function.Signature())
	case len(args) > function.Max:
		p.refuse(n.Span, "too many arguments: write %s", function.Signature())
	case function.Name == "case" && len(args)%2 == 0:
		p.refuse(n.Span, "case() takes pairs of a test and a value, and then a default")
	}
	return n
}
