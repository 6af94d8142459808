package plan

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// scope is one run of one file: the workflow that the event starts, or one call of a reusable workflow.
type scope struct {
	*planner
	*workspace.View
	caller *scope
	event  facts // shared with the workflows that it calls
	inputs expr.Value
	jobs   map[*workflow.Job]*Job
}

// position is how far a job has come, which decides what its expressions see.
type position struct {
	*scope
	job       *workflow.Job
	succeeded bool // the job's needs have, or it would not run
	matrix    *workflow.Matrix
	leg       *matrix.Leg
	values    expr.Value // the leg's
	steps     map[*workflow.Step]Status
}

// evaluator returns one that knows the run so far. Outside a job, at is nil.
func (s *scope) evaluator(at *position) *workflow.Evaluator {
	if at == nil {
		at = &position{scope: s}
	}
	return &workflow.Evaluator{File: s.File, Leg: at.leg, Assume: at.assume, Status: workflow.AllSucceeds}
}

func (at *position) assume(ref *workflow.Ref) (expr.Value, bool) {
	if value, ok := at.given.find(ref); ok {
		return value, true
	}
	switch strings.ToLower(ref.Root().Name) {
	case "github":
		if !ref.Many && at.lacks(ref) {
			return expr.Null, true
		}
		return at.event.find(ref)
	case "inputs":
		if at.inputs.Kinds() != 0 {
			return within(at.inputs, ref)
		}
	case "matrix":
		if at.leg != nil {
			return within(at.values, ref)
		}
	case "strategy":
		return at.strategy(ref)
	case "needs", "jobs":
		return at.needs(ref)
	case "steps":
		return at.step(ref)
	case "job":
		return expr.String("success"), ref.Is("job.status") && ref.Name != ""
	}
	return expr.Null, false
}

// within follows a path into the value of its context. The evaluator itself takes a `*` or a computed index.
func within(context expr.Value, ref *workflow.Ref) (expr.Value, bool) {
	if ref.Of == nil {
		return context, true
	}
	value, ok := within(context, ref.Of)
	return value.Get(expr.String(ref.Name)), ok && ref.Name != ""
}

func (at *position) strategy(ref *workflow.Ref) (expr.Value, bool) {
	switch name := strings.ToLower(ref.Name); {
	case name == "job-total" && at.leg != nil:
		return expr.Number(at.matrix.Count), true
	case name == "job-total" && at.matrix == nil:
		return expr.Number(1), true
	case name == "job-index" && at.matrix == nil:
		return expr.Number(0), true
	}
	return expr.Null, false
}

func (at *position) needs(ref *workflow.Ref) (expr.Value, bool) {
	result := func(job *workflow.Job) expr.Value {
		if value, ok := at.given["needs."+strings.ToLower(job.ID)+".result"]; ok {
			return value
		}
		if at.succeeded {
			return expr.String("success")
		}
		return at.jobs[job].result
	}
	switch {
	case ref.Name == "":
	case ref.Is("needs.*.result") && ref.Many && at.job != nil:
		results := make([]expr.Value, len(at.job.Needs))
		for i, need := range at.job.Needs {
			results[i] = result(need)
		}
		return expr.Array(results...), true
	case ref.Is("*.*.result"):
		if job := at.planned(ref.Of); job != nil {
			return result(job), true
		}
	case ref.Is("*.*.outputs.*") && ref.Of.Name != "":
		if job := at.planned(ref.Of.Of); job != nil && at.jobs[job].Status == Skipped {
			return expr.Null, true
		} else if job != nil {
			value, ok := at.jobs[job].outputs[strings.ToLower(ref.Name)]
			if ok && !at.succeeded && at.jobs[job].Status != Runs {
				value = expr.OneOf(value, expr.Null)
			}
			return value, ok
		}
	}
	return expr.Null, false
}

// planned returns the job that a reference names, if it is visible and has been planned.
func (at *position) planned(ref *workflow.Ref) *workflow.Job {
	if ref.Symbol == nil || ref.Hidden || at.jobs[ref.Symbol.Job] == nil {
		return nil
	}
	return ref.Symbol.Job
}

func (at *position) step(ref *workflow.Ref) (expr.Value, bool) {
	id, isResult := ref.Of, ref.Is("steps.*.outcome") || ref.Is("steps.*.conclusion")
	if ref.Is("steps.*.outputs.*") {
		id = id.Of
	} else if !isResult {
		return expr.Null, false
	}
	if ref.Name == "" || id.Symbol == nil || id.Hidden {
		return expr.Null, false
	}
	status := at.steps[id.Symbol.Step]
	if !isResult {
		return expr.Null, status == Skipped
	}
	return resultOf(status), status != ""
}

func resultOf(status Status) expr.Value {
	switch status {
	case Runs:
		return expr.String("success")
	case Skipped:
		return expr.String("skipped")
	case Fails:
		return expr.String("failure")
	}
	return expr.OneOfStrings("success", "skipped")
}

// labels names the runner that a job asks for.
func labels(e *workflow.Evaluator, job *workflow.Job) string {
	runsOn := e.Node(job.Node.Get("runs-on"))
	var names []string
	if group := runsOn.Get(expr.String("group")); runsOn.Is(schema.Object) && !group.Is(schema.Null) {
		names = append(names, "group "+shown(group))
	}
	for _, label := range workflow.Labels(runsOn) {
		names = append(names, shown(label))
	}
	return strings.Join(names, ", ")
}
