package rules

import (
	"cmp"
	"strconv"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/workflow"
)

var _ = register(&Rule{
	Code:     "missing-input",
	Severity: Warning,
	Summary:  "A required input or secret is not passed.",
	Doc: "GitHub refuses a call of a workflow that lacks one, even if the input has a default; that is an error. " +
		"For an action it checks nothing: the action gets an empty string, and usually fails.",
	Bad:  "- uses: actions/cache@v5\n  with:\n    path: build",
	Good: "- uses: actions/cache@v5\n  with:\n    path: build\n    key: build-${{ github.sha }}",
	Check: func(p *Pass) {
		for call, owner := range p.Calls() {
			if call.Target.Interface == nil || !p.Intact(owner.Node) {
				continue
			}
			checkRequired(p, call, owner, "with", "input", func(i *workflow.Interface) []workflow.Param { return i.Inputs })
			checkRequired(p, call, owner, "secrets", "secret", func(i *workflow.Interface) []workflow.Param { return i.Secrets })
		}
	},
})

func checkRequired(p *Pass, call *workflow.Call, owner *workflow.Site, key, noun string, params func(*workflow.Interface) []workflow.Param) {
	passed, isJob := owner.Get(key), owner.Step == nil
	lacking := func(target workflow.Target) (missing []workflow.Param) {
		if target.Interface == nil || isJob && !target.Callable {
			return nil
		}
		for _, param := range params(target.Interface) {
			if target.Demands(&param) && (passed == nil || p.lacksKey(passed, param.Name)) {
				missing = append(missing, param)
			}
		}
		return missing
	}
	// Another version, or another repository's action at the same path, may need other inputs.
	if lacking(call.Target) == nil || call.Uses.IsLocal() && !call.Target.Exact || p.Snapshot.Actions.Lookup(call.Uses).Nearest {
		return
	}
	target := p.confirmed(call)
	var names []string
	var pairs []edit.Pair
	for _, param := range lacking(target) {
		names, pairs = append(names, strconv.Quote(param.Name)), append(pairs, edit.Pair{Key: param.Name, Value: placeholderFor(param, noun)})
	}
	if len(names) == 0 {
		return
	}
	if len(names) > 1 {
		noun += "s"
	}
	d := p.Report(call.UsesNode.Content(), "%s needs the %s %s", clip(withoutRef(call.UsesNode.Text)), noun, some(names, "and"))
	if isJob && target.Exact {
		d.As(Error)
	}
	if passed == nil {
		d.Offer("Add the missing "+noun, edit.AddAfter(p.Document, call.UsesNode, []string{key}, pairs...))
	} else {
		d.Offer("Add the missing "+noun, edit.Add(p.Document, passed, nil, pairs...))
	}
}

// placeholderFor returns a value of the right type for the user to replace.
func placeholderFor(param workflow.Param, noun string) string {
	switch {
	case noun == "secret":
		return "${{ secrets." + param.Name + " }}"
	case param.Type == "boolean":
		return strconv.FormatBool(strings.EqualFold(param.Default, "true"))
	case param.Type == "number":
		return "${{ " + cmp.Or(strings.Trim(param.Default, "${} "), "0") + " }}"
	case strings.Contains(param.Default, "${{"):
		return ""
	}
	return param.Default
}
