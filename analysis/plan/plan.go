// Package plan works out what a workflow will do before it is pushed: the jobs of each matrix, the graph of
// jobs, and what an event runs. It also lays each out, so that the command line and the server show the same.
package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/workspace"
)

// Status says whether a workflow, a job or a step runs, given that all that runs before it succeeds.
type Status string

// The statuses.
const (
	Runs    Status = "runs"
	Skipped Status = "skipped"
	Unknown Status = "unknown"
	Fails   Status = "fails" // GitHub cannot start it
)

// Verdict is a status with its cause.
type Verdict struct {
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
}

// and returns the verdict on something that must pass both.
func (v Verdict) and(other Verdict) Verdict {
	switch {
	case v.Status == Unknown && other.Status == Unknown:
		return Verdict{Unknown, v.Reason + "; " + other.Reason}
	case v.Status == Runs, v.Status == Unknown && other.Status != Runs:
		return other
	}
	return v
}

func (v Verdict) mayRun() bool { return v.Status == Runs || v.Status == Unknown }

// Plan is what one event runs in a repository.
type Plan struct {
	Event     Event      `json:"event"`
	Workflows []Workflow `json:"workflows"`
	Runners   []Runner   `json:"runners"`
}

// Workflow is one file's answer to the event.
type Workflow struct {
	File string `json:"file"`
	Name string `json:"name,omitempty"`
	Verdict
	Jobs []*Job `json:"jobs,omitempty"`

	listens bool
}

// Job is a job as written. Its status, like a step's, holds if what contains it runs.
type Job struct {
	ID string `json:"id"`
	Verdict
	Needs []string `json:"needs,omitempty"`
	Calls string   `json:"calls,omitempty"`
	Count *int     `json:"count"` // nil if the matrix is not known; one run then stands for all
	Runs  []*Run   `json:"runs,omitempty"`

	size    string     // of its matrix, in words
	chain   Verdict    // whether it and all that it waits for succeed, as a job that needs it would say
	failure expr.Value // whether it or any of those fails
	result  expr.Value
	outputs facts
}

// Run is one job on GitHub: a job without a matrix, or one of a matrix.
type Run struct {
	Leg
	Runner string                `json:"runner,omitempty"` // with `?` for a label that is not known
	Steps  []Step                `json:"steps,omitempty"`
	Inputs map[string]expr.Value `json:"inputs,omitempty"` // of a called workflow, those that are known
	Jobs   []*Job                `json:"jobs,omitempty"`   // likewise
	Note   string                `json:"note,omitempty"`   // why those jobs are missing
}

// Step is a step in one run.
type Step struct {
	Name string `json:"name"`
	Verdict

	written string // the name before evaluation
}

// Runner counts the jobs for one set of labels.
type Runner struct {
	Labels  string `json:"runner"`
	Jobs    int    `json:"jobs"`              // that certainly run
	Maybe   int    `json:"maybe"`             // that may run besides
	Unknown bool   `json:"unknown,omitempty"` // there may be more still
}

// Make plans an event for some workflows. refuses gives the reason why GitHub does not accept a file, or "".
func Make(views []*workspace.View, event Event, refuses func(*workspace.View) string) (*Plan, error) {
	if err := event.normalize(); err != nil {
		return nil, err
	}
	if err := checkInputNames(views, &event); err != nil {
		return nil, err
	}
	plan := &Plan{Event: event, Workflows: []Workflow{}, Runners: []Runner{}}
	shared := &planner{Event: &event, given: event.assumed(), refuses: refuses, refusals: map[string]string{}}
	runners := map[string]*Runner{}
	for _, view := range views {
		w := shared.workflow(view)
		plan.Workflows = append(plan.Workflows, w)
		countRunners(runners, w.Jobs, w.Status == Runs, true)
	}
	for _, runner := range runners {
		plan.Runners = append(plan.Runners, *runner)
	}
	slices.SortFunc(plan.Runners, func(a, b Runner) int {
		return cmp.Or(b.Jobs-a.Jobs, b.Maybe-a.Maybe, strings.Compare(a.Labels, b.Labels))
	})
	return plan, nil
}

func checkInputNames(views []*workspace.View, event *Event) error {
	for _, name := range slices.Sorted(maps.Keys(event.Inputs)) {
		if !slices.ContainsFunc(views, func(v *workspace.View) bool { return declaration(v.Inputs.Find(name), event.Name) != nil }) {
			return fmt.Errorf("no workflow has an input %q under %s", name, event.Name)
		}
	}
	return nil
}

func countRunners(runners map[string]*Runner, jobs []*Job, certain, counted bool) {
	for _, job := range jobs {
		certain, counted := certain && job.Status == Runs, counted && job.Count != nil
		for _, run := range job.Runs {
			if countRunners(runners, run.Jobs, certain, counted); run.Jobs != nil {
				continue
			}
			labels := cmp.Or(run.Runner, "?")
			key := strings.ToLower(labels) // as GitHub matches labels
			if runners[key] == nil {
				runners[key] = &Runner{Labels: labels}
			}
			switch runner := runners[key]; {
			case !counted || job.Calls != "":
				runner.Unknown = true
			case certain:
				runner.Jobs++
			default:
				runner.Maybe++
			}
		}
	}
}
