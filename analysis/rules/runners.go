package rules

import (
	"iter"
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

// runnerChoice is one set of labels that a job may ask for.
type runnerChoice struct {
	job    *workflow.Job
	node   *syntax.Node // `runs-on`, or the input that becomes a called workflow's
	labels []string     // those that are known
	open   bool         // there is also a group, or a label that is not known
	workflow.Case
}

// runnerChoices yields what a job may ask for, through its matrix and the options and defaults of inputs.
func (p *Pass) runnerChoices(job *workflow.Job) iter.Seq[*runnerChoice] {
	return func(yield func(*runnerChoice) bool) {
		choice := &runnerChoice{job: job}
		for _, choice.node = range p.runnerNodes(job) {
			for _, choice.Case = range p.Cases(job.Legs(), func(e *workflow.Evaluator) expr.Value { return orByDefault(e, choice.node) }) {
				for _, runsOn := range choice.Value.Alternatives() {
					choice.labels = choice.labels[:0]
					choice.open = runsOn.Is(schema.Object) && !runsOn.Get(expr.String("group")).Is(schema.Null)
					for _, label := range workflow.Labels(runsOn) {
						if label.Is(schema.String) {
							choice.labels = append(choice.labels, label.Text())
						} else {
							choice.open = true
						}
					}
					if !yield(choice) {
						return
					}
				}
			}
		}
	}
}

// orByDefault evaluates a node, adding the value that it has when no input is given.
func orByDefault(e *workflow.Evaluator, n *syntax.Node) expr.Value {
	value := e.Node(n)
	if value.IsKnown() || len(e.Inputs.All) == 0 {
		return value
	}
	e.Assume = func(ref *workflow.Ref) (expr.Value, bool) {
		if s := ref.Symbol; s != nil && s.Kind == workflow.Input && s.Kinds.Has(schema.String) && len(s.Defs) > 0 {
			if fallback := s.Defs[0].Node.Get("default"); fallback.String() != "" && e.Site(fallback).Template == nil {
				return expr.FromScalar(fallback), true
			}
		}
		return expr.Null, false
	}
	return expr.OneOf(value, e.Node(n))
}

// runnerNodes returns a job's `runs-on`, or the inputs that a called workflow takes as one.
func (p *Pass) runnerNodes(job *workflow.Job) (nodes []*syntax.Node) {
	if runsOn := job.Node.Get("runs-on"); p.Site(runsOn).Shape != nil {
		return []*syntax.Node{runsOn}
	}
	with := job.Node.Get("with")
	if with == nil {
		return nil
	}
	callee := p.Callee(&job.Call)
	if callee == nil {
		return nil
	}
	for _, inner := range callee.Jobs {
		if tree := callee.Site(inner.Node.Get("runs-on")).Template.Tree(); tree != nil {
			if ref := callee.RefOf(tree); ref != nil && ref.Is("inputs.*") && with.Find(ref.Name) != nil && !slices.Contains(nodes, with.Find(ref.Name)) {
				nodes = append(nodes, with.Find(ref.Name))
			}
		}
	}
	return nodes
}

// loneLabel is a label that selects a runner by itself, as those of GitHub's own runners do.
type loneLabel struct {
	origin
	text string
	jobs string // names those of the matrix that ask for it
}

// loneLabels yields those that a test picks, each once, unless the repository has declared them as its own.
func (p *Pass) loneLabels(picks func(label string) bool) iter.Seq[loneLabel] {
	return func(yield func(loneLabel) bool) {
		for _, job := range p.Jobs {
			var found []loneLabel
			var legs [][]*matrix.Leg
			for choice := range p.runnerChoices(job) {
				if len(choice.labels) != 1 || choice.open || !picks(choice.labels[0]) || p.Config().OwnsLabel(choice.labels[0]) {
					continue
				}
				label := loneLabel{origin: p.originOf(choice.labels[0], choice.node, choice.Cells), text: choice.labels[0]}
				if i := slices.Index(found, label); i >= 0 {
					legs[i] = append(legs[i], choice.Legs...)
				} else {
					found, legs = append(found, label), append(legs, slices.Clip(choice.Legs))
				}
			}
			for i, label := range found {
				if label.jobs = p.inJobs(job, legs[i]); !yield(label) {
					return
				}
			}
		}
	}
}

// onHostedRunner reports whether a job runs on GitHub's own runners whatever its matrix and inputs are.
func (p *Pass) onHostedRunner(job *workflow.Job) (hosted bool) {
	for choice := range p.runnerChoices(job) {
		if choice.open || len(choice.labels) != 1 || !schema.FindLabel(choice.labels[0]).IsHosted() || p.Config().OwnsLabel(choice.labels[0]) {
			return false
		}
		hosted = true
	}
	return hosted && !p.Snapshot.Actions.EnterpriseServer()
}

// onSystems picks, of some legs of a job, those whose runner certainly has one of the systems, and words the finding's end.
// It returns "" if there are none. Without legs, it judges the job as a whole.
func (p *Pass) onSystems(job *workflow.Job, legs []*matrix.Leg, systems ...string) string {
	var found []string
	has := func(leg *matrix.Leg) bool {
		system := job.System(leg)
		if !system.Is(schema.String) || !slices.Contains(systems, system.Text()) {
			return false
		}
		if !slices.Contains(found, system.Text()) {
			found = append(found, system.Text())
		}
		return true
	}
	var affected []*matrix.Leg
	for _, leg := range legs {
		if has(leg) {
			affected = append(affected, leg)
		}
	}
	if job.Legs() == nil {
		has(nil)
	}
	return list(found, "and") + p.inJobs(job, affected)
}

// legsThatRun returns the legs in which a step is to be taken as running, and false if there are none.
// A condition that cannot be evaluated may be there to tell systems apart, so it counts only if they are all the same.
func (p *Pass) legsThatRun(step *workflow.Step) (legs []*matrix.Leg, runs bool) {
	condition := step.Node.Get("if")
	if condition == nil {
		return step.Legs, true
	}
	// Evaluating the condition for one leg costs about as much as this many comparisons of names.
	const cost = 30
	if p.comparisons += cost * len(step.Legs); p.comparisons > maxComparisons || step.Legs != nil && len(step.Legs) == 0 {
		return nil, false
	}
	oneSystem := step.Job.System(nil).IsKnown()
	for _, c := range p.Cases(step.Legs, func(e *workflow.Evaluator) expr.Value {
		e.Status = func(string) expr.Value { return expr.Bool(true) }
		return e.Condition(condition)
	}) {
		if !c.Value.MayBe(false) || oneSystem && c.Value.MayBe(true) {
			legs, runs = append(legs, c.Legs...), true
		}
	}
	return legs, runs
}
