package workflow

import (
	"math"
	"path"
	"slices"
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/script"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

// Step is a step of a job or a composite action.
type Step struct {
	ID         string
	Node       *syntax.Node
	Job        *Job
	Index      int   // in Job.Steps
	Group      *Step // the `parallel` step that holds it
	Background bool
	Legs       []*matrix.Leg // the jobs of the matrix in which its condition can hold
	Call                     // set if the step uses an action
	Checkout   *Step         // the earlier checkout that provides a `./` action
	Code       *syntax.Node  // its `run`, or the script of actions/github-script
	Runs       []Run         // Code under each shell that reads it; usually one

	Env, Outputs Table

	done int // the index of the step after which its results can be read
}

// DoneBefore reports whether the step's outputs and variables have arrived when another step starts.
// All have by the end of the job, for which other is nil.
func (s *Step) DoneBefore(other *Step) bool { return other == nil || s.done < other.Index }

func (s *Step) precedes(other *Step) bool { return s != nil && (other == nil || s.Index < other.Index) }

// Input returns the value that the step passes under `with`, or nil.
func (s *Step) Input(name string) *syntax.Node { return s.Node.Get("with").Find(name) }

// Title returns the step's name, or failing that what it does.
func (s *Step) Title() string {
	for _, key := range []string{"name", "id", "uses", "run"} {
		if line, _, _ := strings.Cut(strings.TrimSpace(s.Node.Get(key).String()), "\n"); line != "" {
			return line
		}
	}
	for _, value := range s.Node.Entries() {
		return strings.TrimSpace(value.Name() + " " + value.String())
	}
	return "step"
}

// MayWrite reports whether the step may put names that cannot be seen into one of the runner's files.
func (s *Step) MayWrite(file script.File) bool {
	for _, run := range s.Runs {
		if run.Runs || run.Hidden&file != 0 {
			return true
		}
	}
	if file == script.Env && slices.ContainsFunc(schema.ExportNothing, s.Uses.Is) {
		return false
	}
	return s.UsesNode != nil || s.Node.Broken || s.Code != nil && s.Code.Broken
}

func (f *File) readSteps(job *Job, options Options) {
	f.scheduleSteps(job)
	var checkouts []*Step
	for _, step := range job.Steps {
		f.declareKeys(&step.Env, EnvVariable, step.Node.Get("env"))
		if f.readUses(&step.Call, step.Node) && options.Resolver != nil {
			f.resolveAction(step, checkouts, options.Resolver)
		}
		if step.Uses.Is("actions/checkout") {
			checkouts = append(checkouts[max(0, len(checkouts)-smallTable):], step)
		}
		f.referParams(step.Node, "with")
		step.Legs = f.legsThatMeet(step)
		f.readScript(step, options.Scripts)
		step.Outputs.open = step.UsesNode == nil && step.MayWrite(script.Output) || !f.Intact(step.Node)
		if job.firstExporter == nil && step.MayWrite(script.Env) {
			job.firstExporter = step
		}
	}
}

// scheduleSteps declares the ids, and works out when each step's results arrive.
func (f *File) scheduleSteps(job *Job) {
	var waiting []*Step
	for _, step := range job.Steps {
		if id := step.Node.Get("id"); id.String() != "" {
			step.ID = id.Text
			f.define(&job.StepIDs, StepID, id, id)
		}
		switch step.done, step.Background = step.Index, step.Node.Get("background").IsTrue(); {
		case step.Group != nil:
			step.done = step.Group.Index + len(step.Node.Parent.Items)
		case step.Background:
			step.done, waiting = math.MaxInt, append(waiting, step)
		}
	}
	for _, step := range job.Steps {
		for _, value := range step.Node.Entries() {
			switch {
			case value.Name() == "wait-all":
				for ; len(waiting) > 0 && waiting[0].Index < step.Index; waiting = waiting[1:] {
					waiting[0].done = min(waiting[0].done, step.Index)
				}
			case f.Site(value).Role() == schema.BackgroundRole:
				for _, name := range value.List() {
					if ref := f.refer(name, nil, f.Named(f.Site(value))); ref != nil && ref.Symbol != nil && !ref.Hidden {
						ref.Symbol.Step.done = min(ref.Symbol.Step.done, step.Index)
					}
				}
			}
		}
	}
}

// resolveAction finds the step's action. A `./` path lies in the workspace, where earlier checkouts put their files.
func (f *File) resolveAction(step *Step, checkouts []*Step, resolver Resolver) {
	uses, longest := step.Uses, -1
	if uses.Form == Workspace {
		for _, checkout := range checkouts {
			folder := path.Clean(strings.TrimPrefix(checkout.Input("path").String(), "${{ github.workspace }}/"))
			if folder == "." {
				folder = ""
			}
			rest, inside := strings.CutPrefix(path.Clean(step.Uses.Path)+"/", folder+"/")
			if (inside || folder == "") && len(folder) >= longest {
				step.Checkout, longest, uses.Path = checkout, len(folder), rest
			}
		}
	}
	step.Target = resolver.Resolve(uses, false)
	// Another repository, or another ref of this one, may hold anything at that path.
	if c := step.Checkout; c != nil && f.checksOutOther(c) {
		step.Target.Exact, step.Target.Missing = false, false
	} else if c != nil && c.Input("ref") != nil {
		step.Target.Missing = false
	}
}

func (f *File) checksOutOther(checkout *Step) bool {
	repository := checkout.Input("repository")
	return repository != nil && strings.Join(strings.Fields(repository.Text), "") != "${{github.repository}}"
}

func (f *File) legsThatMeet(step *Step) []*matrix.Leg {
	all, condition := step.Job.Legs(), step.Node.Get("if")
	if all == nil || condition == nil {
		return all
	}
	meets := make([]bool, len(all))
	for _, c := range f.Cases(all, func(e *Evaluator) expr.Value { return e.Condition(condition) }) {
		for _, leg := range c.Legs {
			meets[leg.Index] = c.Value.MayBe(true)
		}
	}
	legs := make([]*matrix.Leg, 0, len(all))
	for _, leg := range all {
		if meets[leg.Index] {
			legs = append(legs, leg)
		}
	}
	return legs
}
