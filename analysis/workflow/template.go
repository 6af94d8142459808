package workflow

import (
	"slices"
	"sort"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Template is a scalar that holds expressions. Their spans are offsets in the scalar's Text; Source maps them to the file.
type Template struct {
	*Site
	Exprs  []Expression
	Whole  bool // the scalar is one expression and nothing else, so its value keeps its type
	Bare   bool // a condition without `${{ }}`
	Padded bool // a Whole condition with white space around its braces

	resolved bool
}

// Expression is one expression of a template.
type Expression struct {
	expr.Embedded
	Tree *expr.Node // never nil, but partial if there is an Err
	Err  *expr.Error
}

func (b *binder) readTemplate(site *Site) {
	text, isCondition := site.String(), site.Role() == schema.ConditionRole
	var all []Expression
	for e, ok := expr.Next(text, 0); ok; e, ok = expr.Next(text, e.End) {
		all = append(all, b.parse(text, e))
	}
	bare := all == nil
	if bare && (!isCondition || strings.TrimSpace(text) == "") {
		return
	}
	if bare {
		if site.Kind == schema.Bool {
			text = strings.ToLower(text)
		}
		whole := syntax.Span{End: len(text)}
		all = []Expression{b.parse(text, expr.Embedded{Span: whole, Body: whole, Closed: true})}
	}
	t := &Template{Site: site, Exprs: all, Bare: bare, Whole: all[0].Len() == len(text)}
	if isCondition && !t.Whole && all[0].In(text) == strings.TrimSpace(text) {
		t.Whole, t.Padded = true, true
	}
	site.Template = t
	b.Templates = append(b.Templates, t)
}

func (b *binder) parse(text string, e expr.Embedded) Expression {
	tree, err := b.parser.Parse(text, e.Body)
	switch {
	case !e.Closed:
		err = &expr.Error{Span: e.Span, Message: "this expression is never closed; add }}"}
	case strings.TrimSpace(e.Body.In(text)) == "":
		err = &expr.Error{Span: e.Span, Message: "this expression is empty"}
	}
	return Expression{e, tree, err}
}

// Tree returns the expression of a Whole template that has no error, else nil. The template may be nil.
func (t *Template) Tree() *expr.Node {
	if t == nil || !t.Whole || t.Exprs[0].Err != nil {
		return nil
	}
	return t.Exprs[0].Tree
}

// Folded returns the text of `${{ 'text' }}`, which GitHub turns into a plain string while reading.
func (t *Template) Folded() (string, bool) {
	if tree := t.Tree(); tree != nil && !t.Bare && tree.IsString() {
		return tree.Value.Text(), true
	}
	return "", false
}

// IsInsert reports whether this is the key `${{ insert }}`, which merges its value into the mapping.
func (t *Template) IsInsert() bool {
	tree := t.Tree()
	return tree != nil && t.Value != nil && tree.Op == expr.Context && tree.Name == "insert"
}

// HasError reports whether the expression that holds a node has a syntax error; with nil, whether any has.
func (t *Template) HasError(n *expr.Node) bool {
	if n == nil {
		return slices.ContainsFunc(t.Exprs, func(e Expression) bool { return e.Err != nil })
	}
	e := t.ExpressionAt(n.Start)
	return e == nil || e.Err != nil
}

// Holes returns the spans of the `${{ }}` in the text. The template may be nil.
func (t *Template) Holes() []syntax.Span {
	if t == nil {
		return nil
	}
	holes := make([]syntax.Span, len(t.Exprs))
	for i, e := range t.Exprs {
		holes[i] = e.Span
	}
	return holes
}

// ExpressionAt returns the expression whose body touches an offset in the scalar's Text, or nil.
func (t *Template) ExpressionAt(index int) *Expression {
	i := sort.Search(len(t.Exprs), func(i int) bool { return t.Exprs[i].Body.End >= index })
	if i == len(t.Exprs) || !t.Exprs[i].Body.Contains(index) {
		return nil
	}
	return &t.Exprs[i]
}
