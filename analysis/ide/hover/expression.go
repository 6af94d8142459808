package hover

import (
	"fmt"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/ide/describe"
	"workflowls/analysis/ide/rich"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/internal/plain"
	"workflowls/schema"
)

const maxValue = 200

// template explains the part of an expression at offset; on its braces, all of it; on the text around, the whole value.
func template(view *workspace.View, t *workflow.Template, offset int) (rich.Text, syntax.Span) {
	index := t.Index(offset)
	for _, e := range t.Exprs {
		if !e.Contains(index) || t.IsInsert() {
			continue
		}
		n := e.Tree.At(index)
		if n == nil {
			n = e.Tree
		}
		if n.Op == expr.Literal && n.Parent != nil && n.Parent.Op == expr.Index {
			n = n.Parent
		}
		return part(view.File, t, n, e.Err == nil), t.Source(n.Span)
	}
	if t.IsBlockScalar() || t.Role() == schema.ScriptRole {
		return nil, syntax.Span{}
	}
	return wholeValue(view.File, t), t.Span
}

func wholeValue(f *workflow.File, t *workflow.Template) rich.Text {
	return values(f, t.Site, evaluate(f, t.Site, func(e *workflow.Evaluator) expr.Value {
		if t.Role() == schema.ConditionRole {
			return e.Condition(t.Node)
		}
		return e.Node(t.Node)
	}))
}

// part explains a node of an expression. In one that is not valid, only names are explained.
func part(f *workflow.File, t *workflow.Template, n *expr.Node, valid bool) rich.Text {
	ref := f.RefOf(n)
	if n.Op == expr.Invalid || !valid && ref == nil && n.Function == nil {
		return nil
	}
	var cases []workflow.Case
	if valid || ref != nil {
		cases = evaluate(f, t.Site, func(e *workflow.Evaluator) expr.Value { return e.Expr(n) })
	}
	var kinds schema.Kinds
	for _, c := range cases {
		kinds |= c.Value.Kinds()
	}
	if kinds == schema.String|schema.Null && ref != nil && ref.Holds != workflow.Input && ref.Holds != workflow.MatrixKey && ref.Holds != workflow.PayloadField {
		kinds = schema.String // for secrets, variables and outputs, being absent is no type of its own
	}
	heading := rich.Text{}.Say(rich.Code(plain.Clip(n.In(t.Text), 2*maxCell)), rich.Plain(": "+kinds.String()))
	switch {
	case n.Function != nil:
		return describe.Function(n.Function).Then(values(f, t.Site, cases)).Then(describe.Docs(describe.FunctionURL(n.Function)))
	case n.Op == expr.Literal:
		return heading
	case ref == nil:
		return heading.Say(rich.Prose(operator(n))).Then(values(f, t.Site, cases))
	case ref.Symbol == nil && ref.Holds != workflow.Secret && ref.Holds != workflow.Variable && !ref.Open:
		return nil
	}
	docs := describe.Docs(schema.ContextsURL + strings.ToLower(ref.Root().Name) + "-context")
	if ref.Is("matrix") && t.Job != nil && t.Job.Matrix != nil {
		return jobs(f, t.Job).Then(docs)
	}
	return heading.Then(reference(f, ref, cases)).Then(docs)
}

func reference(f *workflow.File, ref *workflow.Ref, cases []workflow.Case) (text rich.Text) {
	s := ref.Symbol
	switch {
	case ref.Name == "":
		return values(f, ref.Site, cases)
	case s == nil && (ref.Holds == workflow.Secret || ref.Holds == workflow.Variable):
		return text.Say(rich.Plain(fmt.Sprintf("A %s from the settings of the repository, its organization or the environment. If it is not set, it is empty.", ref.Holds)))
	case s == nil && ref.Open:
		return text.Say(rich.Plain("Nothing in the files defines this name. It is empty unless an action or a program sets it."))
	case s == nil:
		return text.Say(rich.Plain("No definition of this name is known."))
	}
	text = describe.Symbol(f, s)
	if s.Property != nil && s.Property.Variable {
		text = text.Say(rich.Plain("In scripts: "), rich.Code("$"+strings.ToUpper(ref.Root().Name+"_"+s.Name)))
	}
	if len(cases) == 1 && len(s.Values()) > 0 && len(cases[0].Value.Choices()) == len(s.Values()) {
		return text // it lists these values already
	}
	return text.Then(values(f, ref.Site, cases))
}

func operator(n *expr.Node) string {
	switch n.Op {
	case expr.And:
		return "`&&` gives the first operand that is falsy, or else the last."
	case expr.Or:
		return "`||` gives the first operand that is truthy, or else the last."
	case expr.Not:
		return "`!` is true for `false`, `0`, `''` and `null`. The string `'false'` is truthy."
	case expr.Compare:
		return "Strings are compared without regard to case. Values of different types are turned into numbers first."
	}
	return ""
}

// evaluate groups the jobs in which a site is evaluated by their result.
func evaluate(f *workflow.File, site *workflow.Site, result func(*workflow.Evaluator) expr.Value) (groups []workflow.Case) {
	for _, c := range f.Cases(site.Legs(), result) {
		if i := slices.IndexFunc(groups, func(g workflow.Case) bool { return g.Value.Same(c.Value) && (g.Err == nil) == (c.Err == nil) }); i >= 0 {
			groups[i].Legs = slices.Concat(groups[i].Legs, c.Legs)
		} else {
			groups = append(groups, c)
		}
	}
	return groups
}

// values lists the results, unless no more is known of them than their type.
func values(f *workflow.File, site *workflow.Site, cases []workflow.Case) (text rich.Text) {
	outcome := func(c workflow.Case) rich.Line {
		if c.Err != nil {
			return rich.Line{rich.Plain("an error (" + plain.Clip(c.Err.Message, maxValue) + ")")}
		}
		return shown(c.Value, maxValue)
	}
	if len(cases) == 1 {
		c := cases[0]
		if c.Err == nil && !slices.ContainsFunc(c.Value.Alternatives(), tellsMoreThanType(c.Value)) {
			return nil
		}
		line := append(rich.Line{rich.Plain("Value: ")}, outcome(c)...)
		if len(c.Legs) < len(site.Job.Legs()) && c.Legs != nil {
			line = append(line, rich.Plain(", where this step runs, in "+named(f, site.Job, c.Legs)))
		}
		return text.Say(line...)
	}
	var items []rich.Line
	for _, c := range cases[:min(len(cases), maxRows)] {
		items = append(items, append(outcome(c), rich.Plain(" in "+named(f, site.Job, c.Legs))))
	}
	if more := len(cases) - maxRows; more > 0 {
		items = append(items, rich.Line{rich.Plain(fmt.Sprintf("and %d more values", more))})
	}
	return text.List(items)
}

// tellsMoreThanType picks out the alternatives of a value that are worth showing.
func tellsMoreThanType(whole expr.Value) func(expr.Value) bool {
	return func(v expr.Value) bool {
		switch {
		case v.Is(schema.Null):
			return whole.IsKnown()
		case v.Is(schema.Bool):
			return !whole.MayBe(true) || !whole.MayBe(false) || whole.Kinds()&^schema.Null != schema.Bool
		}
		return v.Is(schema.Any)
	}
}
