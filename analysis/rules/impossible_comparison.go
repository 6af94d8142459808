package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/syntax"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = register(&Rule{
	Code:     "impossible-comparison",
	Severity: Warning,
	Summary:  "A value is compared with something that it never is.",
	Doc: "The comparison always goes the same way: the matrix lacks the value, the event does not start this workflow, no job has " +
		"that result, or a ref never has that form (`github.ref` starts with `refs/`; `ref_name`, `head_ref` and `base_ref` do not).\n\n" +
		"It is a warning if the value is a near miss or can never occur, or if it keeps a step or a job from ever running. " +
		"A test for something that is merely absent from this workflow is information.",
	Bad:  "- run: make\n  if: runner.os == 'Ubuntu'",
	Good: "- run: make\n  if: runner.os == 'Linux'",
	Check: func(p *Pass) {
		for t, n := range p.Each(expr.Compare) {
			if subject, literal, ok := againstLiteral(n); ok && !mixesTypes(p, subject, literal) {
				checkCompared(p, t, n, subject, literal)
			}
		}
		for t, call := range p.Each(expr.Call) {
			if call.Function.Returns != schema.Bool || len(call.Args) != 2 || call.Function.Needs != 0 {
				continue
			}
			if subject, literal := call.Args[0], call.Args[1]; literal.IsString() {
				checkCompared(p, t, call, subject, literal)
			} else if call.Calls("contains") && subject.Calls("fromJSON") && subject.Args[0].IsString() {
				checkListed(p, t, subject, literal)
			}
		}
	},
})

// checkCompared checks an equality, or a call of contains, startsWith or endsWith.
func checkCompared(p *Pass, t *workflow.Template, test, subject, literal *expr.Node) {
	ref := p.RefOf(subject)
	if ref == nil || ref.Symbol == nil || ref.Hidden || ref.Holds == workflow.EnvVariable {
		return
	}
	text, exact := literal.Value.Text(), test.Op == expr.Compare || ref.Many
	report := func(format string, args ...any) *Diagnostic {
		span := literal.Span
		if literal.IsString() && text != "" {
			span = literal.NameSpan
		}
		return p.Report(t.Source(span), "%s %s", ref.Path(), fmt.Sprintf(format, args...))
	}
	if literal.IsString() && text != "" && (exact || test.Calls("startsWith")) && checkRefForm(p, t, ref, literal, exact) {
		return
	}
	if possible, sure := fixedValues(p, ref); exact && literal.IsString() && text != "" && possible != nil && !hasFold(possible, text) {
		if best, isSlip := p.Slip(text, possible); isSlip {
			report("is never %s", literal.Value).Meant(best)
		} else if sure {
			p.Suggest(report("is never %s", literal.Value), text, possible)
		}
		return
	}
	if ref.Is("github.event_name") && strings.EqualFold(text, "workflow_call") {
		report("is never 'workflow_call': in a called workflow it is the caller's event").As(p.deadCode())
		return
	}
	checkAgainstValues(p, t, test, ref, literal, report)
}

// checkAgainstValues compares a literal with the values that this workflow can give the subject.
func checkAgainstValues(p *Pass, t *workflow.Template, test *expr.Node, ref *workflow.Ref, literal *expr.Node, report func(string, ...any) *Diagnostic) {
	if ref.Holds != workflow.MatrixKey && ref.Holds != workflow.Input && ref.Holds != workflow.Builtin && !ref.Is("github.event.action") || ref.Many {
		return
	}
	var known []string
	text, values := literal.Value.Text(), p.Value(ref.Expr)
	if slices.ContainsFunc(values.Alternatives(), literal.Value.Same) {
		return
	}
	for _, value := range values.Alternatives() {
		if value.Is(schema.Scalar&^schema.Null) && value.Text() != "" {
			known = append(known, value.Text())
		}
	}
	if ref.Holds == workflow.MatrixKey { // these include the values of a matrix that is large or partly computed
		for _, cell := range ref.Symbol.Cells {
			if cell.Value.Is(schema.String) && values.Choices() == nil {
				known = append(known, cell.Value.Text())
			}
		}
	}
	if len(known) == 0 || hasFold(known, text) || p.sharedText(t) {
		return
	}
	result := p.Value(test)
	if test.Name == "!=" {
		result = expr.Negate(result)
	}
	if !result.MayBe(false) {
		return
	}
	verb := map[string]string{"contains": "never contains", "startswith": "never starts with", "endswith": "never ends with"}[strings.ToLower(test.Name)]
	best, isSlip := p.Slip(text, known)
	switch {
	case test.Op == expr.Compare && isSlip && literal.IsString():
		report("is never %s", literal.Value).Meant(best)
	case !result.MayBe(true):
		if test.Op == expr.Compare {
			verb = "is never"
		}
		d := report("%s %s here: it is %s", verb, literal.Value, clip(some(known, "or")))
		if p.neverMet(t.Site) && !switchedOff(p, t.Exprs[0].Tree) {
			d.As(p.deadCode()).Message += ", so this never runs"
		} else {
			d.As(Information)
		}
	}
}

// sharedText reports whether an alias uses the same expression in another place, where values may differ.
func (p *Pass) sharedText(t *workflow.Template) bool {
	return t.Copied || slices.ContainsFunc(p.Anchors, func(a *syntax.Anchor) bool { return len(a.Aliases) > 0 && a.Node.Overlaps(t.Span) })
}

func hasFold(texts []string, text string) bool {
	return slices.ContainsFunc(texts, func(other string) bool { return strings.EqualFold(other, text) })
}

var eventNames = sync.OnceValue(func() []string {
	names := []string{"dynamic"} // the event of Dependabot's and code scanning's own runs
	for _, event := range schema.Events.Fields {
		names = append(names, event.Name)
	}
	return slices.Clip(names)
})

// fixedValues returns all that a property can be in any workflow, and whether that list is beyond doubt.
func fixedValues(p *Pass, ref *workflow.Ref) (values []string, sure bool) {
	switch {
	case ref.Is("github.event_name"):
		return eventNames(), true
	case ref.Is("github.event.action") && !p.AnyEvent() && p.Trigger("repository_dispatch") == nil:
		for _, trigger := range p.Triggers {
			if types := schema.Events.Field(trigger.Name).Shape.Field("types"); types != nil {
				for _, value := range types.Shape.Values {
					values = append(values, value.Name)
				}
			}
		}
		return values, false
	}
	return ref.Symbol.Values(), ref.Symbol.Kind == workflow.Builtin
}

// checkRefForm reports a full ref compared with a short name, and the reverse.
func checkRefForm(p *Pass, t *workflow.Template, ref *workflow.Ref, literal *expr.Node, exact bool) bool {
	text := literal.Value.Text()
	lower, span := strings.ToLower(text), t.Source(literal.NameSpan)
	switch {
	case strings.Contains(text, "*") && (ref.Is("github.ref") || ref.Is("github.ref_name") || ref.Is("github.head_ref") || ref.Is("github.base_ref")):
		p.Report(span, "a * is no wildcard here, and no ref has one in its name; use startsWith() with the text before it")
	case ref.Is("github.ref"):
		for _, prefix := range []string{"refs/heads/", "refs/tags/", "refs/pull/"} {
			if strings.HasPrefix(lower, prefix) || !exact && strings.HasPrefix(prefix, lower) {
				return false
			}
		}
		d := p.Report(span, "github.ref starts with refs/heads/, refs/tags/ or refs/pull/, so it never matches %s", literal.Value)
		if !strings.Contains(text, "/") {
			d.Offer("Compare github.ref_name instead", edit.Within(p.Document, t.Node, ref.Expr.Span, "github.ref_name"))
		}
	case ref.Is("github.ref_name"), ref.Is("github.head_ref"), ref.Is("github.base_ref"), ref.Is("github.event.pull_request.*.ref"), ref.Is("github.event.workflow_run.head_branch"):
		parts := strings.SplitN(text, "/", 3)
		if len(parts) < 3 || parts[0] != "refs" {
			return false
		}
		d := p.Report(span, "%s is a short name, without refs/%s/", ref.Path(), parts[1])
		if parts[2] != "" {
			d.Offer("Change to "+parts[2], edit.Within(p.Document, t.Node, literal.Span, expr.Quote(parts[2])))
		}
	default:
		return false
	}
	return true
}

// checkListed checks the items of `contains(fromJSON('[...]'), subject)`.
func checkListed(p *Pass, t *workflow.Template, items, subject *expr.Node) {
	ref := p.RefOf(subject)
	if ref == nil || ref.Symbol == nil {
		return
	}
	possible, sure := fixedValues(p, ref)
	for _, cell := range ref.Symbol.Cells {
		possible = append(possible, cell.Value.Text())
	}
	json := items.Args[0]
	for _, item := range p.Value(items).Items() {
		at := strings.Index(json.In(t.Text), `"`+item.Text()+`"`)
		if best, isSlip := p.Slip(item.Text(), possible); at >= 0 && possible != nil && !hasFold(possible, item.Text()) && (isSlip || sure) {
			span := json.Span
			span.Start += at + 1
			span.End = span.Start + len(item.Text())
			if d := p.Report(t.Source(span), "%s is never %s", ref.Path(), item); isSlip {
				d.Meant(best)
			}
		}
	}
}
