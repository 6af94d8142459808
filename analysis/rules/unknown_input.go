package rules

import (
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "unknown-input",
	Severity: Warning,
	Summary:  "An action or a called workflow does not take this input or secret.",
	Doc: "An action ignores the value and uses its default; a call of a workflow is refused, which is an error.\n\n" +
		"At a tag that may have moved since the action was last read, the input may be new. " +
		"It is then reported only if it is a near miss of a known input, or one that the action has dropped.",
	Bad:  "- uses: actions/checkout@v6\n  with:\n    fetch-dpeth: 0",
	Good: "- uses: actions/checkout@v6\n  with:\n    fetch-depth: 0",
	Check: func(p *Pass) {
		for _, ref := range p.Refs {
			if ref.Expr == nil && ref.Symbol == nil && (ref.Holds == workflow.Input || ref.Holds == workflow.Secret) {
				checkPassedName(p, ref)
			}
		}
	},
})

func checkPassedName(p *Pass, ref *workflow.Ref) {
	call, severity := &ref.Site.Job.Call, Error
	if ref.Site.Step != nil {
		call, severity = &ref.Site.Step.Call, Warning
	}
	target := p.confirmed(call)
	if target.Interface == nil || ref.Site.Step == nil && !target.Callable {
		return
	}
	params := target.Inputs
	if ref.Holds == workflow.Secret {
		params = target.Secrets
	}
	if workflow.FindParam(params, ref.Name) != nil || target.Using == "docker" && slices.Contains([]string{"args", "entrypoint"}, strings.ToLower(ref.Name)) {
		return
	}
	names := absent(paramNames(params), ref.Site.Parent)
	report := func() *Diagnostic {
		callee := call.UsesNode.Text
		if call.Uses.IsPinned() {
			callee = call.Uses.Name() + "@" + call.Uses.Ref[:7]
		}
		return p.Report(ref.Span, "%s has no %s %q", clip(callee), ref.Holds, ref.Name)
	}
	var d *Diagnostic
	if last, ok := p.Snapshot.Actions.Dropped(call.Uses, ref.Name); ok {
		d = report()
		d.Message += "; it was dropped after " + last
	} else if target.Exact {
		d = p.Suggest(report().As(severity), ref.Name, names)
	} else if best, ok := p.Slip(ref.Name, names); ok {
		d = report().Meant(best)
	} else {
		return
	}
	d.Offer("Remove "+ref.Name, edit.Remove(p.Document, ref.Site.Value))
}

// confirmed returns what is known of a call's target, for a rule that is about to report a mismatch with it.
// As a tag may have moved, this asks GitHub again; the answer comes with a later check.
func (p *Pass) confirmed(call *workflow.Call) workflow.Target {
	if call.Uses.Form != workflow.Remote {
		return call.Target
	}
	found := p.Snapshot.Actions.Confirm(call.Uses)
	return workflow.Target{Interface: found.Interface, Exact: found.Exact}
}

func paramNames(params []workflow.Param) []string {
	names := make([]string, len(params))
	for i, param := range params {
		names[i] = param.Name
	}
	return names
}
