package workflow

import (
	"workflowls/analysis/expr"
	"workflowls/analysis/matrix"
	"workflowls/schema"
)

var anySystem = expr.OneOfStrings(schema.Linux, schema.Windows, schema.MacOS)

// System returns what `runner.os` may be in one leg of the job, or with nil in any.
func (j *Job) System(leg *matrix.Leg) expr.Value {
	switch {
	case j == nil || j.system.Kinds() == 0:
		return anySystem
	case leg != nil && leg.Index < len(j.systems):
		return j.systems[leg.Index]
	}
	return j.system
}

// Labels returns the labels in one possible value of `runs-on`, each a value that may be unknown.
func Labels(runsOn expr.Value) []expr.Value {
	if runsOn.Is(schema.Object) {
		runsOn = runsOn.Get(expr.String("labels"))
	}
	switch {
	case runsOn.Is(schema.Array):
		return runsOn.Items()
	case runsOn.Is(schema.Null):
		return nil
	}
	return []expr.Value{runsOn}
}

// runnerFact returns what the labels in a value of `runs-on` say of the runner, or otherwise if they leave it open.
func runnerFact(runsOn expr.Value, fact func(*schema.Label) string, otherwise expr.Value) expr.Value {
	var found []expr.Value
	for _, alternative := range runsOn.Alternatives() {
		known := ""
		for _, text := range Labels(alternative) {
			if label := schema.FindLabel(text.Text()); label != nil && known == "" {
				known = fact(label)
			}
		}
		if known == "" {
			return otherwise
		}
		found = append(found, expr.String(known))
	}
	return expr.OneOf(found...)
}

func systemOf(runsOn expr.Value) expr.Value {
	return runnerFact(runsOn, func(l *schema.Label) string { return l.OS }, anySystem)
}

func (f *File) readRunner(job *Job) {
	runsOn := job.Node.Get("runs-on")
	var all []expr.Value
	job.systems = make([]expr.Value, len(job.Legs()))
	for _, c := range f.Cases(job.Legs(), func(e *Evaluator) expr.Value { return systemOf(e.Node(runsOn)) }) {
		all = append(all, c.Value)
		for _, leg := range c.Legs {
			job.systems[leg.Index] = c.Value
		}
	}
	job.system = expr.OneOf(all...)
}
