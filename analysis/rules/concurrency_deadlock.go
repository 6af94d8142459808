package rules

import (
	"path/filepath"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

var _ = register(&Rule{
	Code:     "concurrency-deadlock",
	Severity: Warning,
	Summary:  "A job waits for a concurrency group that its own run holds.",
	Doc: "GitHub cancels the job. It happens when a workflow and one of its jobs, or a caller and the workflow that it calls, name the same group. " +
		"In a called workflow, `github.workflow` is the caller's name, so it does not tell the two apart.",
	Bad:  "concurrency: release\njobs:\n  ship:\n    concurrency: release\n    runs-on: ubuntu-latest\n    steps: [{run: make}]",
	Good: "concurrency: release\njobs:\n  ship:\n    runs-on: ubuntu-latest\n    steps: [{run: make}]",
	Check: func(p *Pass) {
		if p.IsAction {
			return
		}
		outer := groupOf(p.Root)
		outerKey, sharedKey := groupKey(p.File, outer, false), groupKey(p.File, outer, true)
		groups := newCallSearch(p, func(search *callSearch[map[string]Related], callee *workspace.View) map[string]Related {
			found := map[string]Related{}
			add := func(owner *syntax.Node) {
				if key := groupKey(callee.File, groupOf(owner), true); key != "" {
					found[key] = Related{callee.Path, groupOf(owner).Head(), "the called workflow asks for the group here"}
				}
			}
			add(callee.Root)
			for _, job := range callee.Jobs {
				add(job.Node)
				for key, place := range search.of(&job.Call) {
					found[key] = place
				}
			}
			return found
		})
		for _, job := range p.Jobs {
			own := groupOf(job.Node)
			if outerKey != "" && groupKey(p.File, own, false) == outerKey {
				p.Report(own.Head(), "the workflow already holds this concurrency group, so GitHub cancels the job as a deadlock").
					See(p.Path, outer.Head(), "the workflow's group").Offer("Remove the job's `concurrency`", edit.Remove(p.Document, job.Node.Get("concurrency")))
			}
			if job.Target.Interface == nil {
				continue
			}
			for _, key := range []string{sharedKey, groupKey(p.File, own, true)} {
				if key == "" {
					continue
				}
				if place, ok := groups.of(&job.Call)[key]; ok {
					p.Report(job.UsesNode.Content(), "%s asks for the concurrency group that its caller already holds, so GitHub cancels the call as a deadlock",
						filepath.Base(place.Path)).seeCallee(place)
				}
			}
		}
	},
})

// groupKey spells a group so that equal keys mean equal groups in one run. It is empty where that cannot be told,
// as when the key is to hold across files and the group reads what each file has its own of.
func groupKey(f *workflow.File, group *syntax.Node, acrossFiles bool) string {
	if text, ok := f.Literal(group); ok || !group.IsScalar() {
		return strings.ToLower(text)
	}
	t := f.Site(group).Template
	var key strings.Builder
	at := 0
	for _, e := range t.Exprs {
		for n := range e.Tree.All() {
			if e.Err != nil || acrossFiles && n.Op == expr.Context && !strings.EqualFold(n.Name, "github") && !strings.EqualFold(n.Name, "vars") {
				return ""
			}
		}
		key.WriteString(t.Text[at:e.Start] + strings.Join(strings.Fields(e.In(t.Text)), ""))
		at = e.End
	}
	return strings.ToLower(key.String() + t.Text[at:])
}
