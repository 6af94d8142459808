package rules

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "call-permissions",
	Severity: Error,
	Summary:  "A called workflow asks for more permissions than the calling job has.",
	Doc: "The run fails at its start, even if the job that asks would be skipped. Grant the permissions on the calling job.\n\n" +
		"A job without `permissions` has the repository's default, which is not known here but never includes `id-token`; that is a warning.",
	Bad: "-- .github/workflows/ci.yml --\non: push\npermissions: {contents: read}\njobs:\n  release:\n    uses: ./.github/workflows/release.yml\n" +
		"-- .github/workflows/release.yml --\non: workflow_call\npermissions: {contents: write}",
	Good: "-- .github/workflows/ci.yml --\non: push\njobs:\n  release:\n    permissions: {contents: write}\n    uses: ./.github/workflows/release.yml\n" +
		"-- .github/workflows/release.yml --\non: workflow_call\npermissions: {contents: write}",
	Check: func(p *Pass) {
		search := newCallSearch(p, demandsOf)
		for _, job := range p.Jobs {
			demands := search.of(&job.Call)
			if demands.scopes == nil || !p.Intact(job.Node) {
				continue
			}
			granted := permissionsOf(p.File, job)
			if lacking := demands.beyond(granted); granted != nil && lacking != nil && p.Intact(granted) {
				reportDemands(p, job, granted, lacking, "but this job does not have that")
			} else if token, ok := demands.scopes["id-token"]; ok && granted == nil && !p.AnyEvent() {
				reportDemands(p, job, nil, []demand{token}, "which a job has only if its `permissions` say so").As(Warning)
			} else if inner := demands.refused; inner != nil {
				p.Report(job.Node.Key.Span, "%s asks for `%s: %s`, more than the workflow that calls it grants", filepath.Base(inner.Path), inner.scope, inner.level).
					seeCallee(inner.Related)
			}
		}
	},
})

// demand is a level of access that a called workflow asks for.
type demand struct {
	scope, level string
	Related
}

// demands is what a called workflow, with those that it calls, needs from its caller.
type demands struct {
	scopes  map[string]demand
	refused *demand // by a caller further down
}

// permissionsOf returns the block that applies to a job, or nil.
func permissionsOf(f *workflow.File, job *workflow.Job) *syntax.Node {
	return cmp.Or(job.Node.Get("permissions"), f.Root.Get("permissions"))
}

// levelIn returns what a `permissions` block says of a scope.
func levelIn(permissions *syntax.Node, scope string) string {
	if permissions.IsMap() {
		return cmp.Or(permissions.Get(scope).String(), "none")
	}
	return strings.TrimSuffix(permissions.String(), "-all")
}

func (d demands) add(asked demand) {
	if d.scopes[asked.scope].level != "write" {
		d.scopes[asked.scope] = asked
	}
}

func (d demands) beyond(granted *syntax.Node) (lacking []demand) {
	for _, scope := range schema.Permissions.Fields {
		if asked, ok := d.scopes[scope.Name]; ok {
			if level := levelIn(granted, scope.Name); level == "none" || level == "read" && asked.level == "write" {
				lacking = append(lacking, asked)
			}
		}
	}
	return lacking
}

func demandsOf(search *callSearch[demands], callee *workspace.View) demands {
	all := demands{scopes: map[string]demand{}}
	ask := func(permissions *syntax.Node) {
		if permissions == nil {
			return
		}
		for _, scope := range schema.Permissions.Fields {
			// Whether `read-all` and `write-all` ask for the scopes that lack a level, or are not public, is not known.
			certain := permissions.IsMap() || !scope.Hidden && len(scope.Shape.Values) == 3
			if level := levelIn(permissions, scope.Name); certain && level != "none" && scope.Shape.Value(level) != nil {
				all.add(demand{scope.Name, level, Related{callee.Path, cmp.Or(permissions.Get(scope.Name), permissions).Entry(), "it is asked for here"}})
			}
		}
	}
	ask(callee.Root.Get("permissions"))
	for _, job := range callee.Jobs {
		ask(job.Node.Get("permissions"))
		inner := search.of(&job.Call)
		if granted := permissionsOf(callee.File, job); granted == nil {
			for _, asked := range inner.scopes {
				all.add(asked)
			}
		} else if lacking := inner.beyond(granted); lacking != nil {
			inner.refused = &lacking[0]
		}
		all.refused = cmp.Or(all.refused, inner.refused)
	}
	return all
}

func reportDemands(p *Pass, job *workflow.Job, granted *syntax.Node, lacking []demand, problem string) *Diagnostic {
	var words []string
	for _, asked := range lacking {
		words = append(words, "`"+asked.scope+": "+asked.level+"`")
	}
	d := p.Report(job.Node.Key.Span, "the called workflow asks for %s, %s", some(words, "and"), problem)
	if !p.confirmed(&job.Call).Exact {
		d.As(Warning)
	}
	for _, asked := range lacking {
		d.seeCallee(asked.Related)
	}
	if !granted.IsMap() || granted.Alias() != "" {
		return d
	}
	var edits []edit.Edit
	var pairs []edit.Pair
	isOwn := granted.Parent == job.Node
	for _, asked := range lacking {
		if level := granted.Get(asked.scope); isOwn && level != nil {
			edits = append(edits, edit.Set(p.Document, level, asked.level)...)
		} else {
			pairs = append(pairs, edit.Pair{Key: asked.scope, Value: asked.level})
		}
	}
	// A new block on the job replaces the workflow's, so it repeats that.
	for _, level := range granted.Items {
		if !isOwn && !slices.ContainsFunc(lacking, func(asked demand) bool { return asked.scope == level.Name() }) {
			pairs = append(pairs, edit.Pair{Key: level.Name(), Value: level.Text})
		}
	}
	if pairs != nil {
		edits = append(edits, edit.Add(p.Document, job.Node, []string{"permissions"}, pairs...)...)
	}
	return d.Offer("Grant the permissions to this job", edits)
}
