package outline

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// TokenType is the colour of a part of an expression.
type TokenType uint8

// The types of token.
const (
	Delimiter TokenType = iota // `${{` and `}}`
	Operator
	Keyword
	String
	Number
	Function
	Context
	Property
	ID    // of a job, a step or a service
	Input // or a secret
	Value // a variable or a matrix key
)

// Token is a coloured span of one line.
type Token struct {
	syntax.Span
	Type    TokenType
	Builtin bool // GitHub defines the name
}

// Tokens returns the tokens of the expressions that touch a span, in order. None overlaps another.
func Tokens(v *workspace.View, within syntax.Span) []Token {
	c := colourer{View: v, within: within}
	for _, t := range v.Templates {
		if c.template = t; !t.Overlaps(within) {
			continue
		}
		for _, e := range t.Exprs {
			if !t.Bare {
				c.add(syntax.Span{Start: e.Start, End: e.Body.Start}, Delimiter, false)
			}
			c.expression(e.Tree)
			c.add(syntax.Span{Start: e.Body.End, End: e.End}, Delimiter, false)
		}
	}
	// Aliases repeat the tokens of their anchors.
	slices.SortStableFunc(c.tokens, func(a, b Token) int { return a.Start - b.Start })
	end := 0
	return slices.DeleteFunc(c.tokens, func(t Token) bool {
		overlaps := t.Start < end
		if !overlaps {
			end = t.End
		}
		return overlaps
	})
}

type colourer struct {
	*workspace.View
	within   syntax.Span
	template *workflow.Template
	tokens   []Token
}

// expression colours a tree from left to right, so that the tokens need little sorting.
func (c *colourer) expression(n *expr.Node) {
	switch n.Op {
	case expr.Context:
		c.add(n.NameSpan, Context, true)
	case expr.Call:
		c.add(n.NameSpan, Function, n.Function != nil)
	case expr.Not:
		c.operator(n.Span, "!")
	case expr.Literal:
		c.literal(n)
	}
	for i, arg := range n.Args {
		if i > 0 {
			switch between := (syntax.Span{Start: n.Args[i-1].Outer.End, End: arg.Outer.Start}); n.Op {
			case expr.And:
				c.operator(between, "&&")
			case expr.Or:
				c.operator(between, "||")
			case expr.Compare:
				c.add(n.NameSpan, Operator, false)
			}
		}
		c.expression(arg)
	}
	switch n.Op {
	case expr.Property:
		c.member(n)
	case expr.Star:
		c.operator(syntax.Span{Start: n.Args[0].Outer.End, End: n.End}, "*")
	}
}

func (c *colourer) literal(n *expr.Node) {
	switch {
	case n.IsString():
		c.add(n.Span, String, false)
	case n.Value.Is(schema.Number):
		c.add(n.Span, Number, false)
	default:
		c.add(n.Span, Keyword, false)
	}
}

func (c *colourer) member(n *expr.Node) {
	holds := workflow.NoKind
	if ref := c.RefOf(n); ref != nil {
		holds = ref.Holds
	}
	switch holds {
	case workflow.JobID, workflow.StepID, workflow.Service:
		c.add(n.NameSpan, ID, false)
	case workflow.Input, workflow.Secret:
		c.add(n.NameSpan, Input, false)
	case workflow.EnvVariable, workflow.Variable, workflow.MatrixKey:
		c.add(n.NameSpan, Value, false)
	default:
		c.add(n.NameSpan, Property, holds == workflow.Builtin || holds == workflow.PayloadField)
	}
}

func (c *colourer) operator(in syntax.Span, text string) {
	if in.Len() <= 0 {
		return
	}
	if at := strings.Index(in.In(c.template.Text), text); at >= 0 {
		c.add(syntax.Span{Start: at, End: at + len(text)}.Shift(in.Start), Operator, false)
	}
}

// add colours a range of the template's text, with one token for each line that it takes in the file.
func (c *colourer) add(in syntax.Span, kind TokenType, builtin bool) {
	if in.Len() <= 0 {
		return
	}
	for rest := c.template.Source(in); rest.Len() > 0; {
		line := rest
		if end := strings.IndexAny(rest.In(c.Text), "\r\n"); end >= 0 {
			line.End = line.Start + end
		}
		if line.Len() > 0 && line.Overlaps(c.within) {
			c.tokens = append(c.tokens, Token{line, kind, builtin})
		}
		rest.Start = rest.End - len(strings.TrimLeft(c.Text[line.End:rest.End], " \t\r\n"))
	}
}
