package rules

import (
	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "invalid-concurrency",
	Severity: Error,
	Summary:  "GitHub refuses these concurrency settings.",
	Doc:      "`queue: max` keeps runs waiting and `cancel-in-progress: true` cancels them, so the two exclude each other. A group's name has at most 400 characters.",
	Bad:      "concurrency:\n  group: deploy\n  queue: max\n  cancel-in-progress: true",
	Good:     "concurrency:\n  group: deploy\n  queue: max",
	Check: func(p *Pass) {
		checkConcurrency(p, p.Root)
		for _, job := range p.Jobs {
			checkConcurrency(p, job.Node)
		}
	},
})

// groupOf returns the concurrency group of a workflow or a job, or nil.
func groupOf(owner *syntax.Node) *syntax.Node {
	concurrency := owner.Get("concurrency")
	if concurrency.IsMap() {
		return concurrency.Get("group")
	}
	return concurrency
}

func checkConcurrency(p *Pass, owner *syntax.Node) {
	concurrency := owner.Get("concurrency")
	if p.Site(concurrency).Shape == nil {
		return
	}
	if queue, cancel := concurrency.Get("queue"), concurrency.Get("cancel-in-progress"); queue.String() == "max" && cancel.IsTrue() {
		p.Report(queue.Span, "`queue: max` cannot be combined with `cancel-in-progress: true`").
			Offer("Remove `cancel-in-progress`", edit.Remove(p.Document, cancel)).
			Offer("Remove `queue`", edit.Remove(p.Document, queue))
	}
	if text, _ := p.Literal(groupOf(owner)); expr.Length(text) > schema.MaxGroupLength {
		p.Report(groupOf(owner).Head(), "a concurrency group has at most %d characters, and this one has %d", schema.MaxGroupLength, expr.Length(text))
	}
}
