package rules

import (
	"iter"
	"slices"
	"strings"

	"workflowls/analysis/edit"
	"workflowls/analysis/expr"
	"workflowls/analysis/taint"
	"workflowls/analysis/workflow"
	"workflowls/schema"
)

var _ = vulnerability(&Rule{
	Code:     "spoofable-guard",
	Severity: Warning,
	Summary:  "A condition that is meant to admit only some users or branches admits others.",
	Doc: "`contains('alice bob', github.actor)` searches a string, so it also holds for the user `ali`. Search an array.\n\n" +
		"`github.actor` is whoever acted last. An outsider can make a bot act on a fork's pull request, such as by `@dependabot recreate`, " +
		"so under `pull_request_target` and `workflow_run` it does not show who wrote the code. Test the pull request's author.",
	Bad:  "if: contains('alice bob', github.actor)",
	Good: "if: contains(fromJSON('[\"alice\", \"bob\"]'), github.actor)",
	Check: func(p *Pass) {
		for t, call := range p.Each(expr.Call) {
			if t.Role() == schema.ConditionRole && len(call.Args) == 2 && admits(call, true) {
				checkPartialMatch(p, t, call)
			}
		}
		for check := range p.botChecks() {
			if event := check.spoofedUnder(p); event != "" {
				check.report(p, "an outsider can make "+check.bot+" the actor of a fork's pull request, and so pass this under "+event)
			}
		}
	},
})

// admits reports whether a part of a condition, by having the given truth, helps the whole to hold.
func admits(n *expr.Node, truth bool) bool {
	for n = n.Parent; n != nil; n = n.Parent {
		if n.Op == expr.Not {
			truth = !truth
		} else if n.Op != expr.And && n.Op != expr.Or {
			return false
		}
	}
	return truth
}

func isActor(ref *workflow.Ref) bool {
	return ref.Is("github.actor") || ref.Is("github.triggering_actor") || ref.Is("github.event.sender.login")
}

func isLogin(ref *workflow.Ref) bool { return isActor(ref) || ref.Is("github.event.*.user.login") }

func checkPartialMatch(p *Pass, t *workflow.Template, call *expr.Node) {
	first, second := p.RefOf(call.Args[0]), p.RefOf(call.Args[1])
	if isLogin(first) && call.Args[1].IsString() && (call.Calls("contains") || call.Calls("startsWith")) {
		// No user can have brackets in a name.
		if part := call.Args[1].Value.Text(); !strings.Contains(part, "[") && len(part) > len("bot") {
			p.Report(t.Source(call.Span), "anyone can register a name such as %q, which passes this; compare the whole name", clip(part)+"-x")
		}
	}
	isBranch := slices.ContainsFunc([]string{"github.ref", "github.ref_name", "github.head_ref", "github.base_ref", "github.event.pull_request.*.ref"}, second.Is)
	if !call.Calls("contains") || !isLogin(second) && !isBranch {
		return
	}
	haystack := p.Value(call.Args[0])
	if !haystack.Is(schema.String) {
		return
	}
	words := strings.FieldsFunc(haystack.Text(), func(r rune) bool { return strings.ContainsRune(" ,;|\n\"", r) })
	if parsed, err := expr.ParseJSON(haystack.Text()); err == nil && parsed.Is(schema.Array) {
		words = nil
		for _, item := range parsed.Items() {
			words = append(words, item.Text())
		}
	}
	if len(words) == 0 || len(words[0]) < 2 {
		return
	}
	d := p.Report(t.Source(call.Span), "this searches a string, so it also holds for any part of a name, such as %q; search an array", clip(words[0][:len(words[0])-1]))
	if call.Args[0].IsString() {
		for i, word := range words {
			words[i] = expr.String(word).JSON()
		}
		d.Offer("Search an array", edit.Within(p.Document, t.Node, call.Args[0].Span, "fromJSON("+expr.Quote("["+strings.Join(words, ", ")+"]")+")"))
	}
}

// botCheck is a comparison by which a condition admits a bot as the actor.
type botCheck struct {
	*workflow.Template
	comparison, actor *expr.Node
	bot               string
}

func (p *Pass) botChecks() iter.Seq[botCheck] {
	return func(yield func(botCheck) bool) {
		for t, n := range p.Each(expr.Compare) {
			subject, literal, ok := againstLiteral(n)
			if ok && t.Role() == schema.ConditionRole && n.IsEquality() && isActor(p.RefOf(subject)) && strings.HasSuffix(literal.Value.Text(), "[bot]") &&
				admits(n, n.Name == "==") && !yield(botCheck{t, n, subject, literal.Value.Text()}) {
				return
			}
		}
	}
}

// spoofedUnder returns the privileged event under which the bot's name is all that keeps a fork out, if there is one.
func (c botCheck) spoofedUnder(p *Pass) string {
	for _, event := range schema.PrivilegedEvents {
		honest, spoofed := taint.Scenario{Event: event, Alone: true}, taint.Scenario{Event: event, Alone: true, Actor: c.bot}
		if p.Trigger(event) != nil && !honest.Evaluator(p.File).Condition(c.Node).MayBe(true) && spoofed.Guards(p.File).Pass(c.Job, c.Step) && spoofed.CanStart(p.File) {
			return event
		}
	}
	return ""
}

func (c botCheck) report(p *Pass, problem string) {
	const author = "github.event.pull_request.user.login"
	d := p.Report(c.Source(c.comparison.Span), "%s; test who wrote the pull request", problem)
	if len(p.Triggers) > 0 && !slices.ContainsFunc(p.Triggers, func(t *workflow.Trigger) bool { return !strings.HasPrefix(t.Name, "pull_request") }) {
		d.Offer("Test the pull request's author", edit.Within(p.Document, c.Node, c.actor.Span, author))
	}
}
