package rules

import (
	"slices"

	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "expression-fails",
	Severity: Warning,
	Summary:  "A function call fails when it is evaluated.",
	Doc: "The job or step fails with it. `fromJSON` needs valid JSON, and fails on empty text. `format` needs a value for each " +
		"placeholder, and a doubled brace for a literal one; a value that it does not use is a hint. Each test of `case` must be a real boolean.",
	Bad:  "- run: echo ${{ format('{0}-{1}', github.sha) }}",
	Good: "- run: echo ${{ format('{0}-{1}', github.sha, github.run_id) }}",
	Check: func(p *Pass) {
		for t, call := range p.Each(expr.Call) {
			if call.Calls("format") && call.Args[0].IsString() {
				checkUnusedValues(p, t, call)
			}
			// With a variable first argument, the expression around the call may be guarding it.
			if call.Calls("case") || (call.Calls("format") || call.Calls("fromJSON")) && (call.Args[0].IsString() || whole(call).Parent == nil) {
				checkEvaluates(p, t, call)
			}
		}
	},
})

func checkEvaluates(p *Pass, t *workflow.Template, call *expr.Node) {
	for _, c := range p.Cases(t.Legs(), func(e *workflow.Evaluator) expr.Value { return e.Expr(call) }) {
		if c.Err != nil && c.Err.Stage == expr.Evaluation {
			p.Report(t.Source(c.Err.Span), "%s%s", c.Err.Message, p.inJobs(t.Job, c.Legs))
			return
		}
	}
	for i := 0; call.Calls("case") && i < len(call.Args)-1; i += 2 {
		if kinds := p.Kinds(call.Args[i]); !kinds.Has(schema.Bool) {
			p.Report(t.Source(call.Args[i].Span), "a test of case() must be a boolean, and this is %s", (kinds &^ schema.Null).Phrase())
		}
	}
}

func checkUnusedValues(p *Pass, t *workflow.Template, call *expr.Node) {
	pieces, ok := expr.SplitFormat(call.Args[0].Value.Text())
	for i, value := range call.Args[1:] {
		if ok && !slices.ContainsFunc(pieces, func(piece expr.Piece) bool { return piece.Arg == i }) {
			p.Report(t.Source(value.Outer), "the format string has no {%d}, so this value is not used", i).As(Hint).Unused = true
		}
	}
}
