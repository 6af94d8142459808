package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-property",
	Severity: Warning,
	Summary:  "A context or a value has no such property.",
	Doc:      "GitHub accepts any property, and gives null for one that does not exist. Strings and arrays have no properties, not even `length`.",
	Bad:      "- run: echo ${{ github.run_numer }}",
	Good:     "- run: echo ${{ github.run_number }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.Builtin) {
			d := p.ReportUnknown(ref, "`%s` has no property %q", ref.Of.Path(), ref.Name)
			if owner := ref.Of.Symbol; len(d.Fixes) == 0 && (owner.Step != nil && owner.Step.Outputs.Find(ref.Name) != nil ||
				owner.Kind == workflow.JobID && owner.Job != nil && owner.Job.Outputs.Find(ref.Name) != nil) {
				d.Message, _, _ = strings.Cut(d.Message, ";")
				d.Meant("outputs." + ref.Name)
			}
		}
		for ref := range p.Unresolved(workflow.NoKind) {
			if !ref.Open {
				p.Report(ref.Span, "`%s` is a %s, which has no properties", ref.Of.Path(), ref.Of.Symbol.Kinds&^schema.Null)
			}
		}
		for t, n := range p.Each(expr.Index) {
			if ref := p.RefOf(n); ref != nil && ref.Holds == workflow.EnvVariable && n.Args[1].Op == expr.Literal && !n.Args[1].IsString() {
				p.Report(t.Source(n.Args[1].Span), "`env` is read by name, not by position")
			}
		}
		for t, call := range p.Each(expr.Call) {
			if !call.Calls("fromJSON") || !call.Accessed() || !call.Args[0].IsString() {
				continue
			}
			name, span, named := call.Parent.Member()
			keys := p.Value(call).Keys()
			if named && keys != nil && !slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, name) }) {
				p.Suggest(p.Report(t.Source(span), "this JSON has no key %q", name), name, keys)
			}
		}
	},
})
