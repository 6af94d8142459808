package rules

import (
	"cmp"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "unknown-variable",
	Severity: Warning,
	Summary:  "The `env` context has no such variable at this point.",
	Doc: "The expression gives an empty value. `env` holds what the `env` keys of this step, its job and the workflow define, and " +
		"what earlier steps write to `$GITHUB_ENV`. It does not hold the runner's default variables, another step's `env`, or " +
		"other entries of the same `env` mapping, and outside Windows its names are case-sensitive.\n\n" +
		"An earlier action or program may set variables unseen. After one, a name is reported only with evidence, such as a near miss.",
	Bad:  "- run: make\n  env: {TARGET: site}\n- run: echo ${{ env.TARGET }}",
	Good: "env: {TARGET: site}\nsteps:\n  - run: make\n  - run: echo ${{ env.TARGET }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.EnvVariable) {
			checkVariable(p, ref)
		}
		for _, ref := range p.Refs {
			if s := ref.Symbol; s != nil && s.Kind == workflow.EnvVariable && s.Name != ref.Name && !ref.Hidden && !spelledSo(s, ref.Name) &&
				expr.Equal(ref.Site.Job.System(nil), expr.String(schema.Windows)).MayBe(false) {
				p.Report(ref.Span, "outside Windows, the names in `env` are case-sensitive").Meant(s.Name)
			}
		}
	},
})

func spelledSo(s *workflow.Symbol, name string) bool {
	return slices.ContainsFunc(s.Defs, func(d workflow.Def) bool { return d.Name == name })
}

func checkVariable(p *Pass, ref *workflow.Ref) {
	site := ref.Site
	unseen := p.IsAction || site.Job.HidesExports(site.Step)
	sibling := site.Parent.Get(ref.Name)
	instead, isDefault := schema.DefaultVariable(ref.Name)
	switch owner := p.stepVariable(site.Job, ref.Name); {
	case isDefault && !site.Job.HidesExports(site.Step), !unseen && (ref.Name == "HOME" || ref.Name == "PATH"):
		d := p.Report(ref.Span, "the `env` context does not hold the runner's own variables, so this is empty")
		if context, _, _ := strings.Cut(instead, "."); slices.Contains(site.Contexts.Names(), context) {
			d.Message += "; write " + instead
			d.Offer("Change to "+instead, edit.Within(p.Document, site.Node, ref.Expr.Span, instead))
		}
	case ref.Hidden && !unseen && (!expectsAbsence(ref) || !ref.Open && ref.Symbol.Step != site.Step): // a step may set a default
		p.Report(ref.Span, "%s is written to GITHUB_ENV only later, and takes effect after that step", ref.Name).
			See(p.Path, ref.Symbol.Defs[0].Span, "written here")
	case ref.Hidden:
	case !unseen && sibling != nil && sibling != site.Node && p.Site(site.Parent).Role() == schema.EnvRole && !passesOn(sibling):
		p.Report(ref.Span, "the entries of one `env` cannot read each other, so this is empty")
	case !unseen && owner != nil && owner.Step != site.Step:
		p.Report(ref.Span, "%s is in the `env` of another step, and ends with that step", ref.Name).See(p.Path, owner.Defs[0].Span, "defined here")
	case !ref.Open && !hasFallback(ref) && p.jobVariable(ref.Name, site.Job) != nil:
		other := p.jobVariable(ref.Name, site.Job)
		p.Report(ref.Span, "%s is set only in the job %q; between jobs, a value travels as an output", ref.Name, other.Job.ID).See(p.Path, other.Defs[0].Span, "set here")
	default:
		if d := p.ReportUnknown(ref, "nothing sets the variable %q", ref.Name); len(d.Fixes) == 0 && hasFallback(ref) {
			d.As(Information)
		}
	}
}

// passesOn reports whether an `env` entry is made from the variable of its own name, which must then exist already.
func passesOn(entry *syntax.Node) bool { return strings.Contains(entry.Text, "env."+entry.Name()) }

// stepVariable returns a variable that some step of the job defines for itself, or nil.
func (p *Pass) stepVariable(job *workflow.Job, name string) *workflow.Symbol {
	if job == nil {
		return nil
	}
	if p.comparisons += len(job.Steps); p.comparisons > maxComparisons {
		return nil
	}
	for _, step := range job.Steps {
		if s := step.Env.Find(name); s != nil && !passesOn(s.Defs[0].Node) {
			return s
		}
	}
	return nil
}

// jobVariable returns a variable that another job defines or exports for itself, or nil.
func (p *Pass) jobVariable(name string, here *workflow.Job) *workflow.Symbol {
	if p.comparisons += len(p.Jobs); p.comparisons > maxComparisons {
		return nil
	}
	for _, job := range p.Jobs {
		if s := cmp.Or(job.Env.Find(name), job.Exported.Find(name)); s != nil && job != here {
			return s
		}
	}
	return nil
}
