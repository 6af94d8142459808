package plan

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/internal/plain"
	"workflowls/schema"
)

// status answers the status functions in a job's condition.
func (j *Job) status(function string) expr.Value {
	switch function {
	case "success":
		if j.chain.Status == Unknown {
			return expr.Unknown(schema.Bool)
		}
		return expr.Bool(j.chain.Status == Runs)
	case "failure":
		return j.failure
	}
	return expr.Bool(function == "always")
}

// conclude sets what later jobs see of this one.
func (j *Job) conclude() {
	status, fails := j.Status, false
	for _, run := range j.Runs {
		fails = fails || slices.ContainsFunc(run.Jobs, func(inner *Job) bool { return inner.failure.MayBe(true) })
		if run.Jobs != nil && !slices.ContainsFunc(run.Jobs, func(inner *Job) bool { return inner.Status == Runs }) {
			status = Unknown // a call in which nothing runs may count as skipped
		}
	}
	j.result = resultOf(status)
	if status == Fails {
		j.failure = expr.Bool(true)
	} else if fails && j.failure.MayBe(false) {
		status, j.failure, j.result = Unknown, expr.Unknown(schema.Bool), expr.OneOf(j.result, resultOf(Fails))
	}
	switch status {
	case Skipped:
		j.chain = Verdict{Skipped, "waits for " + j.ID + ", which is skipped"}
	case Fails:
		j.chain = Verdict{Skipped, "waits for " + j.ID + ", which fails"}
	case Unknown:
		if j.chain.Status != Skipped {
			j.chain = Verdict{Unknown, "waits for " + j.ID + ", which may not run"}
		}
	}
}

func checksStatus(e *workflow.Evaluator, condition *syntax.Node) bool {
	t := e.Site(condition).Template
	return t != nil && slices.ContainsFunc(t.Exprs, func(x workflow.Expression) bool { return x.Tree.ChecksStatus() })
}

// decide evaluates an `if`.
func decide(e *workflow.Evaluator, condition *syntax.Node) Verdict {
	value := e.Condition(condition)
	if !value.MayBe(false) {
		return Verdict{Status: Runs}
	}
	text := "if: " + plain.Clip(condition.String(), 160)
	if !value.MayBe(true) {
		return Verdict{Skipped, text}
	}
	if names := unknowns(e, condition); names != "" {
		return Verdict{Unknown, "depends on " + names + ", by " + text}
	}
	return Verdict{Unknown, text}
}
