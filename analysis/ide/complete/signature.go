package complete

import (
	"slices"
	"strings"

	"workflowls/analysis/workspace"
	"workflowls/schema"
)

// Signature returns the function whose arguments hold offset, or nil, and which of its Params is being written.
// That is past the last one if the call has too many arguments.
func Signature(view *workspace.View, offset int) (function *schema.Function, param int) {
	x := expressionAt(view, offset)
	if x == nil {
		return nil, 0
	}
	for _, b := range slices.Backward(x.open) {
		if function = schema.FindFunction(x.callee(b)); function == nil || x.Text[b.at] != '(' {
			continue
		}
		if last := len(function.Params) - 1; last >= 0 && strings.HasSuffix(function.Params[last], "...") {
			return function, min(len(b.commas), last)
		}
		return function, len(b.commas)
	}
	return nil, 0
}
