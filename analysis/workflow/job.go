package workflow

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
)

// Job is a job of a workflow, or the `runs` of an action.
type Job struct {
	ID     string
	Node   *syntax.Node
	Needs  []*Job  // those that exist
	Steps  []*Step // in order, with those inside `parallel` after their group
	Matrix *Matrix // nil without one
	Call           // set if the job calls a workflow

	StepIDs, MatrixKeys, Outputs, Services, Env Table
	Exported                                    Table // what scripts write to GITHUB_ENV and no `env` above them defines

	needed  map[*Job]bool // Needs as a set, only if there are many
	system  expr.Value    // runner.os over all legs
	systems []expr.Value  // by leg

	firstExporter *Step // the first step that may set variables unseen, as any action or program can
	firstHider    *Step // the first whose script is seen to write variables with computed names
}

// Call is a `uses` with what it names.
type Call struct {
	UsesNode *syntax.Node // nil if there is none
	Uses     Uses
	Target   Target
}

// AllCalls yields the `uses` of the jobs, then those of the steps.
func (f *File) AllCalls(yield func(*Call) bool) {
	for _, job := range f.Jobs {
		if job.UsesNode != nil && !yield(&job.Call) {
			return
		}
	}
	for _, step := range f.Steps {
		if step.UsesNode != nil && !yield(&step.Call) {
			return
		}
	}
}

// Legs returns the jobs of the matrix, or nil if there is none or they cannot be listed.
func (j *Job) Legs() []*matrix.Leg {
	if j == nil || j.Matrix == nil {
		return nil
	}
	return j.Matrix.Legs
}

// Environment returns the name of the job's deployment environment, in either spelling, or nil.
func (j *Job) Environment() *syntax.Node {
	n := j.Node.Get("environment")
	if n.IsMap() {
		return n.Get("name")
	}
	return n
}

// DirectlyNeeds reports whether other is listed under the job's `needs`.
func (j *Job) DirectlyNeeds(other *Job) bool {
	if j.needed != nil {
		return j.needed[other]
	}
	return slices.Contains(j.Needs, other)
}

// Ancestors returns the jobs that this one waits for, directly or not. In a cycle, it is among them.
func (j *Job) Ancestors() map[*Job]bool {
	seen := map[*Job]bool{}
	for queue := []*Job{j}; len(queue) > 0; queue = queue[1:] {
		for _, need := range queue[0].Needs {
			if !seen[need] {
				seen[need], queue = true, append(queue, need)
			}
		}
	}
	return seen
}

// HidesExports reports whether a script before this step, or with nil any, writes variables with computed names.
func (j *Job) HidesExports(step *Step) bool { return j != nil && j.firstHider.precedes(step) }

func (f *File) declareJob(job *Job, options Options) {
	if f.IsAction {
		return
	}
	f.define(&f.JobIDs, JobID, job.Node.Key, job.Node)
	f.declareKeys(&job.Outputs, JobOutput, job.Node.Get("outputs"))
	f.declareKeys(&job.Services, Service, job.Node.Get("services"))
	f.declareKeys(&job.Env, EnvVariable, job.Node.Get("env"))
	if f.readUses(&job.Call, job.Node) && options.Resolver != nil && job.Uses.NamesWorkflow() {
		job.Target = options.Resolver.Resolve(job.Uses, true)
	}
	f.referParams(job.Node, "with", "secrets")
}

// readUses reports whether the job or step has a `uses` that can be looked up.
func (f *File) readUses(call *Call, owner *syntax.Node) bool {
	if n := owner.Get("uses"); f.Site(n).Shape != nil {
		text, _ := f.Literal(n)
		call.UsesNode, call.Uses = n, ParseUses(text)
	}
	return call.Uses.Form == Remote || call.Uses.IsLocal()
}

// referParams indexes the keys that a job or step passes on.
func (f *File) referParams(owner *syntax.Node, keys ...string) {
	for _, key := range keys {
		if mapping := f.Site(owner.Get(key)); mapping.Shape != nil {
			names := f.Params(mapping)
			for _, value := range mapping.Entries() {
				f.refer(value.Key, nil, names)
			}
		}
	}
}

func (f *File) resolveNeeds(job *Job) {
	needs := f.Site(job.Node.Get("needs"))
	if needs.Shape == nil {
		return
	}
	if len(needs.Items) > smallTable {
		job.needed = map[*Job]bool{}
	}
	for _, name := range needs.List() {
		ref := f.refer(name, nil, f.Named(needs))
		if ref == nil || ref.Symbol == nil || job.DirectlyNeeds(ref.Symbol.Job) {
			continue
		}
		if job.Needs = append(job.Needs, ref.Symbol.Job); job.needed != nil {
			job.needed[ref.Symbol.Job] = true
		}
	}
}
