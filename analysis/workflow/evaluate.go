package workflow

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Evaluator gives the values of a file's expressions and nodes. With no assumptions, a value covers every
// run that the text allows. It is cheap to make and not safe for concurrent use.
type Evaluator struct {
	*File
	Leg    *matrix.Leg                       // the job of the matrix; nil for any
	Assume func(ref *Ref) (expr.Value, bool) // facts about one run, asked before all else
	Status func(function string) expr.Value  // success, failure and cancelled; nil if unknown
	Err    *expr.Error                       // the first error that every run would meet

	read     []string // the matrix keys that the values so far depend on
	readsLeg bool     // they depend on the whole leg
	follows  int
}

// maxFollows bounds how many `env` definitions one evaluation follows, as they can multiply.
const maxFollows = 200

// Evaluator returns one that assumes nothing.
func (f *File) Evaluator() *Evaluator { return &Evaluator{File: f} }

// Expr evaluates an expression of this file, or a part of one.
func (e *Evaluator) Expr(n *expr.Node) expr.Value {
	value, err := expr.Eval(n, e.supply)
	if e.Err == nil {
		e.Err = err
	}
	return value
}

// Node evaluates a YAML node with all the expressions in it. A nil node is null.
func (e *Evaluator) Node(n *syntax.Node) expr.Value {
	switch t := e.Site(n).Template; {
	case n == nil:
		return expr.Null
	case n.Broken:
		return expr.Unknown(schema.Any)
	case t != nil && t.Whole:
		return e.expression(t, t.Exprs[0])
	case t != nil:
		return expr.Concat(e.pieces(t)...)
	case n.IsScalar():
		return expr.FromScalar(n)
	}
	cells, complete := e.members(&matrix.Cell{Node: n}, n.Kind)
	if !complete {
		return expr.Unknown(n.Kind)
	}
	keys, values := make([]string, len(cells)), make([]expr.Value, len(cells))
	for i, cell := range cells {
		keys[i], values[i] = cell.Key, cell.Value
	}
	if n.IsList() {
		return expr.Array(values...)
	}
	return expr.Object(keys, values)
}

func (e *Evaluator) expression(t *Template, x Expression) expr.Value {
	if e.resolve(t); x.Err != nil {
		return expr.Unknown(schema.Any)
	}
	return e.Expr(x.Tree)
}

// pieces returns a template's texts and values in turn.
func (e *Evaluator) pieces(t *Template) []expr.Value {
	pieces, at := make([]expr.Value, 0, 2*len(t.Exprs)+1), 0
	for _, x := range t.Exprs {
		pieces, at = append(pieces, expr.String(t.Text[at:x.Start]), e.expression(t, x)), x.End
	}
	return append(pieces, expr.String(t.Text[at:]))
}

// Shown returns a scalar's text for people, with `?` for each expression whose value is not known.
func (e *Evaluator) Shown(n *syntax.Node) string {
	t := e.Site(n).Template
	if t == nil {
		return n.String()
	}
	var shown strings.Builder
	for _, piece := range e.pieces(t) {
		if piece.Is(schema.Any) {
			shown.WriteString(piece.Text())
		} else {
			shown.WriteByte('?')
		}
	}
	return shown.String()
}

// Condition evaluates an `if` to a boolean, leaving out the `success()` that it may imply. An absent one is true.
func (e *Evaluator) Condition(n *syntax.Node) expr.Value {
	t := e.Site(n).Template
	if t == nil {
		return expr.Bool(true)
	}
	text, folded := t.Folded()
	if !folded {
		return e.Node(n).Truth()
	}
	// GitHub reads the text of `${{ 'text' }}` as an expression once more.
	tree, err := expr.Parse(text)
	value, _ := expr.Eval(tree, func(*expr.Node) (expr.Value, bool) { return expr.Unknown(schema.Any), true })
	if err != nil || strings.TrimSpace(text) == "" {
		return expr.OneOf(expr.Bool(true), expr.Bool(err == nil))
	}
	return value.Truth()
}

// members returns the keys of an object or the items of an array, each with the node that it comes from.
// The collection is written out, or is the Value of an expression. complete is false if there may be others.
func (e *Evaluator) members(whole *matrix.Cell, kind schema.Kinds) (cells []*matrix.Cell, complete bool) {
	if whole.Node.Kind != kind {
		for _, value := range whole.Value.Alternatives() {
			for i, item := range value.Items() {
				if cell := (&matrix.Cell{Value: item, Node: whole.Node}); value.Is(kind) {
					if cells = append(cells, cell); kind == schema.Object {
						cell.Key = value.Keys()[i]
					}
				}
			}
		}
		return cells, whole.Value.Is(kind)
	}
	complete = true
	written := make([]matrix.Cell, len(whole.Node.Items))
	for i, item := range whole.Node.Items {
		cell := &written[i]
		*cell = matrix.Cell{Key: item.Name(), Value: e.Node(item), Node: item}
		key := e.Site(item.Key).Template
		switch {
		case key != nil && key.IsInsert(), item.Key == nil && item.IsScalar() && cell.Value.Kinds().Has(schema.Array):
			spliced, all := e.members(cell, kind)
			cells, complete = append(cells, spliced...), complete && all
		case key != nil && !e.Node(item.Key).IsKnown():
			complete = false
		case key != nil:
			cell.Key = e.Node(item.Key).Text()
			fallthrough
		default:
			cells = append(cells, cell)
		}
	}
	return cells, complete
}

// Case is a value with the jobs of a matrix in which it arises.
type Case struct {
	Value expr.Value
	Legs  []*matrix.Leg  // nil if the legs are not known
	Cells []*matrix.Cell // the matrix values that were read
	Err   *expr.Error

	keys []string
}

// maxSharedCases bounds the search for an earlier case that a leg can join.
const maxSharedCases = 32

// Cases runs evaluate for the legs, once for each distinct combination of the values that it reads.
// Without legs, it gives one case that covers any job.
func (f *File) Cases(legs []*matrix.Leg, evaluate func(*Evaluator) expr.Value) []Case {
	if len(legs) == 0 {
		e := f.Evaluator()
		value := evaluate(e)
		return []Case{{Value: value, Err: e.Err}}
	}
	var cases []Case
	e := f.Evaluator()
	for i, leg := range legs {
		if at := slices.IndexFunc(cases[:min(len(cases), maxSharedCases)], func(c Case) bool { return c.covers(leg) }); at >= 0 {
			cases[at].Legs = append(cases[at].Legs, leg)
			continue
		}
		*e = Evaluator{File: f, Leg: leg}
		c := Case{Value: evaluate(e), Legs: legs[i : i+1 : i+1]}
		if c.Err = e.Err; i == 0 && e.read == nil && !e.readsLeg {
			c.Legs = legs
			return []Case{c}
		}
		for _, key := range e.read {
			if cell := leg.Cell(key); cell != nil {
				c.Cells = append(c.Cells, cell)
			}
		}
		if !e.readsLeg {
			c.keys = e.read
		}
		cases = append(cases, c)
	}
	return cases
}

func (c *Case) covers(leg *matrix.Leg) bool {
	return c.keys != nil && !slices.ContainsFunc(c.keys, func(key string) bool { return leg.Cell(key) != c.Legs[0].Cell(key) })
}

// Legs returns the jobs of the matrix in which a site is evaluated: for most of a step, those that meet its condition.
func (s *Site) Legs() []*matrix.Leg {
	switch {
	case !s.Contexts.Has(schema.Matrix):
		return nil
	case s.Step != nil && s.Role() != schema.ConditionRole:
		return s.Step.Legs
	}
	return s.Job.Legs()
}
