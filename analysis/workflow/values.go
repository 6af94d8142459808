package workflow

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/schema"
)

// supply tells the expression evaluator what the names in this file stand for.
func (e *Evaluator) supply(n *expr.Node) (expr.Value, bool) {
	if n.Op == expr.Call {
		if e.Status == nil || n.Function.Needs != schema.Status {
			return expr.Null, false
		}
		return e.Status(n.Function.Name), true
	}
	ref := e.RefOf(n)
	if ref == nil {
		return expr.Unknown(schema.Any), n.Op == expr.Context
	}
	if ref.Root().Hidden { // following a context that is not allowed here could lead back to this very key
		return expr.Unknown(schema.Any), true
	}
	if e.Assume != nil {
		if value, ok := e.Assume(ref); ok {
			return value, true
		}
	}
	switch s := ref.Symbol; {
	case ref.Many, ref.Name == "" && s == nil:
		return expr.Null, false
	case s == nil || ref.Hidden:
		// A name that does not exist is null on GitHub. It has a finding of its own, which this keeps from spreading.
		return expr.Unknown(kindsOf(ref.Holds) | schema.Null), true
	case s.Kind == MatrixKey:
		return e.matrixValue(ref)
	case s.Kind == EnvVariable:
		return e.envValue(ref), true
	case s.Kind == Input && ref.ViaEvent():
		return e.eventInputValue(s), true
	case s.Kind == Input:
		return s.value, true
	case s.Kind == Builtin:
		return e.builtinValue(ref), true
	case s.Kind == PayloadField && ref.Is("github.event.action"):
		return e.activity(), true
	case s.Kind == JobID, s.Kind == StepID:
		return expr.Unknown(s.Kinds), true
	}
	return expr.Unknown(ref.Symbol.Kinds | schema.Null), true
}

func (e *Evaluator) matrixValue(ref *Ref) (expr.Value, bool) {
	switch {
	case ref.Of.Of != nil: // a nested key is read from the value above it
		return expr.Null, false
	case e.Leg == nil:
		return ref.Symbol.value, true
	case !slices.Contains(e.read, ref.Symbol.Name):
		e.read = append(e.read, ref.Symbol.Name)
	}
	if cell := e.Leg.Cell(ref.Name); cell != nil {
		return cell.Value, true
	}
	return expr.Null, true
}

// envValue follows a variable to its `env` entry, unless a script may have changed it.
func (e *Evaluator) envValue(ref *Ref) expr.Value {
	s := ref.Symbol
	ownStep := s.Step != nil && s.Defs[0].Writer == nil
	if e.follows++; e.follows > maxFollows || s.Name != ref.Name || !ownStep && (s.WrittenBefore(ref.Site) || ref.Site.Job.HidesExports(ref.Site.Step)) {
		return expr.Unknown(schema.String | schema.Null)
	}
	err := e.Err // one in the definition is not this expression's
	value := expr.Concat(e.Node(s.Defs[0].Node))
	e.Err = err
	return value
}

func (e *Evaluator) eventInputValue(input *Symbol) expr.Value {
	if e.AnyEvent() {
		return expr.Unknown(schema.String | schema.Null)
	}
	var values []expr.Value
	for _, value := range input.value.Alternatives() {
		if !value.Is(schema.Null) {
			value = expr.Concat(value)
		}
		values = append(values, value)
	}
	return expr.OneOf(values...)
}

func (e *Evaluator) builtinValue(ref *Ref) expr.Value {
	job, property := ref.Site.Job, ref.Symbol.Property
	general := expr.Unknown(property.Kinds)
	if property.Values != nil {
		general = expr.OneOfStrings(property.Values...)
	}
	switch {
	case ref.Is("github.event_name"):
		return e.events
	case ref.Is("runner.debug"):
		return expr.OneOf(expr.String("1"), expr.Null)
	case job == nil || e.IsAction:
	case ref.Is("runner.os") && e.Leg == nil && e.Assume == nil:
		return job.System(nil)
	case ref.Is("runner.os"):
		return systemOf(e.Node(job.Node.Get("runs-on")))
	case ref.Is("runner.arch"):
		return runnerFact(e.Node(job.Node.Get("runs-on")), func(l *schema.Label) string { return l.Arch }, general)
	case ref.Is("github.job") && ref.Site.Step != nil:
		return expr.String(job.ID)
	case ref.Is("strategy.job-total") && job.Legs() != nil:
		return expr.Number(job.Matrix.Count)
	case e.Leg == nil:
	case ref.Is("matrix"):
		e.readsLeg = true
		return e.Leg.Value()
	case ref.Is("strategy.job-index"):
		e.readsLeg = true
		return expr.Number(float64(e.Leg.Index))
	}
	return general
}
