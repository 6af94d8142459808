package workflow

import "workflowls/analysis/expr"

// AllSucceeds is an Evaluator's Status in a run where nothing fails or is cancelled.
func AllSucceeds(function string) expr.Value {
	return expr.Bool(function == "success" || function == "always")
}
