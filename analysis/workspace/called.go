package workspace

import "workflowls/analysis/workflow"

// CalledWorkflow returns the model of the workflow that a job calls, be it local or fetched from GitHub, or nil.
// In a fetched one, no `uses` is resolved.
func (r *Repository) CalledWorkflow(call *workflow.Call) *workflow.File {
	if view := r.Callee(call); view != nil {
		return view.File
	}
	return r.Snapshot.Actions.Workflow(call.Uses)
}
