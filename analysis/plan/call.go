package plan

import (
	"fmt"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// call plans the jobs of a reusable workflow, with the inputs that this run passes.
func (at *position) call(e *workflow.Evaluator, j *Job, run *Run) {
	callee := at.Callee(&at.job.Call)
	if callee == nil {
		run.Note = "its jobs are not known, as the file is not in this repository"
		return
	}
	inner := &scope{planner: at.planner, View: callee, caller: at.scope, event: at.event}
	reason := inner.refusedCall()
	if reason == "" {
		reason = inner.setInputs("workflow_call", func(name string, _ schema.Kinds) (expr.Value, bool) {
			passed := at.job.Node.Get("with").Find(name)
			return e.Node(passed), passed != nil
		})
	}
	if reason != "" {
		j.Verdict = Verdict{Fails, reason}
		return
	}
	run.Inputs = map[string]expr.Value{}
	for i, value := range inner.inputs.Items() {
		if value.IsKnown() {
			run.Inputs[inner.inputs.Keys()[i]] = value
		}
	}
	at.items += len(callee.Inputs.All)
	run.Jobs = inner.planJobs()
	j.collect(inner.evaluator(nil), &callee.Outputs, func(n *syntax.Node) *syntax.Node { return n.Get("value") })
}

// refusedCall returns why GitHub does not run a called workflow, or "".
func (s *scope) refusedCall() string {
	levels := 1
	for outer := s.caller; outer != nil; outer = outer.caller {
		if levels++; outer.Path == s.Path {
			return s.Rel(s.Path) + " is called in a loop"
		}
	}
	if levels > schema.MaxCallLevels {
		return fmt.Sprintf("the calls are over GitHub's limit of %d levels", schema.MaxCallLevels)
	}
	if reason := s.refusal(s.View); reason != "" {
		return "GitHub refuses " + s.Rel(s.Path) + ": " + reason
	}
	return ""
}
