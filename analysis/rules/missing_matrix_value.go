package rules

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "missing-matrix-value",
	Severity: Warning,
	Summary:  "A matrix key is null in some jobs, at a place that needs a value.",
	Doc: "Those jobs fail. A value is needed for a runner's label, an image's tag, a timeout, a required input, and a called workflow's " +
		"boolean or number. A job that `include` adds has only the keys of its own entry. Give each job the key, or write a " +
		"fallback with `||`. Elsewhere, a flag that only some jobs have is normal use.",
	Bad:  "runs-on: ${{ matrix.os }}\nstrategy:\n  matrix:\n    os: [ubuntu-latest]\n    node: [22]\n    include:\n      - node: 24",
	Good: "runs-on: ${{ matrix.os }}\nstrategy:\n  matrix:\n    os: [ubuntu-latest]\n    node: [22]\n    include:\n      - {os: ubuntu-latest, node: 24}",
	Check: func(p *Pass) {
		reported := map[lack]bool{}
		for _, ref := range p.Refs {
			if isPlainMatrixRead(ref) && len(ref.Site.Legs()) > 0 && ref.Site.Legs()[0].Cells != nil {
				if need := needForValue(p, ref); need != "" {
					checkAlwaysSet(p, ref, need, reported)
				}
			}
		}
	},
})

// needForValue names what cannot do without the value of a reference, or returns "".
func needForValue(p *Pass, ref *workflow.Ref) string {
	site, t := ref.Site, ref.Site.Template
	var before, after string
	for _, e := range t.Exprs {
		if e.Tree == ref.Expr {
			before, after = t.Text[:e.Start], t.Text[e.End:]
		}
	}
	switch {
	case site.Role() == schema.LabelRole && (t.Whole || strings.HasSuffix(before, "-") && after == "" || before == "" && strings.HasPrefix(after, "-")):
		return "runs-on"
	case (site.Name() == "image" || site.Name() == "container") && site.Field != nil && site.Field.Name == site.Name() && strings.HasSuffix(before, ":") && after == "":
		return "the image's tag"
	case t.Whole && site.Shape != nil && site.Shape.Kinds == schema.Number:
		return site.Name()
	case !t.Whole || site.Key == nil || site.Parent.Name() != "with":
		return ""
	}
	call := &site.Job.Call
	if site.Step != nil {
		call = &site.Step.Call
	}
	if call.Target.Interface == nil || p.Site(site.Parent).Field == nil {
		return ""
	}
	switch input := workflow.FindParam(call.Target.Inputs, site.Name()); {
	case input == nil:
	case input.Type == "boolean", input.Type == "number":
		return "the " + input.Type + " input " + input.Name
	case input.Required && !input.HasDefault && site.Step != nil && site.Step.Node.Get("if") == nil:
		return "the required input " + input.Name
	}
	return ""
}

// lack is a key that an `include` entry leaves out. It is reported once, however often the key is needed.
type lack struct {
	entry *matrix.Entry
	key   *workflow.Symbol
}

func checkAlwaysSet(p *Pass, ref *workflow.Ref, need string, reported map[lack]bool) {
	var crossed []*matrix.Leg
	job := ref.Site.Job
	for _, c := range p.Cases(ref.Site.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Expr(ref.Expr) }) {
		for _, leg := range c.Legs {
			switch {
			case !c.Value.Is(schema.Null):
			case leg.Added == nil:
				crossed = append(crossed, leg)
			case !reported[lack{leg.Added, ref.Symbol}]:
				reported[lack{leg.Added, ref.Symbol}] = true
				p.Report(p.mark(leg.Added.Node), "this entry adds the job %q without %s, which %s needs", p.LegName(job, leg), ref.Path(), need).
					See(p.Path, ref.Span, "it is read here")
			}
		}
	}
	if crossed != nil {
		p.Report(ref.Site.Source(ref.Expr.Span), "%s is null%s, and %s needs a value", ref.Path(), p.inJobs(job, crossed), need)
	}
}
