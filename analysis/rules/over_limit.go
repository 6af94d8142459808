package rules

import (
	"strings"

	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var overLimit = register(&Rule{
	Code:     "over-limit",
	Severity: Error,
	Summary:  "The file passes one of GitHub's limits on size.",
	Doc: "GitHub refuses a workflow of more than 512,000 bytes or 50 levels of nesting, a scalar with more than 254 expressions, " +
		"and a concurrency group of more than 400 characters. A text that holds any `${{ }}` becomes one expression as a whole, " +
		"which may have 21,000 characters: in a long script, pass the values through `env` instead.\n\n" +
		"workflowls itself does not read a file of more than 1 MiB or 128 levels, or whose aliases add more than 100,000 nodes, " +
		"and stops after 2,000 YAML errors.",
	Check: func(p *Pass) {
		for _, e := range p.Errors {
			if e.Limit {
				p.Report(e.Span, "%s", e.Message)
			}
		}
		if p.Root == nil {
			return
		}
		maxDepth := schema.MaxActionDepth
		if !p.IsAction {
			if maxDepth = schema.MaxWorkflowDepth; len(p.Text) > schema.MaxWorkflowBytes {
				p.Report(p.Root.Head(), "this workflow has %d bytes, over GitHub's limit of %d", len(p.Text), schema.MaxWorkflowBytes)
			}
		}
		if n := deeperThan(p.Root, maxDepth); n != nil {
			p.Report(n.Head(), "this is nested deeper than GitHub's limit of %d levels", maxDepth)
		}
		for _, t := range p.Templates {
			if len(t.Exprs) > schema.MaxExpressions {
				p.Report(t.Head(), "this text has %d expressions, over GitHub's limit of %d", len(t.Exprs), schema.MaxExpressions)
			} else if !t.Whole && 2*len(t.Text) > expr.MaxLength && formatLength(t) > expr.MaxLength {
				p.Report(t.Head(), "a text with ${{ }} in it counts as one expression, and this one is over GitHub's limit of %d characters; "+
					"pass the values through `env`", expr.MaxLength)
			}
		}
	},
})

func deeperThan(n *syntax.Node, levels int) *syntax.Node {
	if levels == 0 && !n.IsScalar() {
		return n
	}
	for _, item := range n.Items {
		if item.IsScalar() {
			continue
		}
		if deep := deeperThan(item, levels-1); deep != nil {
			return deep
		}
	}
	return nil
}

// formatLength measures the call of format() into which GitHub rewrites a text with expressions.
func formatLength(t *workflow.Template) int {
	escaped := func(text string) int {
		return expr.Length(text) + strings.Count(text, "'") + strings.Count(text, "{") + strings.Count(text, "}")
	}
	length, at := len("format('')"), 0
	for _, e := range t.Exprs {
		length, at = length+escaped(t.Text[at:e.Start])+len("{0}, ")+expr.Length(strings.TrimSpace(e.Body.In(t.Text))), e.End
	}
	return length + escaped(t.Text[at:])
}
