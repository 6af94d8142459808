package taint

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// value returns what is untrusted in a YAML node, which may be nil.
func (t *trace) value(n *syntax.Node) (all flows) {
	if n == nil {
		return nil
	}
	if template := t.Site(n).Template; template != nil {
		for _, e := range template.Exprs {
			all = all.with(t.expression(template, e.Tree))
		}
	}
	for _, item := range n.Items {
		all = all.with(t.value(item))
	}
	return all
}

// definition is value for a node that names read, any number of times.
func (t *trace) definition(n *syntax.Node) flows {
	if n == nil || n.IsScalar() && t.Site(n).Template == nil {
		return nil
	}
	all, known := t.defined[n]
	if !known {
		t.defined[n] = nil // half-typed text can refer to itself
		all = t.value(n)
		t.defined[n] = all
	}
	return all
}

// table returns what the `env` entries of a table hold.
func (t *trace) table(env *workflow.Table) flows {
	if len(env.All) == 0 {
		return nil
	}
	return t.definition(env.All[0].Defs[0].Node.Parent)
}

func (t *trace) expression(in *workflow.Template, n *expr.Node) flows {
	switch n.Op {
	case expr.Context, expr.Property, expr.Index, expr.Star:
		return t.access(in, n)
	case expr.And: // an earlier operand is the result only if it is empty
		return t.choice(in, n.Args[len(n.Args)-1], n.Args[:len(n.Args)-1])
	case expr.Or:
		return t.alternatives(in, n.Args)
	case expr.Call:
		return t.function(in, n)
	}
	return nil
}

// choice returns the flows of an operand that is the result only if all the conditions hold.
func (t *trace) choice(in *workflow.Template, n *expr.Node, conditions []*expr.Node) flows {
	all := t.expression(in, n)
	if all != nil && t.Event != "" && slices.ContainsFunc(conditions, func(c *expr.Node) bool { return !t.guards.Expr(c).MayBe(true) }) {
		return nil
	}
	return all
}

// alternatives returns the flows of the operands of `||`, up to the first that is certain to be the result.
func (t *trace) alternatives(in *workflow.Template, operands []*expr.Node) (all flows) {
	passed := 0 // evaluating is costly, so it waits until something untrusted depends on it
	for i, operand := range operands {
		found := t.expression(in, operand)
		for ; found != nil && t.Event != "" && passed < i; passed++ {
			if !t.guards.Expr(operands[passed]).MayBe(false) {
				return all
			}
		}
		all = all.with(found)
	}
	return all
}

func (t *trace) function(in *workflow.Template, n *expr.Node) (all flows) {
	switch {
	case len(n.Args) == 0:
	case n.Calls("toJSON"), n.Calls("fromJSON"):
		return t.expression(in, n.Args[0]).changed(func(f *flow) bool { f.json = n.Calls("toJSON"); return true })
	case n.Calls("format"), n.Calls("join"):
		for _, arg := range n.Args {
			all = all.with(t.expression(in, arg))
		}
		return all.changed(func(f *flow) bool {
			if f.below == "*" && n.Calls("join") {
				f.below = ""
			}
			return f.isText()
		})
	case n.Calls("case"):
		for i := 1; i < len(n.Args); i += 2 {
			all = all.with(t.choice(in, n.Args[i], n.Args[i-1:i]))
		}
		return all.with(t.expression(in, n.Args[len(n.Args)-1]))
	}
	return all
}

func isAccess(n *expr.Node) bool {
	return n.Op == expr.Property || n.Op == expr.Index || n.Op == expr.Star
}

func memberName(n *expr.Node) string {
	if name, _, ok := n.Member(); ok {
		return name
	}
	return "*"
}

// access returns the flows of a path: those of its longest known part, narrowed by the rest.
func (t *trace) access(in *workflow.Template, n *expr.Node) flows {
	ref := t.RefOf(n)
	switch {
	case ref == nil && isAccess(n):
		return t.expression(in, n.Args[0]).member(memberName(n))
	case ref == nil:
		return nil
	case !ref.Root().Is("github"):
		return t.reference(ref)
	}
	return t.sources(sourcesAt(ref.Root().Expr, n), in.Source(n.Span))
}

// sources starts the flows that are untrusted in the scenario.
func (t *trace) sources(origins []origin, at syntax.Span) (all flows) {
	for _, o := range origins {
		if t.covers(o.source) {
			all = append(all, flow{o, []Hop{{t.Path, at, "this holds " + o.source.What}}})
		}
	}
	return all
}

// sourcesAt returns the sources in the path that starts at a `github` node, and ends at last unless that is nil.
func sourcesAt(n, last *expr.Node) (found []origin) {
	var buffer [8]string
	names := buffer[:0]
	for ; n.Accessed() && n != last; n = n.Parent {
		names = append(names, memberName(n.Parent))
	}
	if len(names) > 0 && names[0] != "*" && !strings.EqualFold(names[0], "event") && !strings.EqualFold(names[0], "head_ref") {
		return nil
	}
	for _, source := range schema.Sources() {
		below, ok := source.Path, true
		for i := 0; ok && i < len(names); i++ {
			if ok = below != ""; ok {
				below, ok = descend(below, names[i])
			}
		}
		if ok {
			found = append(found, origin{source: source, below: below})
		}
	}
	return found
}

// reference returns the flows of a name that the workflow defines, or of a whole context of such names.
func (t *trace) reference(ref *workflow.Ref) (all flows) {
	site, name := ref.Site, strings.ToLower(ref.Name)
	switch {
	case ref.Hidden:
	case ref.Name == "" && ref.Of != nil && !ref.Of.Is("steps") && !ref.Of.Is("needs"): // any member
		return t.reference(ref.Of)
	case ref.Holds == workflow.EnvVariable:
		return t.variable(site, ref.Name)
	case ref.Holds == workflow.Input:
		return t.input(ref.Symbol)
	case ref.Holds == workflow.MatrixKey:
		return t.matrix(ref)
	case ref.Holds == workflow.StepOutput, ref.Holds == workflow.JobOutput:
		return t.outputs[ownerOf(ref.Of.Of.Symbol)][name]
	case ref.Holds == workflow.StepID && ref.Name != "", ref.Holds == workflow.JobID && ref.Name != "":
		return t.outputs[ownerOf(ref.Symbol)]["*"]
	case ref.Is("*.*.outputs") && ref.Of.Name != "":
		return t.outputs[ownerOf(ref.Of.Symbol)]["*"]
	case ref.Is("steps"), ref.Is("steps.*"), ref.Is("steps.*.outputs"):
		return t.steps
	case ref.Is("env") && site.Step != nil:
		return t.outerEnv.with(t.exported["*"]).with(t.table(&site.Step.Env))
	case ref.Is("matrix") && site.Job != nil && site.Job.Matrix != nil:
		return t.definition(site.Job.Matrix.Node)
	case ref.Is("needs") && site.Job != nil:
		for _, need := range site.Job.Needs {
			all = all.with(t.outputs[need.Node]["*"])
		}
	case ref.Is("inputs"):
		for _, input := range t.Inputs.All[:min(len(t.Inputs.All), maxFlows)] {
			all = all.with(t.input(input))
		}
	}
	return all
}

func ownerOf(s *workflow.Symbol) *syntax.Node {
	switch {
	case s == nil || s.Job == nil:
		return nil
	case s.Kind == workflow.StepID:
		return s.Step.Node
	}
	return s.Job.Node
}

// variable returns what an environment variable holds at a site, as far as the job has been traced.
func (t *trace) variable(site *workflow.Site, name string) (all flows) {
	names := t.EnvAt(site)
	s, _ := names.Find(name)
	switch {
	case s != nil && s.Defs[0].Writer == nil:
		def := s.Defs[0]
		if all = t.via(t.definition(def.Node), def.Span, "it is put in the variable ", def.Name); s.Step != nil {
			return all
		}
	case s == nil && t.isCallee && t.IsAction:
		all = flows{{origin: origin{param: "env." + strings.ToLower(name)}}}
	}
	if written, ok := t.exported[strings.ToLower(name)]; ok {
		return written
	}
	return all
}

func (t *trace) input(s *workflow.Symbol) (all flows) {
	if s == nil || !s.Kinds.Has(schema.String) {
		return nil
	}
	def := s.Defs[len(s.Defs)-1]
	if t.isCallee {
		all = flows{{origin: origin{param: "inputs." + strings.ToLower(s.Name)}}}
	}
	return t.via(all.with(t.definition(def.Node.Find("default"))), def.Span, "it arrives as the input ", def.Name)
}

func (t *trace) matrix(ref *workflow.Ref) (all flows) {
	m := ref.Site.Job.Matrix
	switch {
	case m == nil:
		return nil
	case ref.Symbol != nil:
		for _, cell := range ref.Symbol.Cells {
			all = all.with(t.definition(cell.Node))
		}
	case ref.Of.Of != nil:
		return t.matrix(ref.Of).member(ref.Name)
	}
	// An expression that gives the whole matrix, or its `include`, can give any key.
	for _, whole := range []*syntax.Node{m.Node, m.Node.Get("include")} {
		if whole.IsScalar() {
			all = all.with(t.definition(whole))
		}
	}
	if all == nil {
		return nil
	}
	return t.via(all, m.Node.Head(), "it goes into the matrix as ", ref.Name)
}
