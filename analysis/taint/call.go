package taint

import (
	"slices"
	"strings"

	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// maxDepth is more than GitHub lets workflows and then actions nest.
const maxDepth = 2 * (schema.MaxCallLevels + schema.MaxCompositeLevels)

// call applies the summary of a local action or workflow, which is opened only if it is given something untrusted.
func (t *trace) call(call *workflow.Call, owner *workflow.Site) {
	if call.Target.Path == "" || call.Target.Interface == nil || call.Target.Using != "composite" && !call.Target.Callable {
		return
	}
	with := owner.Get("with")
	givenEnv := owner.Step != nil && (t.outerEnv != nil || t.exported["*"] != nil || t.table(&owner.Step.Env) != nil)
	if !givenEnv && !slices.ContainsFunc(with.Entries(), func(n *syntax.Node) bool { return t.definition(n) != nil }) {
		return
	}
	callee := t.callee(call)
	if callee == nil || !t.guards.Pass(owner.Job, owner.Step) {
		return
	}
	// given returns what stands here for a parameter, in the form that the callee has given it, and its place.
	given := func(inner origin) (all flows, at *syntax.Node) {
		if name, ok := strings.CutPrefix(inner.param, "inputs."); ok {
			at = with.Find(name)
			all = t.definition(at)
		} else if at = call.UsesNode; owner.Step != nil {
			all = t.variable(t.Site(at), strings.TrimPrefix(inner.param, "env."))
		}
		return all.changed(func(f *flow) bool {
			keep := f.isText() && (!inner.picked || f.below == "")
			f.json, f.picked = f.json || inner.json, f.param != "" && (f.picked || inner.picked)
			return keep
		}), at
	}
	for _, h := range callee.hits {
		if all, at := given(h.origin); all != nil {
			found := Finding{Span: at.Head(), Sink: h.Sink, Step: owner.Step, Call: call}
			t.reach(all, hit{Finding: found, node: at, needsLines: h.needsLines}, h.trail)
		}
	}
	returned := func(inner flows) (all flows) {
		for _, f := range inner {
			if f.param == "" {
				all = all.with(flows{f})
				continue
			}
			outer, _ := given(f.origin)
			all = all.with(outer.changed(func(g *flow) bool { g.trail = joined(g.trail, f.trail...); return true }))
		}
		return all
	}
	for _, output := range callee.Outputs.All {
		t.setOutput(owner.Node, output.Name, returned(callee.outputs[callee.Root][strings.ToLower(output.Name)]))
	}
	if owner.Step != nil && callee.IsAction {
		for _, variable := range callee.Jobs[0].Exported.All {
			if all := returned(callee.exported[strings.ToLower(variable.Name)]); all != nil {
				t.exported.add(variable.Name, all)
			}
		}
	}
}

// callee returns the summary of what a call names; nil if that cannot be read or calls itself.
func (t *trace) callee(call *workflow.Call) *trace {
	summary, known := t.callees[call.Target.Path]
	if known || t.depth >= maxDepth {
		return summary
	}
	if t.callees == nil {
		t.callees = map[string]*trace{}
	}
	t.callees[call.Target.Path] = nil
	if view := t.Callee(call); view != nil {
		t.depth++
		summary = newTrace(view, t.analysis)
		t.depth--
		t.callees[call.Target.Path] = summary
	}
	return summary
}
