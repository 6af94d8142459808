package plan

import (
	"cmp"
	"fmt"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/analysis/workspace"
)

// Calls and matrices multiply, so a plan is cut off after this many jobs and steps: for one workflow, and in all.
const (
	maxWorkflowItems = 50_000
	maxItems         = 500_000
	stepsPerItem     = 100 // of counting a matrix
)

// planner holds what the workflows of one plan share.
type planner struct {
	*Event
	given        facts
	refuses      func(*workspace.View) string
	refusals     map[string]string // by path
	items, limit int
}

func (p *planner) refusal(view *workspace.View) string {
	reason, seen := p.refusals[view.Path]
	if !seen {
		reason = p.refuses(view)
		p.refusals[view.Path] = reason
	}
	return reason
}

func (p *planner) workflow(view *workspace.View) Workflow {
	w := Workflow{File: view.Rel(view.Path), Name: view.Root.Get("name").String()}
	trigger := view.Trigger(p.Name)
	if w.listens = trigger != nil || len(view.Errors) > 0; !w.listens {
		w.Verdict = Verdict{Skipped, "it does not run on " + p.Name}
		return w
	}
	if w.Status = Unknown; len(view.Errors) == 0 { // else a broken line may hide a trigger or a filter
		if w.Verdict = p.starts(trigger); w.Status == Skipped {
			return w
		}
	}
	s := &scope{planner: p, View: view, event: p.facts(view.File)}
	if p.Name != "workflow_call" {
		s.event.text(cmp.Or(w.Name, w.File), "github.workflow")
	}
	if reason := p.refusal(view); reason != "" {
		w.Verdict = Verdict{Fails, "GitHub refuses the file: " + reason}
	} else if reason := s.setInputs(p.Name, p.input); reason != "" {
		w.Verdict = Verdict{Fails, reason}
	} else {
		p.limit = min(p.items+maxWorkflowItems, maxItems)
		w.Jobs = s.planJobs()
	}
	return w
}

func (s *scope) planJobs() (jobs []*Job) {
	s.jobs = make(map[*workflow.Job]*Job, len(s.Jobs))
	stage := stages(s.File)
	for _, job := range inOrder(s.File, stage) {
		j := &Job{ID: job.ID, Needs: ids(job.Needs), Calls: callTarget(s.View, job), Count: new(0), failure: expr.Bool(false)}
		if s.items += 1 + len(job.Needs)/16; stage[job] == 0 {
			j.Verdict = Verdict{Fails, "its needs form a cycle"}
			j.chain = j.Verdict
		} else {
			s.planJob(job, j)
		}
		j.conclude()
		s.jobs[job], jobs = j, append(jobs, j)
	}
	return jobs
}

func (s *scope) planJob(job *workflow.Job, j *Job) {
	j.chain = Verdict{Status: Runs}
	for _, need := range job.Needs {
		n := s.jobs[need]
		if j.chain.Status != Unknown || n.chain.Status != Unknown { // one doubt is reason enough
			j.chain = j.chain.and(n.chain)
		}
		if !j.failure.MayBe(true) || !n.failure.MayBe(false) {
			j.failure = n.failure
		}
	}
	at := &position{scope: s, job: job}
	e, condition := s.evaluator(at), job.Node.Get("if")
	e.Status = j.status
	if at.succeeded = !checksStatus(e, condition); at.succeeded {
		j.Verdict = j.chain.and(decide(e, condition))
	} else {
		j.Verdict = decide(e, condition)
	}
	if j.mayRun() {
		at.expand(j)
	}
}

// expand plans the runs of a job that may start.
func (at *position) expand(j *Job) {
	e, legs := at.evaluator(at), []*matrix.Leg{nil}
	if at.items > at.limit {
		j.Count, j.Runs = nil, []*Run{{Leg: legOf(j.ID, nil), Note: at.cutOff()}}
		return
	}
	j.Count = new(1)
	if at.matrix = e.Matrix(at.job); at.matrix != nil {
		at.items += at.matrix.Steps / stepsPerItem
	}
	switch {
	case at.matrix == nil:
	case refusal(at.matrix) != "" && j.Status == Runs:
		j.Verdict, j.Count = Verdict{Fails, refusal(at.matrix)}, new(0)
		return
	case refusal(at.matrix) != "":
		j.Count, j.size = new(0), "fails if it starts: "+refusal(at.matrix)
		return
	case at.matrix.Known:
		legs = at.matrix.Legs
		j.Count, j.size = new(len(legs)), at.matrix.Size()
	default:
		j.Count, j.size = nil, whyUnknown(e, at.matrix)
	}
	for _, at.leg = range legs {
		if at.steps = nil; at.leg != nil {
			at.values = at.leg.Value()
		}
		e := at.evaluator(at)
		run := &Run{Leg: legOf(e.JobName(at.job), at.leg)}
		j.Runs = append(j.Runs, run)
		switch at.items++; {
		case at.items > at.limit:
			run.Note = at.cutOff()
		case j.Calls != "":
			at.call(e, j, run)
		default:
			run.Runner, run.Steps = labels(e, at.job), at.planSteps(e)
			j.collect(e, &at.job.Outputs, func(n *syntax.Node) *syntax.Node { return n })
		}
		if j.Status == Fails {
			j.Count, j.Runs = new(0), nil
			return
		}
	}
}

func (p *planner) cutOff() string {
	if p.limit == maxItems {
		return fmt.Sprintf("not followed: the plan is over the limit of %d jobs and steps", maxItems)
	}
	return fmt.Sprintf("not followed: this workflow is over the limit of %d jobs and steps", maxWorkflowItems)
}

// collect evaluates the outputs of a job that runs once. In a matrix, the run that ends last would decide.
func (j *Job) collect(e *workflow.Evaluator, outputs *workflow.Table, value func(declared *syntax.Node) *syntax.Node) {
	if j.Count == nil || *j.Count != 1 {
		return
	}
	j.outputs = facts{}
	for _, output := range outputs.All {
		j.outputs[strings.ToLower(output.Name)] = expr.Concat(e.Node(value(output.Defs[0].Node)))
	}
}

func (at *position) planSteps(e *workflow.Evaluator) []Step {
	at.items += len(at.job.Steps)
	at.steps = make(map[*workflow.Step]Status, len(at.job.Steps))
	steps := make([]Step, len(at.job.Steps))
	for i, step := range at.job.Steps {
		e := *e // each step may follow as many variables as the first
		title := step.Title()
		steps[i] = Step{title, decide(&e, step.Node.Get("if")), title}
		if name := step.Node.Get("name"); e.Site(name).Template != nil {
			steps[i].Name = e.Shown(name)
		}
		at.steps[step] = steps[i].Status
	}
	return steps
}
