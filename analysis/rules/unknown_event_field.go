package rules

import (
	"workflowls/analysis/expr"
	"workflowls/analysis/workflow"
	"workflowls/schema"
	"workflowls/schema/payload"
)

var _ = register(&Rule{
	Code:     "unknown-event-field",
	Severity: Warning,
	Summary:  "The payloads of this workflow's triggers have no such field.",
	Doc: "The expression gives null. GitHub's descriptions of payloads have gaps, so a field is reported only if it is a near miss, " +
		"or belongs to an event that does not start this workflow. The second is only information where the expression " +
		"is ready for a missing value, with a fallback or a test.",
	Bad:  "on: pull_request\nrun-name: ${{ github.event.pull_request.titel }}",
	Good: "on: pull_request\nrun-name: ${{ github.event.pull_request.title }}",
	Check: func(p *Pass) {
		for ref := range p.Unresolved(workflow.PayloadField) {
			checkEventField(p, ref)
		}
	},
})

func checkEventField(p *Pass, ref *workflow.Ref) {
	if ref.Of.Symbol.Kinds&^schema.Null == schema.Array {
		p.Report(ref.Span, "`%s` is an array; to read a field of each element, write %[1]s.*.%s", ref.Of.Path(), ref.Name)
		return
	}
	var owners []string
	if ref.Of.Is("github.event") && !p.AnyEvent() && !ref.Open {
		owners = eventsWith(ref.Name)
	}
	if len(owners) == 0 {
		if best, ok := p.Slip(ref.Name, p.Names(ref)); ok {
			p.Report(ref.Span, "`%s` has no field %q", ref.Of.Path(), ref.Name).Meant(best)
		}
		return
	}
	d := p.Report(ref.Span, "github.event.%s is null here: it comes with %s, and not with this workflow's triggers", ref.Name, some(owners, "or"))
	if expectsAbsence(ref) && !p.neverMet(ref.Site) || ref.Site.Job == nil && ref.Site.Name() != "run-name" {
		d.As(Information)
	}
	checkForeignPath(p, ref, owners[0])
}

// eventsWith lists the events whose payload has a top-level field.
func eventsWith(name string) (events []string) {
	for _, event := range schema.Events.Fields {
		if fields, ok := payload.Event(event.Name); ok && !event.Hidden {
			if _, has := fields.Get(name); has {
				events = append(events, event.Name)
			}
		}
	}
	return events
}

// checkForeignPath looks for a slip further along a path that belongs to another event.
func checkForeignPath(p *Pass, ref *workflow.Ref, event string) {
	field, _ := payload.Event(event)
	for n := ref.Expr; n.Op == expr.Property; n = n.Parent {
		next, ok := field.Get(n.Name)
		if !ok {
			if best, isSlip := p.Slip(n.Name, field.Names()); isSlip {
				p.Report(ref.Site.Source(n.NameSpan), "no payload has the field %q here", n.Name).Meant(best)
			}
			return
		}
		if field = next; !n.Accessed() {
			return
		}
	}
}
