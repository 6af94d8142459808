package rules

import (
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "text-around-condition",
	Severity: Warning,
	Summary:  "A condition has text outside `${{ }}`, so it is always true.",
	Doc: "The pieces are joined into one string, and any string that is not empty is true. Write the whole condition inside one " +
		"`${{ }}`, or without any.\n\nThe line break that `|` and `>` leave at the end counts as text in a composite action. In a " +
		"workflow GitHub is said to trim it, so there it is only information; `|-` and `>-` are safe everywhere.",
	Bad:  "- run: make\n  if: ${{ github.ref_name }} == 'main'",
	Good: "- run: make\n  if: ${{ github.ref_name == 'main' }}",
	Check: func(p *Pass) {
		for _, site := range p.With(schema.ConditionRole) {
			switch t := site.Template; {
			case t == nil || t.Whole && !t.Padded || t.HasError(nil):
			case t.Padded:
				reportPadding(p, t)
			case !p.Evaluator().Node(t.Node).MayBe(false):
				d := p.Report(t.Content(), "the text outside ${{ }} makes this condition a string, which is always true")
				if joined, ok := joinCondition(t); ok {
					d.Offer("Make it one expression", edit.Within(p.Document, t.Node, trimmed(t.Text), joined))
				}
			}
		}
	},
})

func trimmed(text string) syntax.Span {
	return syntax.Span{Start: len(text) - len(strings.TrimLeft(text, " \t\n")), End: len(strings.TrimRight(text, " \t\n"))}
}

func reportPadding(p *Pass, t *workflow.Template) {
	d := p.Report(t.Source(t.Exprs[0].Span), "the white space around ${{ }} makes this condition a string, which is always true")
	if !p.IsAction {
		d.As(Information).Message = "white space around ${{ }} can make a condition always true; leave it out, with |- or >- if need be"
	}
	switch {
	case !t.IsBlockScalar():
		d.Repair("Remove the white space", edit.Set(p.Document, t.Node, strings.TrimSpace(t.Text)))
	case t.Text == t.Exprs[0].In(t.Text)+"\n" && p.Text[t.Start+1] != '+':
		d.Repair("Drop the final line break", edit.Insert(t.Start+1, "-"))
	}
}

// joinCondition takes the braces out of a condition, and the quotes around any `'${{ }}'`.
func joinCondition(t *workflow.Template) (string, bool) {
	joined, at := "", 0
	for _, e := range t.Exprs {
		before, body := t.Text[at:e.Start], strings.TrimSpace(e.Body.In(t.Text))
		if at = e.End; strings.Count(joined+before, "'")%2 == 1 {
			if !strings.HasSuffix(before, "'") || !strings.HasPrefix(t.Text[at:], "'") {
				return "", false
			}
			before, at = before[:len(before)-1], at+1
		}
		chained := strings.Trim(before+t.Text[at:min(at+3, len(t.Text))], " \n&|") == ""
		if e.Tree.Op >= expr.Compare && e.Tree.Outer == e.Tree.Span && (e.Tree.Op != expr.Compare || !chained) {
			body = "(" + body + ")"
		}
		joined += before + body
	}
	joined = strings.Join(strings.Split(strings.TrimSpace(joined+t.Text[at:]), "\n"), " ")
	_, err := expr.Parse(joined)
	if !t.IsBlockScalar() {
		joined = "${{ " + joined + " }}"
	}
	return joined, err == nil && len(t.Exprs) <= schema.MaxExpressions
}
