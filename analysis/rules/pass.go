package rules

import (
	"fmt"
	"iter"
	"sync"

	"workflowls/analysis/actions"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// Pass is one run of the rules over one file.
type Pass struct {
	*workspace.View
	Today string // YYYY-MM-DD

	rule        *Rule
	found       []*Diagnostic
	byRole      [schema.Roles][]*workflow.Site
	byOp        [expr.Or + 1][]part
	mappings    []*workflow.Site // those that the schema expects
	unresolved  []*workflow.Ref
	comparisons int // spent on looking for near misses

	// These are worked out on first need.
	generated func() bool
	tainted   func() []taint.Finding
	callers   func() []workspace.Caller
	readings  map[string]map[string]int // how often each unresolved name is read, by what it is read from
	states    map[*workflow.Interface]actions.State
	unmet     map[*workflow.Site]bool
}

type part struct {
	template *workflow.Template
	node     *expr.Node
}

func newPass(view *workspace.View) *Pass {
	p := &Pass{View: view, Today: view.Snapshot.Today(), states: map[*workflow.Interface]actions.State{}}
	p.callers, p.generated = sync.OnceValue(view.Callers), sync.OnceValue(p.isGenerated)
	p.tainted = sync.OnceValue(func() []taint.Finding { return taint.Find(view) })
	for i := range view.Sites {
		site := &view.Sites[i]
		if role := site.Role(); role != schema.NoRole && role != schema.MatrixRole && role != schema.StepRole {
			p.byRole[role] = append(p.byRole[role], site)
		}
		if site.IsMap() && site.Shape != nil && site.Shape.Kinds.Has(schema.Object) {
			p.mappings = append(p.mappings, site)
		}
	}
	p.collectUnresolved()
	for _, t := range view.Templates {
		for _, e := range t.Exprs {
			if e.Err != nil || t.Contexts == 0 {
				continue
			}
			for n := range e.Tree.All() {
				if n.Op > expr.Property {
					p.byOp[n.Op] = append(p.byOp[n.Op], part{t, n})
				}
			}
		}
	}
	return p
}

// Report adds a finding of the current rule, and returns it for fixes and details.
func (p *Pass) Report(span syntax.Span, format string, args ...any) *Diagnostic {
	d := &Diagnostic{Span: span, Code: p.rule.Code, Severity: p.rule.Severity, Message: fmt.Sprintf(format, args...)}
	p.found = append(p.found, d)
	return d
}

// With returns the sites that have a role; for a role of scalars, also the lists of them.
// Steps and matrices have lists of their own in the model.
func (p *Pass) With(role schema.Role) []*workflow.Site { return p.byRole[role] }

// Texts yields the scalars that have a role and hold no expression, with their text. Empty ones are left out.
func (p *Pass) Texts(role schema.Role) iter.Seq2[*workflow.Site, string] {
	return func(yield func(*workflow.Site, string) bool) {
		for _, site := range p.byRole[role] {
			if text, ok := p.Literal(site.Node); ok && text != "" && !yield(site, text) {
				return
			}
		}
	}
}

// Each yields every use of an operator, or every call, in the valid expressions. For names, range over Refs.
func (p *Pass) Each(op expr.Op) iter.Seq2[*workflow.Template, *expr.Node] {
	return func(yield func(*workflow.Template, *expr.Node) bool) {
		for _, part := range p.byOp[op] {
			if !yield(part.template, part.node) {
				return
			}
		}
	}
}

// Value returns all that a part of an expression may be, in any job of the matrix.
func (p *Pass) Value(n *expr.Node) expr.Value { return p.Evaluator().Expr(n) }

// Kinds returns the kinds of Value, more quickly.
func (p *Pass) Kinds(n *expr.Node) schema.Kinds {
	if ref := p.RefOf(n); ref != nil && ref.Symbol != nil && !ref.Many && ref.Symbol.Kinds == schema.String {
		return schema.String | schema.Null
	}
	if n.Function != nil && n.Function.Returns != schema.Any {
		return n.Function.Returns
	}
	if n.Op == expr.Compare || n.Op == expr.Not {
		return schema.Bool
	}
	return p.Value(n).Kinds()
}

// Calls yields each job and step that has a `uses`, with its mapping.
func (p *Pass) Calls() iter.Seq2[*workflow.Call, *workflow.Site] {
	return func(yield func(*workflow.Call, *workflow.Site) bool) {
		for _, uses := range p.byRole[schema.UsesRole] {
			call := &uses.Job.Call
			if uses.Step != nil {
				call = &uses.Step.Call
			}
			if call.UsesNode == uses.Node && !yield(call, p.Site(uses.Parent)) {
				return
			}
		}
	}
}
